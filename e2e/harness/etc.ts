import { spawnSync } from "node:child_process";
import { test } from "@playwright/test";
import type { Computer } from "./computer.ts";

/**
 * Agents read managed settings from /etc alone. This returns a command that runs
 * another with the computer's `../etc` in its place, in a private mount namespace.
 */
export function withOwnEtc(computer: Computer) {
  const namespace = ["--map-root-user", "--mount"];
  if (!process.env.CI && spawnSync("unshare", [...namespace, "true"]).status !== 0) {
    console.warn("Skipping a test of managed settings: it needs Linux's user namespaces.");
    test.skip();
  }
  return ["unshare", ...namespace, "sh", "-c", 'mount --bind "$0" /etc && exec "$@"', computer.path("../etc")];
}
