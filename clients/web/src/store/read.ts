import { Problem } from "../api/client";
import { apiPath } from "./session";

/** Reads from this workspace, and fails if the person has moved to another meanwhile, so that the two never mix. */
export async function read<T>(get: (path: string) => Promise<T>, path: string): Promise<T> {
  const from = apiPath(path);
  const result = await get(from);
  if (from !== apiPath(path)) throw new Problem(0, "superseded", "You have switched to another workspace.");
  return result;
}

/** For reads in the background, whose failure the next read makes good. */
export const ignoreProblem = (error: unknown) => {
  if (!(error instanceof Problem)) throw error;
};
