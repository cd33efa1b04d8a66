import type { Entry, Request } from "../../api/types";

export type Row = { key: string; entry: Entry; request?: undefined } | { key: string; request: Request };

/**
 * A chat's rows in order. `loose` are requests that must show even without their entry, which may be on an earlier
 * page or in a push still to come.
 */
export function chatRows(entries: Entry[], requestOf: (id?: string) => Request | undefined, loose: Request[]): Row[] {
  const sorted = entries.toSorted((a, b) => a.n - b.n);
  const card = (request: Request) => ({ key: request.id, request });
  const rows = sorted.flatMap((entry): Row | [] => {
    if (entry.kind !== "request") return { key: entry.id, entry };
    const request = requestOf(entry.request_id);
    return request ? card(request) : [];
  });
  const listed = new Set(rows.map(({ key }) => key));
  const others = loose.filter(({ id }) => !listed.has(id) && listed.add(id));
  const isOlder = (request: Request) => Date.parse(request.created_at) < Date.parse(sorted[0]?.at ?? "");
  return [...others.filter(isOlder).map(card), ...rows, ...others.filter((request) => !isOlder(request)).map(card)];
}
