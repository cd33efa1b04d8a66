import type { ComponentChildren } from "preact";
import { useTitle } from "../shell/title";

/** A whole page with one thing on it, for screens outside any workspace. */
export function Solo({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <main class="solo">
      <img src="/icon-waiting.svg" alt="" width="44" height="44" />
      <h1>{title}</h1>
      {children}
    </main>
  );
}
