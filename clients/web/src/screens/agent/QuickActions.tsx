import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../components/Button";
import { listen } from "../../store/device";

const UNDO_MS = 3000;

const actions = ["Commit", "Commit and push", "Run the tests", "Carry on", "Stop and summarise"];

/** Common next steps after a turn. Each sends its own words, after a moment in which to undo it. */
export function QuickActions({ offered, send }: { offered: boolean; send: (text: string) => unknown }) {
  const [pending, setPending] = useState<{ text: string; settled?: boolean }>();
  const row = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!pending) return;
    row.current?.querySelector("button")?.focus();
    function sendNow() {
      if (!pending || pending.settled) return;
      pending.settled = true;
      setPending(undefined);
      send(pending.text);
    }
    // Timers stop when a phone is locked, so leaving sends at once: the queue is the server's.
    const timer = setTimeout(sendNow, UNDO_MS);
    const stop = listen(["visibilitychange", "pagehide"], sendNow);
    return () => {
      clearTimeout(timer);
      stop();
      sendNow();
    };
  }, [pending]);

  if (pending) {
    const undo = () => {
      pending.settled = true;
      setPending(undefined);
    };
    return (
      <div key="undo" ref={row} class="undo">
        <p class="grow clip">Sending “{pending.text}”…</p>
        <Button kind="quiet" onClick={undo}>
          Undo
        </Button>
      </div>
    );
  }
  return offered ? (
    <div key="actions" class="quick-actions">
      {actions.map((text) => (
        <Button key={text} onClick={() => setPending({ text })}>
          {text}
        </Button>
      ))}
    </div>
  ) : null;
}
