import type { LaunchOptions } from "@playwright/test";
import which from "which";

const installed = ["chromium", "chromium-browser", "google-chrome"].map((name) => which.sync(name, { nothrow: true }));

/** Uses the browser that $CHROMIUM names, else one on the PATH, else Playwright's own. */
export const chromiumOptions: LaunchOptions = {
  executablePath: process.env.CHROMIUM ?? installed.find((path) => path !== null),
  args: ["--disable-gpu", "--disable-quic"],
};

/** For `test.use(phone)`, or a new browser context. */
export const phone = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
