import { useEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Request } from "../api/types";
import { Icon } from "../components/Icon";
import { Menu } from "../components/Menu";
import { listen } from "../store/device";
import { ignoreProblem } from "../store/read";
import { waiting } from "../store/requests";
import { appPath, me, workspace, workspaceId } from "../store/session";

/** No socket tells of another workspace, so its requests are read each time that the menu opens. */
function useWaitingElsewhere() {
  const [counts, setCounts] = useState<Record<string, number>>({});
  async function read(id: string) {
    const open = await api.all<Request>(`/v1/workspaces/${id}/requests?state=open&limit=500`);
    setCounts((counts) => ({ ...counts, [id]: open.filter(({ refusal }) => !refusal).length }));
  }
  function onToggle({ target }: Event) {
    if (!(target as Element).matches("[open]:has([data-workspace])")) return;
    for (const { id } of me.peek()?.workspaces ?? []) if (id !== workspaceId.peek()) read(id).catch(ignoreProblem);
  }
  useEffect(() => listen(["toggle"], onToggle), []);
  return counts;
}

/** The menu of the person's workspaces, with a dot on each that needs them. */
export function Workspaces() {
  const here = workspace.value;
  const counts = { ...useWaitingElsewhere(), [here?.id ?? ""]: waiting.value.length };
  const face = (
    <>
      <span class="unseen">Workspace: </span>
      <b class="clip">{here?.name}</b>
      <Icon name="down" />
    </>
  );
  return (
    <Menu align="start" face={face}>
      {me.value?.workspaces.map(({ id, name }) => (
        <a key={id} data-workspace href={`/w/${id}`} aria-current={id === here?.id || undefined}>
          <span class="clip grow">{name}</span>
          {!!counts[id] && (
            <span class="dot">
              <span class="unseen">, {counts[id]} waiting</span>
            </span>
          )}
          {id === here?.id && <Icon name="check" />}
        </a>
      ))}
      <hr />
      <a href={appPath("/settings/workspace")}>
        <Icon name="settings" />
        Settings
      </a>
      {me.value?.may_create_workspace && (
        <a href="/new">
          <Icon name="plus" />
          New workspace
        </a>
      )}
    </Menu>
  );
}
