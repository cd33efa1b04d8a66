import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { button } from "./app.ts";
import { chromiumOptions } from "./chromium.ts";

const RATE = 22_050;
const HEADER_BYTES = 44;

/** Chromium reads it afresh each time that the microphone is opened. */
const file = join(tmpdir(), `beckon-microphone-${process.env.TEST_PARALLEL_INDEX}.wav`);

/** For `test.use`: a browser whose microphone plays a file, once. */
export const fileMicrophone = {
  permissions: ["microphone"],
  launchOptions: {
    ...chromiumOptions,
    args: [
      ...(chromiumOptions.args ?? []),
      "--use-fake-device-for-media-stream",
      `--use-file-for-fake-audio-capture=${file}%noloop`,
    ],
  },
};

/** Has the microphone say this, after a breath, and returns how many seconds that takes. */
export function speech(text: string): number {
  execFileSync("espeak-ng", ["-v", "en-us", "-s", "135", "-m", "-w", file, `<break time="600ms"/>${text}`]);
  return (readFileSync(file).length - HEADER_BYTES) / 2 / RATE;
}

/** Has the microphone play a sound, given as samples from -1 to 1, and returns its seconds. */
export function sound(at: (seconds: number) => number): number {
  const seconds = speech("A file of the right format and length.");
  const wav = readFileSync(file);
  for (let i = 0; i < seconds * RATE - 1; i++)
    wav.writeInt16LE(Math.round(at(i / RATE) * 32_767), HEADER_BYTES + 2 * i);
  writeFileSync(file, wav);
  return seconds;
}

export async function agreeToDownload(page: Page) {
  await button(page, "Hold to dictate").click();
  await button(page, /^Download the model \(\d+ MB\)/).click();
}

/** Holds Alt+Space while the sound plays, which it does in real time. */
export async function dictate(page: Page, seconds: number) {
  await page.keyboard.down("Alt");
  await page.keyboard.down("Space");
  await expect(page.getByText("Listening…")).toBeVisible();
  await page.waitForTimeout(seconds * 1000 + 700);
  await page.keyboard.up("Space");
  await page.keyboard.up("Alt");
}
