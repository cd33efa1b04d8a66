/** The length that the server's limits count: Unicode code points. */
export const characters = (text: string) => [...text].length;

export const plural = (n: number, noun: string) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
