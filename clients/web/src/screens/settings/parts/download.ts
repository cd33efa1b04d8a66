/** Long enough for a browser that first asks where to save. */
const KEEP_MS = 10 * 60_000;

/** Has the browser save a file made of these parts. */
export function download(name: string, parts: BlobPart[], type: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
