import { api } from "../../api/client";
import { useAction } from "../../api/hooks";
import type { Schemas } from "../../api/types";
import { Button } from "../../components/Button";
import { Refusal } from "../../components/Refusal";
import { Solo } from "../../components/Solo";
import { navigate } from "../../router/location";
import { useDraft } from "../../store/drafts";
import { me, refreshMe, signOut } from "../../store/session";

export function NewWorkspace() {
  const [name, setName] = useDraft("workspace-name");
  const action = useAction();
  const person = me.value;
  function create(event: Event) {
    event.preventDefault();
    action.run(async () => {
      const { id } = await api.post<Schemas["Workspace"]>("/v1/workspaces", { name: name.trim() });
      setName("");
      await refreshMe();
      navigate(`/w/${id}`, { replace: true });
    });
  }
  return (
    <Solo title={person?.may_create_workspace ? "Create a workspace" : "Ask for an invitation"}>
      {person?.may_create_workspace ? (
        <form class="stack" onSubmit={create}>
          <p class="muted">A workspace holds your team and its agents. You'll be its owner, and can invite others.</p>
          <label class="field">
            Workspace name
            <input required value={name} placeholder="Acme" onInput={(event) => setName(event.currentTarget.value)} />
          </label>
          <Button type="submit" kind="primary" busy={action.busy}>
            Create workspace
          </Button>
        </form>
      ) : (
        <p class="muted">Only this deployment's owners create workspaces. Ask one to invite {person?.email}.</p>
      )}
      <Refusal problem={action.problem} />
      {person?.workspaces.length ? (
        <a class="button quiet" href="/">
          Back to my agents
        </a>
      ) : (
        <Button kind="quiet" onClick={() => action.run(() => signOut(false))}>
          Sign out
        </Button>
      )}
    </Solo>
  );
}
