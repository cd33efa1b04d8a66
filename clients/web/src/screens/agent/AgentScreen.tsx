import "./agent.css";
import { useEffect } from "preact/hooks";
import { useLoad } from "../../api/hooks";
import type { Agent } from "../../api/types";
import { Refusal } from "../../components/Refusal";
import { Empty, Loading } from "../../components/States";
import { Unsent } from "../../components/Unsent";
import { lazy } from "../../router/lazy";
import { useTitle } from "../../shell/title";
import { agents, markRead } from "../../store/agents";
import { chat, shownAgentId } from "../../store/chat";
import { visible } from "../../store/device";
import { useDraft } from "../../store/drafts";
import { expanded } from "../../store/layout";
import { readRequest, requests } from "../../store/requests";
import { appPath } from "../../store/session";
import { readAgent } from "../../store/sync";
import { Card } from "../card/Card";
import { AgentHeader } from "./AgentHeader";
import { messageDraft } from "./Composer";
import { Conversation } from "./Conversation";

const Work = lazy(() => import("./Work"));

/** An agent's panel, reached by its own address or by one of its requests'. */
export function AgentScreen({ at }: { at: { screen: "agent" | "work" | "request"; id: string } }) {
  const requestId = at.screen === "request" ? at.id : undefined;
  const agent = agents.get(shownAgentId.value);
  const lookup = useLoad(async () => {
    if (requestId && !requests.get(requestId)) await readRequest(requestId);
    const id = shownAgentId.peek();
    if (id && !agents.get(id)) await readAgent(id);
  }, [at.id, !agent]);
  useTitle(agent?.name ?? "Agent");
  useEffect(
    () => () => {
      expanded.value = false;
    },
    [],
  );
  useEffect(() => {
    if (agent && visible.value) markRead(agent);
  }, [agent, visible.value]);

  if (!agent && !lookup.problem) return <Loading />;
  if (!agent) {
    return (
      <div class="page">
        <h1>This {requestId ? "request" : "agent"} can't be shown</h1>
        <Refusal problem={lookup.problem} onRetry={lookup.reload} />
        <a href={appPath()}>See all agents</a>
      </div>
    );
  }
  const shown = chat.value;
  return (
    <div class="agent" key={`${agent.id}/${agent.life}`}>
      <AgentHeader agent={agent} tab={at.screen === "work" ? "work" : "chat"} />
      {!shown ? (
        <NoChat agent={agent} requestId={requestId} />
      ) : at.screen === "work" ? (
        <Work agent={agent} />
      ) : (
        <Conversation agent={agent} chat={shown} requestId={requestId} />
      )}
    </div>
  );
}

function NoChat({ agent, requestId }: { agent: Agent; requestId?: string }) {
  const request = requests.get(requestId);
  const [draft, setDraft] = useDraft(messageDraft(agent.id));
  return (
    <div class="page no-chat">
      {request && <Card request={request} inChat />}
      {agent.state === "ended" ? (
        <Empty icon="done" title={`${agent.name} has ended`}>
          <p>Its chat was erased with it. If the session is resumed, it comes back here.</p>
        </Empty>
      ) : (
        <>
          <Empty icon="lock" title="You can see only this agent's state" />
          <Refusal problem={agent.refusal} />
        </>
      )}
      <Unsent text={draft} onDiscard={() => setDraft("")} />
    </div>
  );
}
