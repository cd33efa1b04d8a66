import { useLayoutEffect, useState } from "preact/hooks";
import type { Call, Request } from "../../api/types";
import { Button } from "../../components/Button";
import { Code } from "../../components/Exact";
import { LimitedText, tooLong } from "../../components/LimitedText";
import { agents } from "../../store/agents";
import { useDraft } from "../../store/drafts";
import { workspace } from "../../store/session";
import { modeAbility } from "../modes/names";
import { feedbackDraft, type Respond } from "./answering";
import { isShownWhole } from "./CallDetails";
import { useSteady } from "./steady";
import { offerLabel } from "./wording";

interface Props {
  request: Request;
  call: Call;
  busy: boolean;
  respond: Respond;
  /** The words of the button that allows. */
  yes?: string;
}

/** Yes or no to a permission request or a plan. */
export function Decision({ request, call, busy, respond, yes }: Props) {
  const [feedback, setFeedback] = useDraft(feedbackDraft(request.id));
  const [writing, setWriting] = useState<boolean | "restored">(!!feedback && "restored");
  const box = `feedback-${request.id}`;
  useLayoutEffect(() => {
    if (writing === true) document.getElementById(box)?.focus();
  }, [writing, box]);
  // Coming back from the feedback box puts ways to allow where Cancel was.
  const steady = useSteady(String(writing));
  const plan = call.kind === "plan" && !yes;
  const mayAllow = request.complete && isShownWhole(call);
  const offers = (request.own && mayAllow && call.offers) || [];
  const mayBypass =
    request.own &&
    mayAllow &&
    call.kind === "permission" &&
    workspace.value?.max_mode === "bypass" &&
    modeAbility(agents.get(request.agent_id));

  if (writing) {
    const cancel = () => {
      document.getElementById(box)?.closest("article")?.focus();
      setFeedback("");
      setWriting(false);
    };
    return (
      <div key="feedback" class="stack">
        <LimitedText
          id={box}
          label="Feedback"
          placeholder={plan ? "What should change? (optional)" : "What should it do instead?"}
          value={feedback}
          onChange={setFeedback}
        />
        <div class="choices">
          <Button
            kind="primary"
            busy={busy}
            disabled={tooLong(feedback)}
            onClick={() => respond({ decision: "deny", feedback: feedback.trim() || undefined })}
          >
            {plan ? "Send and keep planning" : "Send and deny"}
          </Button>
          <Button kind="quiet" onClick={cancel}>
            Cancel
          </Button>
        </div>
      </div>
    );
  }
  return (
    <fieldset key="choices" ref={steady} class="stack">
      <div class={`choices ${plan ? "" : "three"}`}>
        {!plan && (
          <Button busy={busy} onClick={() => respond({ decision: "deny" })}>
            Deny
          </Button>
        )}
        <Button kind={plan ? undefined : "quiet"} onClick={() => setWriting(true)}>
          {plan ? "Keep planning" : "Deny with feedback"}
        </Button>
        {request.complete && (
          <Button kind="primary" busy={busy} disabled={!mayAllow} onClick={() => respond({ decision: "allow" })}>
            {yes || (plan ? "Approve plan" : call.kind === "guardrail" ? "Approve to continue" : "Allow once")}
          </Button>
        )}
      </div>
      {(offers.length > 0 || mayBypass) && (
        <div class="offers">
          {offers.map((offer) => (
            <button
              key={offer.id}
              type="button"
              aria-disabled={busy || undefined}
              onClick={() => respond({ decision: "allow", scope: offer.scope, offer: offer.id })}
            >
              <span>{offerLabel(offer, call.tool)}</span> <Code text={offer.rule} />
            </button>
          ))}
          {mayBypass && (
            <button
              type="button"
              aria-disabled={busy || undefined}
              onClick={() => respond({ decision: "allow", everything: true })}
            >
              <span>Allow everything</span> <Code text="Mode: Bypass all" />
            </button>
          )}
        </div>
      )}
    </fieldset>
  );
}
