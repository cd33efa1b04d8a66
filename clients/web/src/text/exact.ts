/** A run of text. One with a `label` is a character that could pass for a plain space, or for nothing at all. */
export interface Piece {
  text: string;
  label?: string;
}

// Joiners and variation selectors aren't here: the server keeps them only where they are part of a word or an emoji.
const ODD = /((?![ \n\t\u200c\u200d])[\p{Z}\p{Cc}\p{Cf}\u2800])/u;

const names: Record<string, string> = { "\r": "CR", "\u00a0": "NBSP" };

const labelOf = (odd: string) => names[odd] ?? `U+${odd.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/** Splits text round its odd characters. Those that would reorder or break a line are left as their label alone. */
export function pieces(text: string): Piece[] {
  return text.split(ODD).flatMap((part, i) => {
    if (i % 2 === 0) return part ? { text: part } : [];
    return { text: /[\p{Zs}\u2800]/u.test(part) ? part : "", label: labelOf(part) };
  });
}
