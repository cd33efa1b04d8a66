import { useComputed } from "@preact/signals";
import { now } from "../api/clock";
import { ago } from "../text/time";

/** A moment, told by how long ago it was and kept up to date. */
export function Ago({ at, format = ago }: { at: string; format?: (ms: number) => string }) {
  return <Ticking key={at} at={at} format={format} />;
}

function Ticking({ at, format }: { at: string; format: (ms: number) => string }) {
  const text = useComputed(() => format(now.value - Date.parse(at)));
  return (
    <time
      dateTime={at}
      onPointerEnter={(event) => event.currentTarget.setAttribute("title", new Date(at).toLocaleString())}
    >
      {text}
    </time>
  );
}
