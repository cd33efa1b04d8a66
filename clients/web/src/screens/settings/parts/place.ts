import { api } from "../../../api/client";
import type { Schemas } from "../../../api/types";
import { apiPath, refreshMe, workspace } from "../../../store/session";

export type Member = Schemas["Member"];

export const isOwner = () => workspace.value?.role === "owner";

export const isMe = (memberId: string) => memberId === workspace.value?.member_id;

export async function changeWorkspace(change: Schemas["WorkspaceChange"]) {
  await api.patch(apiPath(), change);
  await refreshMe();
}
