import { useComputed } from "@preact/signals";
import { now } from "../api/clock";
import { Icon } from "../components/Icon";
import { Notice } from "../components/Notice";
import { SignInAgain } from "../components/Refusal";
import { lazy } from "../router/lazy";
import { route } from "../router/location";
import { waiting } from "../store/requests";
import { me } from "../store/session";
import { loaded, loadProblem, reconnecting } from "../store/sync";
import { duration } from "../text/time";

const WARN_MS = 24 * 60 * 60 * 1000;

export function SignInWarning() {
  const warning = useComputed(() => {
    const left = Date.parse(me.value?.recent_until ?? "") - now.value;
    if (left <= 0) return "Your sign-in has lapsed: you can read, but not answer.";
    return left <= WARN_MS && `Your sign-in lapses in ${duration(left)}. Renew it to keep answering.`;
  }).value;
  return warning ? (
    <Notice icon="clock" action={<SignInAgain />}>
      {warning}
    </Notice>
  ) : null;
}

const SecretBanner = lazy(() => import("../screens/script/SecretBanner"));

/** Points to the oldest secret that is wanted, from anywhere but its own form's page. */
export function SecretWanted() {
  const request = waiting.value.find(({ kind }) => kind === "secret");
  const at = route.value;
  if (!request || ("id" in at && [request.id, request.agent_id].includes(at.id))) return null;
  // A spinner would move the page twice.
  SecretBanner.load();
  return SecretBanner.ready() ? <SecretBanner request={request} /> : null;
}

/** Floats over the page, so that its coming and going moves nothing. */
export function ConnectionStatus() {
  const behind = reconnecting.value || (loaded.value && loadProblem.value);
  return (
    <div role="status" aria-label="Connection">
      {behind && (
        <p class="connection">
          <Icon name="working" />
          Reconnecting… This may be out of date.
        </p>
      )}
    </div>
  );
}

/** Tells a screen reader who is waiting, since a new card never takes the focus. */
export function Announcer() {
  const newest = waiting.value.at(-1);
  return (
    <p class="unseen" aria-live="polite">
      {newest && `${newest.agent} is waiting for you. ${waiting.value.length} in all.`}
    </p>
  );
}
