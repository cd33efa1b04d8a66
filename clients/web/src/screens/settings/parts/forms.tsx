import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Action, useAction } from "../../../api/hooks";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Refusal } from "../../../components/Refusal";

const submitting = (action: Action, run: () => Promise<unknown>) => (event: Event) => {
  event.preventDefault();
  action.run(run);
};

interface DialogProps {
  title: string;
  /** The words on the button that does it. */
  verb: string;
  danger?: boolean;
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  /** What follows success, if more than closing. */
  onDone?: () => void;
  children: ComponentChildren;
}

/** A form or a confirmation. It stays open, with the reason, when it is refused. */
export function FormDialog({ title, verb, danger, onSubmit, onClose, onDone = onClose, children }: DialogProps) {
  const action = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack dialog-form" onSubmit={submitting(action, () => onSubmit().then(onDone))}>
        {children}
        <Refusal problem={action.problem} />
        <div class="row">
          <Button onClick={onClose}>Cancel</Button>
          <span class="grow" />
          <Button type="submit" kind={danger ? "danger" : "primary"} busy={action.busy}>
            {verb}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

interface SaveProps {
  changed: boolean;
  onSave: () => Promise<unknown>;
  /** Forgets the unsaved change. It is called after saving too. */
  onDiscard: () => void;
  children: ComponentChildren;
}

/** Fields on the page, whose Save appears once one of them has changed. */
export function SaveForm({ changed, onSave, onDiscard, children }: SaveProps) {
  const action = useAction();
  const form = useRef<HTMLFormElement>(null);
  const [saved, setSaved] = useState(false);
  function finish(didSave: boolean) {
    // The buttons are about to go, and would take the keyboard's place with them.
    if (document.activeElement?.matches("button")) form.current?.focus();
    setSaved(didSave);
    onDiscard();
  }
  async function save() {
    if (!changed) return;
    await onSave();
    finish(true);
  }
  return (
    <form ref={form} class="stack" tabIndex={-1} onSubmit={submitting(action, save)}>
      {children}
      {changed && <Refusal problem={action.problem} />}
      {changed && (
        <div class="row">
          <Button type="submit" kind="primary" busy={action.busy}>
            Save
          </Button>
          <Button kind="quiet" onClick={() => finish(false)}>
            Discard
          </Button>
        </div>
      )}
      <p role="status" class={saved && !changed ? "saved small" : "unseen"}>
        {saved && !changed && "Saved."}
      </p>
    </form>
  );
}
