import { duration } from "../../../text/time";
import { Facts } from "../parts/Rows";
import { setFilters } from "./filters";
import type { Entry } from "./log";
import { didWhat } from "./wording";

const dayFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const timeFormat = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** Entries, newest first, under a heading for each day. */
export function Entries({ entries }: { entries: Entry[] }) {
  const days = new Map<string, Entry[]>();
  for (const entry of entries) {
    const day = dayFormat.format(new Date(entry.at));
    if (!days.get(day)?.push(entry)) days.set(day, [entry]);
  }
  return [...days].map(([day, ofDay]) => (
    <div key={day} class="audit-day">
      <h2 class="muted small">{day}</h2>
      <ol class="rows plain-list" aria-label={`Entries of ${day}`}>
        {ofDay.map((entry) => (
          <Line key={entry.id} entry={entry} />
        ))}
      </ol>
    </div>
  ));
}

function Line({ entry }: { entry: Entry }) {
  const { at, member, email, via, key, agent, agent_id, project, waited_ms } = entry;
  return (
    <li class="audit-entry">
      <time class="muted small" dateTime={at} title={at}>
        {timeFormat.format(new Date(at))}
      </time>
      <div class="grow">
        <p>
          <b>
            <bdi>{member}</bdi>
          </b>{" "}
          {didWhat(entry)}
        </p>
        <Facts
          facts={[
            email !== member && email,
            key && (via === "key" ? `With the key “${key}”` : `By ${key}, on ${via}`),
            via === "push" && "From a notification",
            project,
            waited_ms ? `Waited ${duration(waited_ms)}` : "",
            agent_id && (
              <button type="button" class="text-button" onClick={() => setFilters({ agent: agent_id })}>
                Show only {agent}
              </button>
            ),
          ]}
        />
      </div>
    </li>
  );
}
