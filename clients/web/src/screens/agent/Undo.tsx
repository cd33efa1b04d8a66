import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../components/Button";
import { listen } from "../../store/device";

const UNDO_MS = 3000;

export interface Pending {
  text: string;
  /** Dictated words can be edited, and are shown whole. */
  dictated?: boolean;
  settled?: boolean;
}

interface Props {
  pending: Pending;
  send: (pending: Pending) => unknown;
  edit: (text: string) => void;
  onSettled: () => void;
}

/** Words that are about to be sent, and a moment in which to stop them. */
export function Undo({ pending, send, edit, onSettled }: Props) {
  const row = useRef<HTMLDivElement>(null);
  const settle = (then?: () => unknown) => () => {
    if (pending.settled) return;
    pending.settled = true;
    onSettled();
    then?.();
  };
  useLayoutEffect(() => {
    row.current?.querySelector("button")?.focus();
    const sendNow = settle(() => send(pending));
    // Timers stop when a phone is locked, so leaving sends at once: the queue is the server's.
    const timer = setTimeout(sendNow, UNDO_MS);
    const stop = listen(["visibilitychange", "pagehide"], sendNow);
    return () => {
      clearTimeout(timer);
      stop();
      sendNow();
    };
  }, [pending]);
  return (
    <div ref={row} class="undo">
      <p class={`grow ${pending.dictated ? "" : "clip"}`}>Sending “{pending.text}”…</p>
      <Button kind="quiet" onClick={settle()}>
        Undo
      </Button>
      {pending.dictated && (
        <Button kind="quiet" onClick={settle(() => edit(pending.text))}>
          Edit
        </Button>
      )}
    </div>
  );
}
