import { useEffect } from "preact/hooks";
import { CopyBox } from "../../../components/CopyBox";
import { Install } from "../../../components/Install";
import { Empty } from "../../../components/States";
import { listen } from "../../../store/device";
import { systemName } from "../../../text/systems";
import { Loaded, useList } from "../parts/loading";
import { Page, Section } from "../parts/Page";
import { isOwner } from "../parts/place";
import { Rows } from "../parts/Rows";
import { type Computer, ComputerRow } from "./ComputerRow";

export function Computers() {
  const computers = useList<Computer>("/computers");
  // Computers are set up in a terminal, so coming back to the window is when there is news.
  useEffect(() => listen(["focus"], (event) => event.target === window && computers.reload()), []);
  return (
    <Page
      title="Computers"
      about={`${isOwner() ? "Everyone's" : "Your"} computers that reported in the last 30 days. Each decides for itself who may answer its agents, and nothing here can widen that.`}
    >
      <Loaded load={computers}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon="computer" title="No computers yet">
              <p>Connect the one that your agents run on, with the two commands below.</p>
            </Empty>
          ) : (
            <Rows
              label="Computers"
              items={all.toSorted(ownFirst)}
              words={(c) => `${c.label} ${c.member} ${systemName(c.os)}`}
            >
              {(computer) => (
                <ComputerRow computer={computer} onChange={(change) => computers.change(computer.id, change)} />
              )}
            </Rows>
          )
        }
      </Loaded>
      <Section
        title="Connect a computer"
        about="First install the beckon command there. It comes from this deployment."
      >
        <Install />
        <p class="muted">Then set it up. It shows a short code to confirm in any browser, so it works over SSH too.</p>
        <CopyBox text={`beckon setup ${location.origin}`} label="setup command" />
      </Section>
    </Page>
  );
}

/** Not by when last seen, which would move a row from under the pointer whenever the list is read again. */
const ownFirst = (a: Computer, b: Computer) =>
  Number(b.own) - Number(a.own) ||
  a.member.localeCompare(b.member) ||
  a.label.localeCompare(b.label, "en", { numeric: true });
