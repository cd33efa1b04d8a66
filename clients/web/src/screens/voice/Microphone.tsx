import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../../components/Icon";
import { lazy } from "../../router/lazy";
import { listen } from "../../store/device";
import type { DictationProps } from "./Dictation";

const Dictation = lazy(() => import("./Dictation"));

/** Whether the button, or Alt+Space, is being held. Nothing listens otherwise. */
export const held = signal(false);

/** Counts presses, since a tap is over before the code that answers it has loaded. */
export const presses = signal(0);

/** The button to hold. All else of dictation loads when it is first pressed. */
export function Microphone(props: Omit<DictationProps, "settings" | "onSettings">) {
  const [used, setUsed] = useState(false);
  const [settings, setSettings] = useState(false);
  const use = () => Dictation.load().then(() => setUsed(true));
  function hold(event: Event) {
    event.preventDefault();
    if (!held.value) presses.value++;
    held.value = true;
    use();
  }
  useEffect(() => {
    const stop = listen(["keydown", "keyup", "pointerup", "pointercancel", "blur", "visibilitychange"], (event) => {
      const { type, code, altKey, target } = event as KeyboardEvent;
      const onButton = (target as Element).id === "microphone";
      if (type === "keydown") code === "Space" && (altKey || onButton) && hold(event);
      else if (type !== "blur" || target === window) held.value = false;
    });
    return () => {
      stop();
      held.value = false;
    };
  }, []);
  return (
    <>
      <button
        id="microphone"
        type="button"
        class="button quiet square"
        aria-label="Hold to dictate"
        title="Hold to dictate (Alt+Space)"
        aria-pressed={held.value}
        onPointerDown={hold}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Icon name="microphone" />
      </button>
      <button type="button" class="voice-menu" onClick={() => use().then(() => setSettings(true))}>
        Voice
      </button>
      {used && <Dictation {...props} settings={settings} onSettings={setSettings} />}
    </>
  );
}
