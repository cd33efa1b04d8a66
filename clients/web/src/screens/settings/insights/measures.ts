import type { Schemas } from "../../../api/types";

export type Waits = Schemas["Waits"];

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

/** A wait in its two largest units: "4 min 5 s". */
export function wait(ms: number): string {
  if (ms > 0 && ms < SECOND) return "<1 s";
  const seconds = Math.round(ms / SECOND);
  const pair = (count: number, large: string, small: string) =>
    `${Math.floor(count / 60).toLocaleString("en")} ${large}${count % 60 ? ` ${count % 60} ${small}` : ""}`;
  if (seconds < 60) return `${seconds} s`;
  return seconds < 3600 ? pair(seconds, "min", "s") : pair(Math.round(seconds / 60), "h", "min");
}

/** The top of an axis that fits `most`. It and its half are both round numbers of `unit`. */
function roundUp(most: number, unit: number): number {
  const half = Math.max(1, most / unit / 2);
  const tens = 10 ** Math.floor(Math.log10(half));
  return 2 * Math.ceil(half / tens) * tens * unit;
}

const timeAxis = (most: number) => roundUp(most, [HOUR, MINUTE].find((unit) => most > unit) ?? SECOND);

export interface Measure {
  label: string;
  of: (waits: Waits) => number;
  format: (value: number) => string;
  axisTop: (most: number) => number;
}

export const measures = {
  median: { label: "Median wait", of: (w) => w.median_ms, format: wait, axisTop: timeAxis },
  slow: { label: "9 in 10 within", of: (w) => w.p90_ms, format: wait, axisTop: timeAxis },
  total: { label: "Total wait", of: (w) => w.total_ms, format: wait, axisTop: timeAxis },
  answers: {
    label: "Answers",
    of: (w) => w.answers,
    format: (n) => n.toLocaleString("en"),
    axisTop: (n) => roundUp(n, 1),
  },
} satisfies Record<string, Measure>;

/** A measure in words. Without answers there was no wait, which isn't a wait of nothing. */
export const reading = (measure: Measure, waits: Waits) => (waits.answers ? measure.format(measure.of(waits)) : "–");

const dayFormat = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", timeZone: "UTC" });

export const dayName = (day: string) => dayFormat.format(new Date(day));
