import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { Loading } from "../components/States";

/** A component whose code is fetched when it is first shown, or earlier by `load`. */
export function lazy<P extends object>(fetchCode: () => Promise<{ default: ComponentType<P> }>) {
  const code = signal<ComponentType<P> | "failed">();
  let loading: Promise<void> | undefined;
  const load = () => {
    loading ??= fetchCode()
      .catch(() => ({ default: "failed" as const }))
      .then((module) => {
        code.value = module.default;
      });
    return loading;
  };
  function Lazy(props: P) {
    const Loaded = code.value;
    load();
    if (!Loaded) return <Loading />;
    if (Loaded !== "failed") return <Loaded {...props} />;
    // Browsers remember a failed import, and a deploy renames the files, so only a reload helps.
    return (
      <Notice tone="bad" action={<Button onClick={() => location.reload()}>Reload</Button>}>
        This part of the app didn't load.
      </Notice>
    );
  }
  return Object.assign(Lazy, { load, ready: () => typeof code.value === "function" });
}
