import "./agents.css";
import type { Agent, Request } from "../../api/types";
import { Button } from "../../components/Button";
import { useGradual } from "../../components/gradual";
import { isUnread, openAgents } from "../../store/agents";
import { shownAgentId } from "../../store/chat";
import { filter, listedAgents, listedProjects, noFilter, statusOf } from "../../store/filter";
import { waitingByAgent } from "../../store/requests";
import { appPath, workspace } from "../../store/session";
import { Filters } from "./Filters";
import { StatusIcon, StatusWords } from "./Status";

export function AgentList() {
  const total = openAgents.value.length;
  const listed = listedAgents.value.length;
  let room = useGradual(listed, 40);
  const projects = [...listedProjects.value].flatMap(([id, agents]) => {
    const drawn = Math.min(room, agents.length);
    room -= drawn;
    return drawn > 0 ? <Project key={id} agents={agents} drawn={drawn} /> : [];
  });
  return (
    <nav class="agents" aria-label="Agents">
      <Filters />
      {projects}
      {total === 0 && <p class="agents-note muted">Agents appear here, by project, as soon as they start.</p>}
      {listed < total && (
        <div class="agents-note muted">
          <p>{listed === 0 ? "No agent matches." : `${listed} of ${total} agents`}</p>
          <Button onClick={() => (filter.value = noFilter)}>Show all</Button>
        </div>
      )}
    </nav>
  );
}

function Project({ agents, drawn }: { agents: Agent[]; drawn: number }) {
  const open = waitingByAgent.value;
  const shown = shownAgentId.value;
  const count = agents.reduce((sum, agent) => sum + (open.get(agent.id)?.length ?? 0), 0);
  return (
    <div class="project">
      <h2>
        <bdi class="clip">{agents[0]?.project}</bdi>
        {count > 0 && (
          <span class="dot">
            <span class="unseen">, {count} waiting</span>
          </span>
        )}
      </h2>
      <ul class="plain-list">
        {agents.slice(0, drawn).map((agent) => (
          <Row
            key={agent.id}
            agent={agent}
            first={open.get(agent.id)?.[0]}
            count={open.get(agent.id)?.length ?? 0}
            current={agent.id === shown}
          />
        ))}
      </ul>
    </div>
  );
}

/** Because it reads signals, a row is drawn again only when one of them or its props changes. */
function Row({ agent, first, count, current }: { agent: Agent; first?: Request; count: number; current: boolean }) {
  const status = statusOf(agent, first);
  const unread = isUnread(agent);
  const detail = agent.runner_id === workspace.value?.member_id ? agent.branch : agent.runner;
  return (
    <li>
      <a
        class={`agent-row ${first ? "needs-you" : ""}`}
        href={appPath(`/agents/${agent.id}`)}
        aria-current={current ? "page" : undefined}
        title={first?.kind === "question" ? first.summary : undefined}
      >
        <StatusIcon status={status} />
        <bdi class="agent-name clip">{agent.name}</bdi>{" "}
        <span class="agent-detail clip">
          <StatusWords status={status} />
          {detail && (
            <>
              {" · "}
              <bdi>{detail}</bdi>
            </>
          )}
        </span>
        {count > 0 ? <span class="count">{count}</span> : unread && <span class="unread">Unread</span>}
      </a>
    </li>
  );
}
