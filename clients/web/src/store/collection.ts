import { signal } from "@preact/signals";

interface Versioned {
  id: string;
  version: number;
}

/** The newest known version of each thing, however late, often or out of order its pushes and reads arrive. */
export class Collection<T extends Versioned> {
  readonly items = signal<ReadonlyMap<string, T>>(new Map());
  private readonly heardAt = new Map<string, number>();
  private tick = 0;

  /** Some states are worked out at each read and leave the version alone. `breaksTie` says if the newcomer counts. */
  constructor(private readonly breaksTie: (held: T, next: T) => boolean = () => true) {}

  get = (id: string | undefined) => this.items.value.get(id ?? "");

  all = () => [...this.items.value.values()];

  /** Takes what is news, and reports whether there was any. A thing that hasn't changed stays the same object. */
  put(...news: T[]): boolean {
    const before = this.items.peek();
    let after: Map<string, T> | undefined;
    for (const next of news) {
      const held = (after ?? before).get(next.id);
      this.heardAt.set(next.id, ++this.tick);
      if (held && next.version < held.version) continue;
      if (held?.version === next.version) {
        if (!this.breaksTie(held, next) || JSON.stringify(held) === JSON.stringify(next)) continue;
      }
      after ??= new Map(before);
      after.set(next.id, next);
    }
    if (after) this.items.value = after;
    return after !== undefined;
  }

  /** Call before a read. The result tells, afterwards, which things neither that read nor a push has mentioned. */
  watchSilence(): (item: T) => boolean {
    const start = this.tick;
    return (item) => (this.heardAt.get(item.id) ?? 0) <= start;
  }

  drop(unwanted: (item: T) => boolean = () => true) {
    const gone = [...this.items.peek().values()].filter(unwanted);
    if (gone.length === 0) return;
    const after = new Map(this.items.peek());
    for (const { id } of gone) {
      after.delete(id);
      this.heardAt.delete(id);
    }
    this.items.value = after;
  }
}
