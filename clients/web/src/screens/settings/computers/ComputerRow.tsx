import { useState } from "preact/hooks";
import { useAction } from "../../../api/hooks";
import type { Schemas } from "../../../api/types";
import { Button } from "../../../components/Button";
import { CopyBox } from "../../../components/CopyBox";
import { Icon } from "../../../components/Icon";
import { Refusal } from "../../../components/Refusal";
import { Switch } from "../../../components/Switch";
import { Ago } from "../../../components/Time";
import { systemName } from "../../../text/systems";
import { useDialogForm } from "../parts/drafts";
import { TextField } from "../parts/fields";
import { FormDialog } from "../parts/forms";
import { Row } from "../parts/Rows";
import { Checkup } from "./Checkup";

export type Computer = Schemas["Computer"];

interface Props {
  computer: Computer;
  onChange: (change: Schemas["ComputerChange"]) => Promise<unknown>;
}

export function ComputerRow({ computer, onChange }: Props) {
  const { id, label, own, member, remote, answers } = computer;
  const renaming = useDialogForm(`label:${id}`, { label });
  const [dialog, setDialog] = useState<"check" | "off">();
  const action = useAction();
  const close = () => setDialog(undefined);
  const flip = (on: boolean) => (own ? action.run(() => onChange({ answers: on })) : setDialog("off"));
  return (
    <>
      <Row
        badge={<Icon name="computer" />}
        name={label}
        facts={[
          !own && member,
          systemName(computer.os),
          <>
            Last seen <Ago at={computer.seen_at} />
          </>,
        ]}
      >
        {remote !== "off" && (
          <Switch
            label={
              <>
                Answers<span class="unseen"> on {label}</span>
              </>
            }
            checked={answers}
            disabled={!own && !answers}
            onChange={flip}
          />
        )}
      </Row>
      <div class="stack row-body">
        <p>{allowance(computer)}</p>
        {remote === "off" && <CopyBox text="beckon remote own" label="command" />}
        <Refusal problem={action.problem} />
        <div class="row">
          <Button onClick={() => setDialog("check")}>Check connection</Button>
          <Button kind="quiet" onClick={renaming.show}>
            Rename
          </Button>
        </div>
      </div>
      {dialog === "check" && <Checkup id={id} label={label} onClose={close} />}
      {dialog === "off" && (
        <FormDialog
          danger
          title={`Switch off answers on ${label}?`}
          verb="Switch off"
          onSubmit={() => onChange({ answers: false })}
          onClose={close}
        >
          <p>Its open requests close and its waiting messages are cancelled. Only {member} can switch it back on.</p>
        </FormDialog>
      )}
      {renaming.open && (
        <FormDialog
          title={`Rename ${label}`}
          verb="Save"
          onSubmit={() => onChange({ label: renaming.values.label.trim() })}
          onClose={renaming.discard}
        >
          <TextField
            required
            label="Label"
            value={renaming.values.label}
            onChange={(label) => renaming.set({ label })}
          />
        </FormDialog>
      )}
    </>
  );
}

/** How far the computer allows answers. */
function allowance({ own, member, remote, answers, detail }: Computer): string {
  const runner = own ? "you" : member;
  if (remote === "off")
    return `Sends states only, and takes no answers. To change that, ${own ? "run" : `${member} runs`} this on it:`;
  if (!answers)
    return `Answers are switched off, so its agents ask in the terminal. Only ${runner} can switch them on.`;
  const who =
    remote === "own"
      ? `Only ${runner} can answer`
      : `${own ? "You" : member} and teammates whose role allows it can answer`;
  return `${who}. Requests come ${detail === "full" ? "in full" : "as summaries"}.`;
}
