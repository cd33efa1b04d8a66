import { useMemo, useReducer } from "preact/hooks";
import { me } from "./session";
import { forget, recall, remember } from "./storage";

const DRAFT_DAYS = 7;

const draftKey = (name: string) => `draft:${me.peek()?.id}:${name}`;

export const discardDraft = (name: string) => forget(draftKey(name));

/** What a person has typed and not yet sent. It survives a reload and a sign-in. Setting it to `empty` discards it. */
export function useDraft<T = string>(name: string, empty: T = "" as T): [T, (value: T) => void] {
  const key = draftKey(name);
  const draft = useMemo(() => ({ value: recall<T>(key) ?? empty }), [key]);
  const [, redraw] = useReducer<number, void>((n) => n + 1, 0);
  function set(value: T) {
    draft.value = value;
    if (value === empty) forget(key);
    else remember(key, value, DRAFT_DAYS);
    redraw();
  }
  return [draft.value, set];
}
