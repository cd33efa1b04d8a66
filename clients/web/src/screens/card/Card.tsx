import "./card.css";
import { useComputed } from "@preact/signals";
import { useRef } from "preact/hooks";
import { now } from "../../api/clock";
import { useAction } from "../../api/hooks";
import type { Answer, Call, Request } from "../../api/types";
import { Icon } from "../../components/Icon";
import { Refusal } from "../../components/Refusal";
import { lazy } from "../../router/lazy";
import { discardDraft } from "../../store/drafts";
import { oldestFirst, requests } from "../../store/requests";
import { appPath } from "../../store/session";
import { kindOf } from "../../text/kinds";
import { countdown } from "../../text/time";
import { answersDraft, feedbackDraft, useAnswers } from "./answering";
import { CallDetails } from "./CallDetails";
import { Decision } from "./Decision";
import { Questions } from "./Questions";
import { OutcomeLine, Settled } from "./Settled";
import { useSteady } from "./steady";
import { kindNames, placeAmong } from "./wording";

const ScriptRequest = lazy(() => import("../script/ScriptRequest"));

/** A request from its asking to its outcome. `inChat` leaves out what the chat round it already says. */
export function Card({ request, inChat }: { request: Request; inChat?: boolean }) {
  const { id, state, call, refusal } = request;
  const article = useRef<HTMLElement>(null);
  const action = useAction();
  const send = useAnswers();
  const open = state === "open" && call;
  function respond(answer: Answer) {
    // The button is about to go, and the keyboard's place mustn't go with it, nor pass to another card.
    article.current?.focus({ preventScroll: true });
    action.run(async () => {
      await send(id, answer);
      discardDraft(feedbackDraft(id));
      discardDraft(answersDraft(id));
    });
  }
  // A lost reply stops mattering once the outcome is known, and a standing refusal is shown anyway.
  const problem = (open ? action.problem?.code !== refusal?.code : action.problem?.passing === false) && action.problem;
  return (
    <article
      ref={article}
      class={`card ${open ? "open" : "settled"} ${open && !refusal ? "needs-you" : ""}`}
      aria-label={`${kindNames[kindOf(request)]} from ${request.agent}`}
      tabIndex={-1}
      data-request={id}
      data-state={state}
      data-why={request.why}
    >
      {(open || !inChat) && <CardHeader request={request} />}
      {open ? (
        <Asking request={request} call={call} busy={action.busy} respond={respond} />
      ) : (
        <Settled request={request} sending={action.busy} />
      )}
      <div role="status">{state !== "open" && <OutcomeLine request={request} />}</div>
      {problem && <Refusal problem={problem} />}
    </article>
  );
}

function Asking(props: { request: Request; call: Call; busy: boolean; respond: (answer: Answer) => void }) {
  const { request, call } = props;
  return (
    <fieldset ref={useSteady(request.id)} class="stack">
      {call.script ? (
        <ScriptRequest {...props} />
      ) : call.kind === "question" ? (
        <Questions {...props} />
      ) : (
        <>
          <CallDetails call={call} agent={request.agent} />
          {!request.refusal && <Decision {...props} />}
        </>
      )}
      <Refusal problem={request.refusal} />
      {call.kind === "permission" && <Siblings request={request} />}
    </fieldset>
  );
}

function CardHeader({ request }: { request: Request }) {
  const subagent = request.call?.subagent;
  return (
    <div class="card-header">
      <p class="grow clip">
        <a href={appPath(`/requests/${request.id}`)}>
          <bdi>{request.agent}</bdi>
        </a>
        {[request.project, request.branch].filter(Boolean).map((part) => (
          <>
            {" · "}
            <bdi>{part}</bdi>
          </>
        ))}
      </p>
      {request.state === "open" && <Countdown key={request.deadline} deadline={request.deadline} />}
      {subagent && (
        <p class="subagent">
          <span class="tag">
            Subagent: <bdi>{subagent}</bdi>
          </span>
        </p>
      )}
    </div>
  );
}

export function Countdown({ deadline }: { deadline: string }) {
  const left = useComputed(() => `${countdown(Date.parse(deadline) - now.value)} left`);
  return (
    <span class="countdown" role="timer" title="When this runs out, it can no longer be answered here.">
      <Icon name="clock" />
      {left}
    </span>
  );
}

function Siblings({ request }: { request: Request }) {
  const same = requests.all().filter(({ agent_id }) => agent_id === request.agent_id);
  const { at, of } = placeAmong(request, same.sort(oldestFirst));
  if (of < 2) return null;
  return (
    <p class="muted small">
      <b>
        Approval {at} of {of}
      </b>
      . <bdi>{request.agent}</bdi> resumes when all are decided.
    </p>
  );
}
