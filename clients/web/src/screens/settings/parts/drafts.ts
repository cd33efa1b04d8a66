import { useDraft } from "../../../store/drafts";
import { workspaceId } from "../../../store/session";

/** An unsaved change to one of this workspace's settings, or null. */
export const useUnsaved = <T>(name: string) => useDraft<T | null>(`${workspaceId.value}:${name}`, null);

/** A form in a dialog. It opens again, as it was left, after a reload or a sign-in, and closing it keeps its text. */
export function useDialogForm<T extends object>(name: string, blank: T) {
  const [draft, setDraft] = useUnsaved<{ open: boolean; typed?: Partial<T> }>(name);
  return {
    open: !!draft?.open,
    values: { ...blank, ...draft?.typed },
    set: (change: Partial<T>) => setDraft({ open: true, typed: { ...draft?.typed, ...change } }),
    show: () => setDraft({ ...draft, open: true }),
    hide: () => setDraft(draft?.typed ? { ...draft, open: false } : null),
    discard: () => setDraft(null),
  };
}

export type DialogForm<T extends object> = ReturnType<typeof useDialogForm<T>>;
