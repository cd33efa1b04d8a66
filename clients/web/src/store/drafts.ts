import { useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import { me } from "./session";
import { forget, recall, remember } from "./storage";

const DRAFT_DAYS = 7;

const draftKey = (name: string) => `draft:${me.peek()?.id}:${name}`;

export const discardDraft = (name: string) => forget(draftKey(name));

/** The drafts on screen. Storage may be forbidden, so these have the last word. */
const shown = new Set<{ key: string; value: unknown; redraw: () => void }>();

/**
 * What a person has typed and not yet sent. It survives a reload and a sign-in. Setting it to `empty` discards it.
 * Work that ends later reads it with the third of these: the person may have left, come back and typed more.
 */
export function useDraft<T = string>(name: string, empty: T = "" as T): [T, (value: T) => void, () => T] {
  const key = draftKey(name);
  const copies = () => [...shown].filter((copy) => copy.key === key);
  const current = () => (copies()[0]?.value as T) ?? recall<T>(key) ?? empty;
  const [, redraw] = useReducer<number, void>((n) => n + 1, 0);
  const draft = useMemo(() => ({ key, value: recall<T>(key) ?? empty, redraw }), [key]);
  useLayoutEffect(() => {
    shown.add(draft);
    return () => shown.delete(draft);
  }, [draft]);
  function set(value: T) {
    if (value === empty) forget(key);
    else remember(key, value, DRAFT_DAYS);
    for (const copy of new Set([draft, ...copies()])) {
      copy.value = value;
      copy.redraw();
    }
  }
  return [draft.value, set, current];
}
