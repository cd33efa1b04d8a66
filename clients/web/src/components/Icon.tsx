const circle = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2Z";

const paths = {
  alert: "M8 2.2 14.3 13.3H1.7ZM8 6.5v3M8 11.4v.1",
  back: "M10 3 5 8l5 5",
  chart: "M3.5 13V8.5M8 13V3M12.5 13V6",
  check: "m3 8.5 3.2 3.2L13 4.8",
  circle,
  clock: `${circle}M8 5v3.2l2 1.3`,
  close: "m4 4 8 8M12 4l-8 8",
  computer: "M3 3.5h10v7H3ZM1.5 13h13",
  copy: "M6 6h7.5v7.5H6ZM10 3.5v-1H2.5V10h1",
  done: `${circle}m-2.5 6.2 1.8 1.8 3.2-3.7`,
  down: "m4 6 4 4 4-4",
  download: "M8 2.5V10M4.8 7 8 10.2 11.2 7M3 13.5h10",
  expand: "M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5l-4 4M2.5 13.5l4-4",
  filter: "M2.5 4h11M4.5 8h7M6.5 12h3",
  folder: "M2 3.5h4l1.5 2H14v7H2Z",
  forward: "m6 3 5 5-5 5",
  inbox: "M2 9l1.8-5.5h8.4L14 9v4H2ZM2 9h3.5l1 1.7h3l1-1.7H14",
  info: `${circle}M8 7.5V11M8 5.2v.1`,
  key: "M5.2 8a2.8 2.8 0 1 0 0 5.6 2.8 2.8 0 0 0 0-5.6ZM7.2 8.8 13.5 2.5M11.3 4.7l2 2",
  list: "M6 4h7.5M6 8h7.5M6 12h7.5M2.7 4v.1M2.7 8v.1M2.7 12v.1",
  lock: "M3.5 7h9v6.5h-9ZM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  microphone: "M6 4a2 2 0 0 1 4 0v4a2 2 0 0 1-4 0ZM3.5 8a4.5 4.5 0 0 0 9 0M8 12.5V14",
  more: "M3 7.5v1M8 7.5v1M13 7.5v1",
  offline: `${circle}M3.8 3.8l8.4 8.4`,
  person: "M8 2.5a2.6 2.6 0 1 0 0 5.2 2.6 2.6 0 0 0 0-5.2ZM3 13.5c.5-4.5 9.5-4.5 10 0",
  plus: "M8 3v10M3 8h10",
  question: `${circle}M6.3 6.5c0-2.2 3.5-2.1 3.5 0C9.8 7.8 8 7.7 8 9M8 11.2v.1`,
  send: "M8 13V3M3.5 7.5 8 3l4.5 4.5",
  settings: "M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M9 3h3v3H9ZM4 10h3v3H4Z",
  shield: "M8 2l5 2v4c0 3-2 5-5 6-3-1-5-3-5-6V4Z",
  shrink: "M13.5 6.5h-4v-4M2.5 9.5h4v4M9.5 6.5l4-4M6.5 9.5l-4 4",
  stop: "M4 4h8v8H4Z",
  waiting: `${circle}M8 5v3.5M8 10.9v.1`,
  working: "M8 2a6 6 0 1 1-6 6M2.8 5v.1M5 2.8v.1",
};

export type IconName = keyof typeof paths;

/** A picture beside words. It is hidden from screen readers, so it never stands alone without a label. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
