import { api } from "../../../api/client";
import { useLoad } from "../../../api/hooks";
import type { Schemas } from "../../../api/types";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Icon } from "../../../components/Icon";
import { Refusal } from "../../../components/Refusal";
import { apiPath } from "../../../store/session";
import { reconnecting } from "../../../store/sync";
import { plural } from "../../../text/words";
import { Loaded } from "../parts/loading";

type Check = Omit<Schemas["Check"], "name"> & { name: string };

/** Tests each step between a computer and this page, and says what to fix. */
export function Checkup({ id, label, onClose }: { id: string; label: string; onClose: () => void }) {
  const checkup = useLoad(async () => {
    const { checks } = await api.get<Schemas["Checkup"]>(apiPath(`/computers/${id}/check`));
    return { checks, at: new Date().toLocaleTimeString() };
  }, [id]);
  return (
    <Dialog title={`${label}'s connection`} onClose={onClose}>
      <Loaded load={checkup}>
        {({ checks, at }) => (
          <>
            <Results checks={[...checks, socketCheck()]} />
            <div class="row">
              <p class="grow muted small">
                Checked at {at}. For the computer's own side, run <code>beckon doctor</code> there.
              </p>
              <Button onClick={checkup.reload}>Check again</Button>
            </div>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function socketCheck(): Check {
  const ok = !reconnecting.value;
  const detail = ok
    ? "This browser gets live updates."
    : "This browser's live connection is down, so requests arrive late. A proxy or VPN may be blocking WebSockets.";
  return { name: "socket", ok, detail };
}

function Results({ checks }: { checks: Check[] }) {
  const failed = checks.filter(({ ok }) => !ok);
  return (
    <>
      <p role="status">
        <b>{failed.length ? `${plural(failed.length, "thing")} to fix` : "Everything works"}</b>
      </p>
      {failed.map(({ name, detail, next }) => (
        <Refusal key={name} problem={{ code: name, detail, next: next?.setting === "computers" ? undefined : next }} />
      ))}
      <ul class="plain-list checks" aria-label="Passed">
        {checks.map(
          ({ name, ok, detail }) =>
            ok && (
              <li key={name}>
                <Icon name="check" />
                {detail}
              </li>
            ),
        )}
      </ul>
    </>
  );
}
