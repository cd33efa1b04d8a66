import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "./Button";

/** Text to copy, such as a command or a key. `label` says what it is: the button is named "Copy <label>". */
export function CopyBox({ text, label }: { text: string; label: string }) {
  const code = useRef<HTMLElement>(null);
  const [said, say] = useState("");
  useEffect(() => {
    const timer = setTimeout(say, 2500, "");
    return () => clearTimeout(timer);
  }, [said]);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      say("Copied");
    } catch {
      if (code.current) getSelection()?.selectAllChildren(code.current);
      say("Selected. Copy it with your keyboard or menu.");
    }
  }
  return (
    <div class="copy-box">
      <code ref={code}>{text}</code>
      <Button kind="quiet" icon={said === "Copied" ? "check" : "copy"} aria-label={`Copy ${label}`} onClick={copy} />
      <span class="unseen" aria-live="polite">
        {said}
      </span>
    </div>
  );
}
