/**
 * A push can be lost without a sign, so the tab reads now and then too. Every read is billed: the more that hangs on
 * a push, the sooner its loss is made good, and a tab that nobody is looking at reads least.
 */
import { serverNow } from "../api/clock";
import { chat } from "./chat";
import { visible } from "./device";
import { inUse } from "./presence";
import { ignoreProblem } from "./read";
import { readOpenRequests, requests, waiting } from "./requests";
import { loadProblem, readAt, readEverything, readPast, readShownAgent, reconnecting } from "./sync";

const UNCONFIRMED_MS = 3000;
const BEHIND_MS = 10_000;
const IN_USE_MS = 40_000;
const IDLE_MS = 5 * 60_000;
const EVERYTHING_MS = 10 * 60_000;

const isBehind = () => reconnecting.peek() || !!loadProblem.peek();

function patience(): number {
  if (!visible.peek()) return IDLE_MS;
  const justAnswered = requests
    .all()
    .some(({ state, answer }) => state === "answered" && serverNow() - Date.parse(answer?.at ?? "") < 60_000);
  if (justAnswered) return UNCONFIRMED_MS;
  if (isBehind()) return BEHIND_MS;
  return inUse() || waiting.peek().length > 0 ? IN_USE_MS : IDLE_MS;
}

/** Reads whatever is due. Call it often. */
export async function poll() {
  if (visible.peek() && Date.now() - readAt.past >= EVERYTHING_MS) readPast();
  if (Date.now() - readAt.requests < patience()) return;
  const seen = visible.peek();
  if (seen && (isBehind() || Date.now() - readAt.everything >= EVERYTHING_MS)) return readEverything();
  readAt.requests = Date.now();
  const missed = await readOpenRequests().catch(ignoreProblem);
  if (seen && missed) return readEverything();
  const entries = chat.peek()?.entries.all() ?? [];
  if (seen && entries.some(({ state }) => state === "waiting" || state === "claimed")) await readShownAgent();
}
