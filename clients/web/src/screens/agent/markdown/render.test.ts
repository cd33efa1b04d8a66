import type { VNode } from "preact";
import { expect, test } from "vitest";
import { mayBeMarkdown } from "./needed";
import { renderMarkdown } from "./render";

function elements(node: unknown): VNode<Record<string, unknown>>[] {
  if (Array.isArray(node)) return node.flatMap(elements);
  const vnode = node as VNode<Record<string, unknown>>;
  if (!vnode?.type) return [];
  return [...(typeof vnode.type === "string" ? [vnode] : []), ...elements(vnode.props.children)];
}

const tags = (text: string) => elements(renderMarkdown(text)).map(({ type }) => type);

test("formats lists, emphasis and tables", () => {
  expect(tags("- **a**\n\n| b |\n|---|")).toEqual(["ul", "li", "strong", "table", "thead", "tr", "th"]);
});

test.each([
  "<img src=x onerror=alert(1)><script>alert(1)</script>",
  "[a](javascript:alert(1)) [b](data:text/html,x) [c](vscode://x) [d](/auth/login) [e](//host.invalid)",
  "![a](data:image/png;base64,AAAA)",
])("%s stays text", (text) => {
  expect(tags(text)).toEqual(["p"]);
});

test("an image becomes a link that shows its host", () => {
  expect(elements(renderMarkdown("![logo](https://host.invalid/a.png)")).slice(1)).toMatchObject([
    { type: "a", props: { href: "https://host.invalid/a.png", target: "_blank", rel: "noopener noreferrer" } },
    { type: "bdi", props: { children: [" (", "host.invalid", ")"] } },
  ]);
});

test("links an address, but not a file's name", () => {
  expect(tags("See README.md and https://host.invalid/pull/1.")).toEqual(["p", "a"]);
});

test("an address is shown as written, and its host as the browser will read it", () => {
  expect(
    elements(renderMarkdown("<https://xn--bcher-kva.invalid/a%20b> [c](<https://bücher.invalid/d e>)")),
  ).toMatchObject([
    { type: "p" },
    { type: "a", props: { children: [{ props: { text: "https://xn--bcher-kva.invalid/a%20b" } }] } },
    { type: "a", props: { href: "https://xn--bcher-kva.invalid/d%20e" } },
    { type: "bdi", props: { children: [" (", "xn--bcher-kva.invalid", ")"] } },
  ]);
});

test("only text with something to format needs the parser", () => {
  expect(mayBeMarkdown("Done. All 12 tests pass (see above).\nShall I commit?")).toBe(false);
  for (const text of ["a `b`", "x\n1. y", "# h", "h\n===", "    code"]) expect(mayBeMarkdown(text)).toBe(true);
});
