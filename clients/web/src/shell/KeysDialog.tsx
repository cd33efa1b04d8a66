import { Fragment } from "preact";
import { Dialog } from "../components/Dialog";
import { Switch } from "../components/Switch";
import { remember } from "../store/storage";
import { plainKeys, shortcuts } from "./Shortcuts";

export default function KeysDialog({ onClose }: { onClose: () => void }) {
  function setPlainKeys(on: boolean) {
    plainKeys.value = on;
    remember("plain-keys", on, 3650);
  }
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="keys">
        {shortcuts.map(({ key, chord, does }) => (
          <Fragment key={key}>
            <dt>{does}</dt>
            <dd>
              {chord && <kbd>Ctrl/⌘ Shift {chord.toUpperCase()}</kbd>} <kbd>{key}</kbd>
            </dd>
          </Fragment>
        ))}
        <dt>Send, or break the line</dt>
        <dd>
          <kbd>Enter</kbd> <kbd>Shift Enter</kbd>
        </dd>
        <dt>Dictate, while held</dt>
        <dd>
          <kbd>Alt Space</kbd>
        </dd>
        <dt>Shrink the chat, or leave a field</dt>
        <dd>
          <kbd>Esc</kbd>
        </dd>
      </dl>
      <div>
        <Switch label="Single-key shortcuts" checked={plainKeys.value} onChange={setPlainKeys} />
      </div>
    </Dialog>
  );
}
