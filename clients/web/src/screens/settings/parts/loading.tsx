import type { ComponentChildren } from "preact";
import { api } from "../../../api/client";
import { useLoad } from "../../../api/hooks";
import { Refusal } from "../../../components/Refusal";
import { Loading } from "../../../components/States";
import { apiPath } from "../../../store/session";
import { refreshes } from "../../../store/sync";

export type Load<T> = ReturnType<typeof useLoad<T>>;

/** One of the workspace's lists, read again whenever someone changes a setting. */
export function useList<T extends { id: string }>(path: string) {
  const load = useLoad(() => api.all<T>(apiPath(path)), [path, refreshes.value]);
  function show(items?: T[]) {
    if (items) load.set(items);
    // A read that began before the change would undo it on screen.
    load.reload();
  }
  return {
    ...load,
    async change(id: string, change: object) {
      const changed = await api.patch<T>(apiPath(`${path}/${id}`), change);
      show(load.data?.map((item) => (item.id === id ? changed : item)));
    },
    async remove(id: string) {
      await api.delete(apiPath(`${path}/${id}`));
      show(load.data?.filter((item) => item.id !== id));
    },
  };
}

export type LiveList<T extends { id: string }> = ReturnType<typeof useList<T>>;

/** Shows what was loaded, or that it is on its way, or why it isn't. */
export function Loaded<T>({ load, children }: { load: Load<T>; children: (data: T) => ComponentChildren }) {
  if (load.problem) return <Refusal problem={load.problem} onRetry={load.reload} />;
  return load.data === undefined ? <Loading /> : children(load.data);
}
