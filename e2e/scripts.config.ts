import { defineConfig } from "@playwright/test";
import tests from "./playwright.config.ts";

// The scripts use the tests' fixtures. They write into the checkout, so no run of the tests may pick them up.
export default defineConfig({ ...tests, testDir: "scripts", testMatch: "*.ts", workers: 1 });
