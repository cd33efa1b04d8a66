import { useId, useMemo, useState } from "preact/hooks";
import type { Schemas } from "../../api/types";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import type { Respond } from "../card/answering";
import { fitsSecret, MAX_SECRET_BYTES, seal, withoutStrayBreaks } from "./seal";

interface Props {
  requestId: string;
  secret: Schemas["Secret"];
  complete: boolean;
  busy: boolean;
  respond: Respond;
}

/** Unlike every other box it keeps no draft: the value lives only in this component. */
export function SecretForm({ requestId, secret, complete, busy, respond }: Props) {
  const [typed, setTyped] = useState("");
  const [shown, setShown] = useState(false);
  const [failed, setFailed] = useState(false);
  const box = useId();
  const value = withoutStrayBreaks(typed);
  const fits = fitsSecret(value);
  // Sealed once for each value, so that pressing again after a lost reply is the same answer.
  const once = useMemo<{ sealed?: string }>(() => ({}), [value]);
  async function send() {
    try {
      once.sealed ??= await seal(value, requestId, secret);
      respond({ decision: "answer", sealed: once.sealed });
    } catch {
      setFailed(true);
    }
  }
  return (
    <>
      {complete && (
        <div class="secret-box">
          <div class="row">
            <label class="grow" for={box}>
              Value
            </label>
            <Button kind="quiet" onClick={() => setShown(!shown)}>
              {shown ? "Hide" : "Show"}
            </Button>
          </div>
          {/* A password field would drop a key file's line breaks, and offer to save the value. Spelling checkers send text away. */}
          <textarea
            id={box}
            class={shown ? "" : "hidden-value"}
            rows={Math.min(6, typed.split("\n").length)}
            autocomplete="off"
            autocapitalize="off"
            autocorrect="off"
            spellcheck={false}
            data-gramm="false"
            aria-invalid={!fits}
            aria-describedby={`${box}-note`}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <p id={`${box}-note`} class={`small ${fits ? "muted" : "too-long"}`} aria-live="polite">
            {fits
              ? "Encrypted in this browser for the program that asked. Beckon can't read it, and doesn't show it to the model."
              : `A secret has ${MAX_SECRET_BYTES / 1024} KB at most.`}
          </p>
        </div>
      )}
      {failed && <Notice tone="bad">This browser couldn't encrypt it, so nothing was sent.</Notice>}
      <div class="choices">
        <Button busy={busy} onClick={() => respond({ decision: "deny" })}>
          Deny
        </Button>
        {complete && (
          <Button kind="primary" icon="lock" busy={busy} disabled={!value || !fits} onClick={send}>
            Send secret
          </Button>
        )}
      </div>
    </>
  );
}
