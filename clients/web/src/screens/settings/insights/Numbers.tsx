import type { Bar } from "./charts";
import { measures, reading } from "./measures";

/** A chart's numbers, for those who can't see it or want them exactly. */
export function Numbers({ by, rows }: { by: string; rows: Bar[] }) {
  const columns = Object.values(measures);
  return (
    <details class="numbers small">
      <summary class="muted">Show as a table</summary>
      <table aria-label={`Waits by ${by.toLowerCase()}`}>
        <thead>
          <tr>
            {[by, ...columns.map(({ label }) => label)].map((label) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, waits }, place) => (
            <tr key={place}>
              <th scope="row">{name}</th>
              {columns.map((measure) => (
                <td key={measure.label}>{reading(measure, waits)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
