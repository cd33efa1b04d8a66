import { api } from "../api/client";
import { listen } from "./device";
import { ignoreProblem } from "./read";
import { apiPath, refreshMe } from "./session";

/** The server counts a person as using the app for a minute after each post. */
const POST_EVERY_MS = 45_000;

let usedAt = 0;

export const inUse = () => Date.now() - usedAt < 60_000;

/** Tells the server while the person is really at the app. A tab that is merely open mustn't hold a terminal's prompt. */
export function reportPresence(): () => void {
  let postedAt = 0;
  return listen(["pointerdown", "keydown", "wheel"], () => {
    if (!document.hasFocus()) return;
    usedAt = Date.now();
    if (usedAt - postedAt < POST_EVERY_MS) return;
    postedAt = usedAt;
    api.post(apiPath("/presence")).catch(ignoreProblem);
  });
}

export async function setAway(away: boolean) {
  await api.post(apiPath("/presence"), { away });
  await refreshMe();
}
