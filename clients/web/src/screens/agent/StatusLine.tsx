import { useAction } from "../../api/hooks";
import type { Agent } from "../../api/types";
import { Button } from "../../components/Button";
import { Refusal } from "../../components/Refusal";
import { Ago } from "../../components/Time";
import type { Chat } from "../../store/chat";
import { type Status, statusOf } from "../../store/filter";
import { openRequests } from "../../store/requests";
import { duration } from "../../text/time";
import { StatusIcon } from "../agents/Status";

const phrases: Record<Status, string> = {
  permission: "Waiting for approval",
  question: "Waiting for an answer",
  plan: "Waiting for its plan to be approved",
  draft: "Waiting for its draft to be approved",
  guardrail: "Paused by a guardrail",
  port: "Waiting for a port",
  secret: "Waiting for a secret",
  needs_you: "Waiting",
  working: "Working",
  idle: "Waiting for a reply",
  error: "Stopped by an error",
  offline: "Offline: its computer has gone quiet",
  ended: "Ended",
};

/** Why the agent is waiting or has failed, and for how long. */
export function StatusLine({ agent, chat }: { agent: Agent; chat: Chat }) {
  const stop = useAction();
  const request = openRequests.value.find(({ agent_id }) => agent_id === agent.id);
  const status = statusOf(agent, request);
  const since = request?.created_at ?? agent.since;
  const entries = chat.entries.all();
  const error = status === "error" && entries.sort((a, b) => b.n - a.n).find(({ note }) => note === "error")?.text;
  const stopping = entries.some(({ kind, state }) => kind === "stop" && (state === "waiting" || state === "claimed"));
  const inTerminal = !request && agent.state === "needs_you";
  return (
    <>
      <div class={`agent-status ${request && !request.refusal ? "needs-you" : ""}`}>
        <StatusIcon status={status} />
        <p class="grow">
          <span class="status-words">
            {phrases[status]}
            {inTerminal && " in the terminal"}
          </span>
          {since && (
            <>
              {" · "}
              <Ago at={since} format={duration} />
            </>
          )}
          {error && <bdi class="clip">{error}</bdi>}
        </p>
        {status === "working" && agent.abilities?.includes("stop") && !agent.refusal && (
          <Button kind="quiet" icon="stop" busy={stop.busy || stopping} onClick={() => stop.run(() => chat.stop())}>
            {stopping ? "Stopping…" : "Stop"}
          </Button>
        )}
      </div>
      <Refusal problem={stop.problem} />
    </>
  );
}
