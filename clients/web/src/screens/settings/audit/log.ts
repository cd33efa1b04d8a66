import { api, withQuery } from "../../../api/client";
import type { List, Schemas } from "../../../api/types";
import { apiPath } from "../../../store/session";
import { download } from "../parts/download";

export type Entry = Schemas["AuditEntry"];

const PAGE = 50;
/** A narrow filter over a long log gives many empty pages. The reader decides whether to go on past these. */
const READS = 10;

/** Adds older entries to what has been read. */
export async function readOlder(query: Record<string, string>, before?: List<Entry>): Promise<List<Entry>> {
  const path = withQuery(apiPath("/audit"), { ...query, limit: String(PAGE) });
  const items: Entry[] = [];
  let next = before?.next ?? null;
  for (let read = 0; read < READS; read++) {
    const page: List<Entry> = await api.get(next ? withQuery(path, { cursor: next }) : path);
    items.push(...page.items);
    next = page.next;
    if (!next || items.length >= PAGE) break;
  }
  return { items: [...(before?.items ?? []), ...items], next };
}

/** Saves all that matches as one file, however many replies it takes. */
export async function exportCsv(query: Record<string, string>) {
  const path = withQuery(apiPath("/audit.csv"), { ...query, parts: "true" });
  const parts: Blob[] = [];
  let cursor: string | null = null;
  do {
    const { blob, headers } = await api.file(cursor ? withQuery(path, { cursor }) : path);
    parts.push(blob);
    cursor = headers.get("Beckon-Next");
  } while (cursor);
  download("beckon-audit.csv", parts, "text/csv");
}
