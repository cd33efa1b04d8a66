import { useState } from "preact/hooks";
import { plural } from "../../../text/words";
import { type Measure, reading, type Waits } from "./measures";

/** A day's or a project's waits. */
export interface Bar {
  name: string;
  waits: Waits;
}

const PROJECTS_CHARTED = 12;

// Shapes are placed in percentages and not scaled by a viewBox, so they stay sharp at any width.
const percent = (share: number) => `${share * 100}%`;

const largestFirst = (bars: Bar[], measure: Measure) =>
  bars.toSorted((a, b) => measure.of(b.waits) - measure.of(a.waits));

export function DayChart({ days, measure }: { days: Bar[]; measure: Measure }) {
  const [pointed, setPointed] = useState<number>();
  const [highest] = largestFirst(days, measure);
  if (!highest) return null;
  const top = measure.axisTop(measure.of(highest.waits));
  const slot = 1 / days.length;
  const tell = ({ name, waits }: Bar) =>
    waits.answers ? `${name}: ${reading(measure, waits)} (${plural(waits.answers, "answer")})` : `${name}: no answers`;
  const shown = days[pointed ?? -1];
  const summary = `${measure.label} for each of ${plural(days.length, "day")}. Highest on ${tell(highest)}.`;
  return (
    <figure class="day-chart">
      <figcaption class="muted small">{shown ? tell(shown) : `Highest on ${tell(highest)}`}</figcaption>
      <div class="chart-values" aria-hidden="true">
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{value ? measure.format(value) : 0}</span>
        ))}
      </div>
      <svg
        role="img"
        aria-label={summary}
        onPointerLeave={(event) => event.pointerType === "mouse" && setPointed(undefined)}
      >
        {[0, 0.5, 1].map((share) => (
          <line key={share} x2="100%" y1={percent(share)} y2={percent(share)} />
        ))}
        {days.map(({ name, waits }, place) => {
          // A day with answers always shows, however short they were beside the others.
          const height = waits.answers ? Math.max(0.01, measure.of(waits) / top) : 0;
          return (
            <g key={name} class={place === pointed ? "pointed" : undefined} onPointerEnter={() => setPointed(place)}>
              <rect class="chart-slot" x={percent(place * slot)} width={percent(slot)} height="100%" />
              <rect
                class="chart-bar"
                rx="2"
                x={percent((place + 0.15) * slot)}
                y={percent(1 - height)}
                width={percent(0.7 * slot)}
                height={percent(height)}
              />
            </g>
          );
        })}
      </svg>
      <div class="chart-days" aria-hidden="true">
        <span>{days[0]?.name}</span>
        <span>{days.length > 2 && days[days.length >> 1]?.name}</span>
        <span>{days.length > 1 && days.at(-1)?.name}</span>
      </div>
    </figure>
  );
}

export function ProjectChart({ projects, measure }: { projects: Bar[]; measure: Measure }) {
  const bars = largestFirst(projects, measure).slice(0, PROJECTS_CHARTED);
  const top = Math.max(1, ...bars.map(({ waits }) => measure.of(waits)));
  return (
    <>
      <ol class="plain-list project-chart" aria-label="Projects, highest first">
        {bars.map(({ name, waits }, place) => (
          <li key={place}>
            <bdi class="clip">{name}</bdi>{" "}
            <svg aria-hidden="true">
              <rect class="chart-bar" rx="2" height="100%" width={percent(Math.max(0.005, measure.of(waits) / top))} />
            </svg>
            <span>{reading(measure, waits)}</span>
          </li>
        ))}
      </ol>
      {projects.length > bars.length && (
        <p class="muted small">
          The highest {bars.length} of {projects.length}. The table has them all.
        </p>
      )}
    </>
  );
}
