import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../../components/Button";
import { TextField } from "./fields";

const SEARCH_FROM = 9;
const STEP = 50;

interface Props<T> {
  /** What the items are, in the plural: "Members". */
  label: string;
  items: T[];
  /** The words that a search finds an item by. */
  words: (item: T) => string;
  children: (item: T) => ComponentChildren;
}

/** A list that gains a search box as it grows, and draws a long one a part at a time. */
export function Rows<T extends { id: string }>({ label, items, words, children }: Props<T>) {
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(STEP);
  const wanted = search.toLowerCase().split(/\s+/);
  const found = items.filter((item) => {
    const text = words(item).toLowerCase();
    return wanted.every((word) => text.includes(word));
  });
  const prompt = `Search ${label.toLowerCase()}`;
  return (
    <div class="stack">
      {(items.length >= SEARCH_FROM || search) && (
        <TextField type="search" hideLabel label={prompt} placeholder={prompt} value={search} onChange={setSearch} />
      )}
      {found.length > 0 && (
        <ul class="rows plain-list" aria-label={label}>
          {found.slice(0, limit).map((item) => (
            <li key={item.id}>{children(item)}</li>
          ))}
        </ul>
      )}
      <p role="status" class={found.length ? "unseen" : "muted"}>
        {search && (found.length ? `${found.length} found.` : "Nothing matches that search.")}
      </p>
      {found.length > limit && (
        <Button onClick={() => setLimit(limit + STEP)}>
          Show more ({(found.length - limit).toLocaleString("en")})
        </Button>
      )}
    </div>
  );
}

interface RowProps {
  badge: ComponentChildren;
  name: string;
  tags?: (string | false | undefined)[];
  facts: ComponentChildren[];
  /** The row's buttons. */
  children?: ComponentChildren;
}

export function Row({ badge, name, tags = [], facts, children }: RowProps) {
  return (
    <div class="list-row">
      <span class="badge" aria-hidden="true">
        {badge}
      </span>
      <div class="grow">
        <p class="list-row-name">
          <bdi>{name}</bdi>{" "}
          {tags.map(
            (tag) =>
              tag && (
                <span key={tag} class="tag">
                  {tag}
                </span>
              ),
          )}
        </p>
        <Facts facts={facts} />
      </div>
      {children}
    </div>
  );
}

/** A quiet line of short facts, without those that are empty. */
export function Facts({ facts }: { facts: ComponentChildren[] }) {
  return <p class="row-facts muted small">{facts.map((fact, place) => fact && <bdi key={place}>{fact} </bdi>)}</p>;
}
