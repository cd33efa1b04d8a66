const MOST_CLOSED = 3;

/** Closed cards stay to tell their outcome. Without a limit, a day's worth would push the open ones off the screen. */
export function withoutOldOutcomes<T>(cards: T[], isOpen: (card: T) => boolean): T[] {
  const old = new Set(cards.filter((card) => !isOpen(card)).slice(0, -MOST_CLOSED));
  return cards.filter((card) => !old.has(card));
}
