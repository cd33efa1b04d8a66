/**
 * The build gives markdown-it this in place of the `entities` package, whose table of names the browser already has
 * and which would be a third of the first load's budget. It is called with one "&name;" at a time.
 */
export function decodeHTMLStrict(entity: string): string {
  const text = new DOMParser().parseFromString(`<body>${entity}`, "text/html").body.textContent ?? entity;
  // HTML also decodes a known start of an unknown name, which leaves the rest and its semicolon behind.
  return text.length > 1 && text.endsWith(";") ? entity : text;
}
