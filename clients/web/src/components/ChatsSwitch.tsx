import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useAction } from "../api/hooks";
import { apiPath, workspace } from "../store/session";
import { refresh } from "../store/sync";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { Refusal } from "./Refusal";
import { Switch } from "./Switch";

/** The workspace's Agent chats switch. Off erases content for good, so it asks first. */
export function ChatsSwitch({ hideLabel }: { hideLabel?: boolean }) {
  const [confirming, setConfirming] = useState(false);
  const action = useAction();
  const owner = workspace.value?.role === "owner";
  function set(on: boolean) {
    setConfirming(false);
    action.run(async () => {
      await api.patch(apiPath(), { agent_chats: on });
      await refresh();
    });
  }
  return (
    <div class="stack">
      <div class="row">
        <Switch
          label="Agent chats"
          hideLabel={hideLabel}
          checked={!!workspace.value?.agent_chats}
          disabled={!owner}
          onChange={(on) => (on ? set(true) : setConfirming(true))}
        />
        {!owner && <span class="muted">Only an owner can change this.</span>}
      </div>
      <Refusal problem={action.problem} />
      {confirming && (
        <Dialog title="Switch Agent chats off?" onClose={() => setConfirming(false)}>
          <p>
            Open requests close, waiting messages are cancelled and every chat is erased. Switching it on again brings
            nothing back. Agents carry on in their terminals.
          </p>
          <div class="row">
            <Button onClick={() => setConfirming(false)}>Keep it on</Button>
            <span class="grow" />
            <Button kind="danger" onClick={() => set(false)}>
              Switch off and erase
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
