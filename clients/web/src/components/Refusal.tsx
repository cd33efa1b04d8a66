import { Problem } from "../api/client";
import type { Refusal as Reason } from "../api/types";
import { signInAddress } from "../router/location";
import { appPath } from "../store/session";
import { Button } from "./Button";
import { CopyBox } from "./CopyBox";
import { Notice } from "./Notice";

interface Props {
  /** A call's Problem, which is an alert, or a refusal that the server told beforehand. Nothing shows without one. */
  problem?: Reason;
  onRetry?: () => void;
}

/** Why something can't be done, with the step that would open the way. */
export function Refusal({ problem, onRetry }: Props) {
  if (!problem) return null;
  const { detail, next } = problem;
  const failed = problem instanceof Problem;
  const action =
    next?.action === "sign_in" ? (
      <SignInAgain />
    ) : next?.action === "open_setting" ? (
      <a class="button" href={appPath(`/settings/${next.setting}`)}>
        Open the setting
      </a>
    ) : (
      onRetry && failed && problem.passing && <Button onClick={onRetry}>Try again</Button>
    );
  return (
    <Notice tone={failed ? "bad" : "plain"} icon={failed ? "alert" : "lock"} action={action}>
      <p>{detail}</p>
      {next?.command && <CopyBox text={next.command} label="command" />}
    </Notice>
  );
}

export function SignInAgain() {
  return (
    <a class="button" href={signInAddress(true)}>
      Sign in again
    </a>
  );
}
