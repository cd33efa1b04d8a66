import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./harness/chromium.ts";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  retries: 0,
  forbidOnly: true,
  reporter: "list",
  // Every wait is on a condition, so these limits only bound a failure on a busy machine.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: chromiumOptions, actionTimeout: 30_000, screenshot: "only-on-failure" },
});
