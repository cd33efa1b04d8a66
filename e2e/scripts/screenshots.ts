// Takes the README's screenshots of the real app, with agents that report through the API: `make screenshots`.
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button, expect, phone, test, type Workspace } from "../harness/index.ts";
import { checkout } from "../harness/programs.ts";

const diff = `@@ -14,7 +14,8 @@
 export function total(cart: Cart) {
   const sum = subtotal(cart.items);
-  const tax = sum * cart.taxRate;
-  return sum + tax - cart.discount;
+  const due = sum - cart.discount;
+  const tax = due * cart.taxRate;
+  return roundToCents(due + tax);
 }
 
 export function isEmpty(cart: Cart) {
`;

async function stage(workspace: Workspace) {
  const start = async (name: string, project: string, branch: string) => {
    const agent = await workspace.startAgent({ project: { key: project, name: project }, branch });
    await workspace.api.patch(`/agents/${agent.id}`, { name });
    return agent;
  };

  const ada = await start("Ada", "storefront", "fix-checkout-total");
  await ada.reply(
    "The total is wrong because `total()` adds tax **before** it takes off the discount. Shall I fix it?",
  );
  await workspace.api.post(`/agents/${ada.id}/messages`, { text: "Yes, and round to cents while you're there." });
  await ada.takeMessages();
  const todos = [
    { text: "Reproduce the wrong total", status: "completed" },
    { text: "Apply the discount before tax", status: "in_progress" },
    { text: "Run the checkout tests", status: "pending" },
  ];
  await ada.report({ type: "todos", todos });
  const path = "src/cart/total.ts";
  const changes = [{ path, kind: "edit", diff }];
  await ada.ask({ kind: "permission", tool: "Edit", action: "edit", summary: path, changes });

  const peter = await start("Peter", "payments-api", "refund-webhooks");
  await peter.reply("Refunds now send a webhook. It needs one new column, `refunds.notified_at`.");
  await peter.askToRun("npm run migrate -- --env staging", {
    description: "Add the column to the staging database",
    offers: [{ id: "session", kind: "rule", scope: "session", rule: "Bash(npm run migrate *)" }],
  });

  const grace = await start("Grace", "payments-api", "retry-failed-charges");
  await grace.reply("About 2% of charges fail with a network error, and none is tried again.");
  const options = [
    { label: "Back off for a day", description: "Six tries, further and further apart" },
    { label: "Retry once", description: "After a minute, then tell the customer" },
    { label: "Don't retry", description: "Tell the customer at once" },
  ];
  const questions = [{ header: "Retries", text: "How should a failed charge be retried?", options }];
  await grace.ask({ kind: "question", questions });

  await start("Linus", "storefront", "upgrade-vite");
  await (await start("Edith", "infrastructure", "main")).reply("The plan shows no drift.");
  return { ada, peter, grace };
}

async function shoot(page: Page, path: string, ready: string | RegExp, name: string) {
  await page.goto(path, { waitUntil: "networkidle" });
  await expect(button(page, ready)).toBeEnabled();
  await page.screenshot({ path: join(checkout, "docs/images", `${name}.png`), animations: "disabled" });
}

test.describe("desktop", () => {
  test.use({ viewport: { width: 1200, height: 900 }, deviceScaleFactor: 1.25 });

  test("a diff", async ({ page, workspace }) => {
    await shoot(page, (await stage(workspace)).ada.path, "Allow once", "desktop");
  });
});

test.describe("phone", () => {
  test.use({ ...phone, viewport: { width: 390, height: 760 }, deviceScaleFactor: 1.5 });

  test("a command, and a question in the dark", async ({ page, workspace }) => {
    const { peter, grace } = await stage(workspace);
    await shoot(page, peter.path, "Allow once", "phone-command");
    await page.emulateMedia({ colorScheme: "dark" });
    await shoot(page, grace.path, /Retry once/, "phone-question");
  });
});
