import type { Page } from "@playwright/test";

export const messageBox = (page: Page) => page.getByRole("textbox", { name: "Message" });

export const cardOf = (page: Page, id: string) => page.locator(`[data-request="${id}"]`);

export const offers = [
  { id: "session", kind: "rule", scope: "session", rule: "Bash(npm run migrate:*)" },
  { id: "project", kind: "rule", scope: "project", rule: "Bash(npm run migrate:*)" },
  { id: "tool", kind: "tool", scope: "session", rule: "Bash" },
];

export const edit = (diff: string, change: object = {}) => ({
  kind: "permission",
  tool: "Edit",
  action: "edit",
  summary: "src/cart/total.ts",
  changes: [{ path: "src/cart/total.ts", kind: "edit", diff, ...change }],
});

export const taxDiff = [
  "@@ -12,7 +12,8 @@",
  " export function total(cart: Cart, region: Region) {",
  "   const net = sum(cart.lines.map((line) => line.price));",
  "-  const tax = net * region.rate;",
  "+  const tax = roundToCent(net * region.rate);",
  "+  const shipping = net >= FREE_FROM ? 0 : region.shipping;",
  "-\treturn net + tax;",
  "+  return net + tax + shipping;  ",
  " }\r",
  "",
].join("\n");

export const database = {
  header: "Database",
  text: "Which database should the orders service use?",
  options: [
    { label: "Postgres", description: "What the other services use." },
    { label: "SQLite, for now", description: "No server to run.", preview: 'open("orders.db")' },
  ],
};

export const checks = {
  header: "Checks",
  text: "Which checks should run before a merge?",
  multiple: true,
  options: [{ label: "Unit tests" }, { label: "Lint" }, { label: "Browser tests" }],
};

export const question = (...questions: object[]) => ({ kind: "question", questions });

export const plan = {
  kind: "plan",
  plan: "# Move checkout to the new tax service\n\n1. Add a client for the tax service.\n2. Call it from total(), behind a flag.\n3. Compare both results for a week.\n4. Remove the old tables.",
};
