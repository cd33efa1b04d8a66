import "./audit.css";
import { useAction, useLoad } from "../../../api/hooks";
import type { List } from "../../../api/types";
import { Button } from "../../../components/Button";
import { Refusal } from "../../../components/Refusal";
import { Empty } from "../../../components/States";
import { appPath } from "../../../store/session";
import { Loaded } from "../parts/loading";
import { Page } from "../parts/Page";
import { Entries } from "./Entries";
import { FilterBar } from "./FilterBar";
import { asQuery, type Filters, readFilters } from "./filters";
import { type Entry, exportCsv, readOlder } from "./log";

export function Audit() {
  const filters = readFilters();
  const exporting = useAction();
  return (
    <Page
      title="Audit log"
      about="Who did what, and when. It never holds a command, an answer's text or a message."
      control={
        <Button icon="download" busy={exporting.busy} onClick={() => exporting.run(() => exportCsv(asQuery(filters)))}>
          {exporting.busy ? "Exporting…" : "Export CSV"}
        </Button>
      }
    >
      <Refusal problem={exporting.problem} />
      <FilterBar filters={filters} />
      <Log key={JSON.stringify(filters)} filters={filters} />
    </Page>
  );
}

function Log({ filters }: { filters: Filters }) {
  const log = useLoad(() => readOlder(asQuery(filters)), []);
  const older = useAction();
  const showOlder = (read: List<Entry>) => older.run(async () => log.set(await readOlder(asQuery(filters), read)));
  return (
    <>
      {Object.keys(filters).length > 0 && (
        <p class="muted small">
          {filters.agent ? `Only the agent ${log.data?.items[0]?.agent ?? filters.agent}. ` : ""}
          The export has the same filters. <a href={appPath("/settings/audit")}>Clear filters</a>
        </p>
      )}
      <Loaded load={log}>
        {(read) => (
          <>
            <Entries entries={read.items} />
            {read.items.length === 0 && (
              <Empty icon="list" title={read.next ? "Nothing recent matches" : "Nothing matches"}>
                <p>{read.next ? "There are older entries still to search." : "Try fewer filters, or more days."}</p>
              </Empty>
            )}
            <Refusal problem={older.problem} />
            {read.next && (
              <Button busy={older.busy} onClick={() => showOlder(read)}>
                Show older
              </Button>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
