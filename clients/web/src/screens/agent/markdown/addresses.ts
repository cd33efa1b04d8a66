/**
 * The build gives markdown-it this in place of `mdurl` and `punycode.js`. It calls them only to
 * normalise links, which render.tsx leaves to the browser's own URL.
 */
const unused = undefined;

export { unused as decode, unused as default, unused as encode, unused as format, unused as parse };
