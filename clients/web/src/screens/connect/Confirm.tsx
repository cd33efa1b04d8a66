import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { now } from "../../api/clock";
import { useAction } from "../../api/hooks";
import type { Schemas } from "../../api/types";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import { Refusal } from "../../components/Refusal";
import { Solo } from "../../components/Solo";
import { Ago } from "../../components/Time";
import { useDraft } from "../../store/drafts";
import { me } from "../../store/session";
import { recall } from "../../store/storage";
import { systemName } from "../../text/systems";

export function Confirm({ connection, path }: { connection: Schemas["Connection"]; path: string }) {
  const [picked, setPicked] = useDraft("connect-workspace");
  const [approved, setApproved] = useState<boolean>();
  const action = useAction();
  const expired = useComputed(() => now.value >= Date.parse(connection.expires_at)).value;
  const workspaces = me.value?.workspaces ?? [];
  const workspace = workspaces.find(({ id }) => id === (picked || recall("workspace"))) ?? workspaces[0];
  const decide = (approve: boolean) =>
    action.run(async () => {
      await api.post(path, { approve, workspace_id: workspace?.id });
      setApproved(approve);
    });

  if (approved) {
    const next = `Go back to its terminal to finish setting up. Its agents will then appear in ${workspace?.name}.`;
    return <Outcome title="Computer connected" text={next} href={`/w/${workspace?.id}`} />;
  }
  if (approved === false)
    return <Outcome title="Not connected" text="That computer got nothing, and its code no longer works." />;
  if (expired) return <Outcome title="This code has expired" text="Run beckon setup again for a new one." />;
  if (!workspace) {
    const why = `A computer reports to a workspace, and ${me.value?.email} is in none yet. Create or join one, then open this link again.`;
    return <Outcome title="You need a workspace first" text={why} />;
  }
  return (
    <Solo title="Connect this computer?">
      <div class="box stack">
        <p class="muted">Your terminal should be showing this code:</p>
        <p class="short-code">{connection.code}</p>
        <dl class="connection-facts">
          <dt>Computer</dt>
          <dd>
            {systemName(connection.os)}, asked <Ago at={connection.created_at} />
          </dd>
          <dt>From</dt>
          <dd>
            {connection.address}, <b>{connection.same_address ? "the same address as" : "a different address from"}</b>{" "}
            this browser
          </dd>
          <dt>Reports as</dt>
          <dd>{me.value?.email}</dd>
          <dt>Workspace</dt>
          <dd>
            {workspaces.length === 1 ? (
              workspace.name
            ) : (
              <select
                aria-label="Workspace"
                value={workspace.id}
                onChange={(event) => setPicked(event.currentTarget.value)}
              >
                {workspaces.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </select>
            )}
          </dd>
        </dl>
        <p class="muted small">
          It gets a report key: it can show agents in your name and collect your answers to them. It can't answer,
          message or read a chat.
        </p>
      </div>
      <Notice tone={connection.same_address ? "plain" : "bad"} icon="alert">
        <p>
          <b>Did someone send you this code or link? Then don't connect.</b> Their agents would pass for yours. Go on
          only if you have just run <code>beckon setup</code> yourself.
          {!connection.same_address &&
            " A different address is normal only over SSH, on a cloud box or on another network."}
        </p>
      </Notice>
      <Refusal problem={action.problem} />
      <div class="row">
        <Button busy={action.busy} onClick={() => decide(false)}>
          Don't connect
        </Button>
        <span class="grow" />
        <Button kind="primary" busy={action.busy} onClick={() => decide(true)}>
          Connect
        </Button>
      </div>
    </Solo>
  );
}

function Outcome({ title, text, href = "/" }: { title: string; text: string; href?: string }) {
  return (
    <Solo title={title}>
      <p class="muted" role="status">
        {text}
      </p>
      <a class="button" href={href}>
        Go to Beckon
      </a>
    </Solo>
  );
}
