import { useAction } from "../../api/hooks";
import type { Request } from "../../api/types";
import { Button } from "../../components/Button";
import { Icon } from "../../components/Icon";
import { Refusal } from "../../components/Refusal";
import { Unsent } from "../../components/Unsent";
import { useDraft } from "../../store/drafts";
import { askAgain } from "../../store/requests";
import { answersDraft, feedbackDraft } from "./answering";
import { noAnswers } from "./Questions";
import { outcome, subject } from "./wording";

/** What is left of a card once its request isn't open. */
export function Settled({ request, sending }: { request: Request; sending: boolean }) {
  const again = useAction();
  const { kept } = request;
  return (
    <>
      <div class="row">
        <p class="settled-subject grow">
          <bdi>{subject(request)}</bdi>{" "}
          {kept?.subagent && (
            <span class="tag">
              Subagent: <bdi>{kept.subagent}</bdi>
            </span>
          )}
        </p>
        {request.may_ask_again && (
          <Button busy={again.busy} onClick={() => again.run(() => askAgain(request.id))}>
            Ask again
          </Button>
        )}
      </div>
      {kept?.picked?.map((labels, i) => (
        <p key={i} class="picked">
          {labels ? <bdi>{labels}</bdi> : <i>A written answer</i>}
        </p>
      ))}
      <Refusal problem={again.problem} />
      {!sending && <Drafts requestId={request.id} />}
    </>
  );
}

function Drafts({ requestId }: { requestId: string }) {
  const [feedback, setFeedback] = useDraft(feedbackDraft(requestId));
  const [answers, setAnswers] = useDraft(answersDraft(requestId), noAnswers);
  const text = [feedback, ...answers.map((answer) => answer.text)].filter(Boolean).join("\n");
  function discard() {
    setFeedback("");
    setAnswers(noAnswers);
  }
  return <Unsent text={text} onDiscard={discard} />;
}

const icons = { sending: "clock", allowed: "check", denied: "close", unanswered: "offline", lost: "alert" } as const;

export function OutcomeLine({ request }: { request: Request }) {
  const { tone, text } = outcome(request);
  return (
    <p class={`outcome ${tone}`}>
      <Icon name={tone === "unanswered" && request.why?.startsWith("terminal") ? "computer" : icons[tone]} />
      <span>{text}</span>
    </p>
  );
}
