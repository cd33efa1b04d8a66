import { useRef, useState } from "preact/hooks";
import { asProblem, type Problem } from "../../api/client";
import { useAction } from "../../api/hooks";
import type { Call, Request } from "../../api/types";
import { Button } from "../../components/Button";
import { Refusal } from "../../components/Refusal";
import { appPath } from "../../store/session";
import { useAnswers } from "../card/answering";
import { CallDetails, isShownWhole } from "../card/CallDetails";
import { Countdown } from "../card/Card";
import { OutcomeLine } from "../card/Settled";
import { useSteady } from "../card/steady";
import { subject } from "../card/wording";

/** Requests for the same call, with one answer for all and an outcome for each. */
export function GroupCard({ requests }: { requests: [Request, ...Request[]] }) {
  const article = useRef<HTMLElement>(null);
  const action = useAction();
  const send = useAnswers();
  const [problems, setProblems] = useState<Record<string, Problem>>({});
  const open = requests.filter(({ state, refusal }) => state === "open" && !refusal);
  const first = open[0];
  const covered = open.map(({ id }) => id).join();
  const steady = useSteady(covered);

  function respond(decision: "allow" | "deny") {
    article.current?.focus({ preventScroll: true });
    action.run(async () => {
      const failed: Record<string, Problem> = {};
      await Promise.all(open.map(({ id }) => send(id, { decision }).catch((error) => (failed[id] = asProblem(error)))));
      setProblems(failed);
    });
  }

  return (
    <article
      ref={article}
      class={`card ${first ? "open needs-you" : "settled"}`}
      aria-label={`${requests.length} requests for the same call`}
      tabIndex={-1}
    >
      <p class="card-header">
        <span>
          <b>{requests.length} requests for the same call</b> · <bdi>{requests[0].project}</bdi>
        </span>
      </p>
      <fieldset ref={steady} class="stack">
        {first?.call ? (
          <CallDetails call={first.call} agent={first.agent} />
        ) : (
          <p class="settled-subject">{subject(requests[0])}</p>
        )}
        <ul class="plain-list group-members">
          {requests.map((request) => (
            <Member key={request.id} request={request} problem={problems[request.id]} />
          ))}
        </ul>
        {/* New buttons for a new set, so that a key press can't cover a request that came after they took the focus. */}
        {first?.call && (
          <Choices key={covered} call={first.call} count={open.length} busy={action.busy} respond={respond} />
        )}
      </fieldset>
    </article>
  );
}

function Choices(props: { call: Call; count: number; busy: boolean; respond: (decision: "allow" | "deny") => void }) {
  const { call, count, busy, respond } = props;
  const all = count > 1 ? `all ${count}` : "the last one";
  return (
    <div class="choices">
      <Button busy={busy} onClick={() => respond("deny")}>
        Deny {all}
      </Button>
      <Button kind="primary" busy={busy} disabled={!isShownWhole(call)} onClick={() => respond("allow")}>
        Allow {all}
      </Button>
    </div>
  );
}

function Member({ request, problem }: { request: Request; problem?: Problem }) {
  const open = request.state === "open";
  return (
    <li data-request={request.id} data-state={request.state}>
      <div class="card-header">
        <p class="grow">
          <a href={appPath(`/requests/${request.id}`)}>
            <bdi>{request.agent}</bdi>
          </a>{" "}
          <bdi>{request.branch}</bdi>{" "}
          {request.call?.subagent && <bdi class="tag">Subagent: {request.call.subagent}</bdi>}
        </p>
        {open && <Countdown deadline={request.deadline} />}
      </div>
      <div role="status">{!open && <OutcomeLine request={request} />}</div>
      <Refusal problem={open ? (request.refusal ?? problem) : undefined} />
    </li>
  );
}
