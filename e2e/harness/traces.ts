import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

/** The text, and the three ways in which it can appear inside base64, as the emulator keeps binary values. */
export const spellings = (text: string) => [text, ...[0, 1, 2].map((skip) => btoa(text.slice(skip)).slice(0, -4))];

/** The files under a folder that hold the text in any of those spellings. */
export async function filesWith(text: string, folder: string) {
  const found: string[] = [];
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const bytes = entry.isFile() ? await readFile(path) : Buffer.alloc(0);
    if (spellings(text).some((spelling) => bytes.includes(spelling))) found.push(path);
  }
  return found;
}
