import { resolve } from "node:path";

export const checkout = resolve(import.meta.dirname, "../..");

/** The path of a program that `make build` writes. $BECKON_BIN names another folder of them. */
export const built = (name: "beckon" | "beckon-local") => resolve(checkout, process.env.BECKON_BIN ?? "bin", name);

/** The path of a program that package.json pins. */
export const pinned = (path: string) => resolve(checkout, "e2e/node_modules", path);
