const names = new Map([
  ["darwin", "macOS"],
  ["linux", "Linux"],
  ["windows", "Windows"],
  ["freebsd", "FreeBSD"],
]);

/** An operating system as people call it, from Go's name for it. */
export const systemName = (os: string) => names.get(os) ?? (os || "Unknown system");
