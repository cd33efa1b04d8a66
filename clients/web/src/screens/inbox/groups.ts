import type { Request } from "../../api/types";
import { withoutOldOutcomes } from "../card/lingering";

export interface Group {
  /** What its requests have in common. Undefined for one that can't be grouped. */
  call?: string;
  ids: string[];
}

/** Only complete requests are known to be the same call: two that were cut may differ in what was cut. */
function callOf({ complete, project_id, call }: Request): string | undefined {
  if (!complete || !call) return undefined;
  return JSON.stringify([project_id, call.tool, call.summary, call.outside, call.notes, call.arguments, call.changes]);
}

/** Adds open requests that aren't in a group yet. Groups keep their order, and one that is all answered takes no more. */
export function regroup(groups: Group[], open: Request[]): Group[] {
  const placed = new Set(groups.flatMap(({ ids }) => ids));
  const openIds = new Set(open.map(({ id }) => id));
  const fresh = open.filter(({ id }) => !placed.has(id));
  if (fresh.length === 0) return groups;
  const isOpen = ({ ids }: Group) => ids.some((id) => openIds.has(id));
  const next = withoutOldOutcomes(groups, isOpen).map((group) => ({ ...group, ids: [...group.ids] }));
  for (const request of fresh) {
    const call = callOf(request);
    const group = call && next.find((other) => other.call === call && isOpen(other));
    if (group) group.ids.push(request.id);
    else next.push({ call, ids: [request.id] });
  }
  return next;
}
