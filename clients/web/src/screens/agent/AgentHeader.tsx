import { useState } from "preact/hooks";
import type { Agent } from "../../api/types";
import { Button } from "../../components/Button";
import { Icon } from "../../components/Icon";
import { Menu } from "../../components/Menu";
import { lazy } from "../../router/lazy";
import { isReadable } from "../../store/chat";
import { narrow } from "../../store/device";
import { statusNames, statusOf } from "../../store/filter";
import { expanded } from "../../store/layout";
import { appPath, workspace } from "../../store/session";
import { programName } from "../../text/kinds";
import { Shield } from "../modes/Shield";

const AgentDialog = lazy(() => import("./AgentDialog"));

export type DialogName = "about" | "rename" | "share";

export function AgentHeader({ agent, tab }: { agent: Agent; tab: "chat" | "work" }) {
  const [dialog, setDialog] = useState<DialogName>();
  const runs = agent.runner_id === workspace.value?.member_id;
  const readable = isReadable(agent);
  const path = appPath(`/agents/${agent.id}`);
  const facts = [
    !readable && statusNames[statusOf(agent)],
    agent.project,
    agent.branch,
    !runs && agent.runner,
    programName(agent.kind),
    agent.computer,
    agent.collaborators?.length && `Shared with ${agent.collaborators.length}`,
  ];
  const open = (name: DialogName) => () => AgentDialog.load().then(() => setDialog(name));
  return (
    <div class="agent-header">
      <div class="agent-title">
        {narrow.value && (
          <a class="button quiet square" href={appPath()} aria-label="All agents">
            <Icon name="back" />
          </a>
        )}
        <div class="grow">
          <h1 class="clip">
            <bdi>{agent.name}</bdi>
          </h1>
          <p class="muted small clip">
            {facts.filter(Boolean).map((fact, i) => (
              <>
                {i > 0 && " · "}
                <bdi>{fact}</bdi>
              </>
            ))}
          </p>
        </div>
        <Shield agent={agent} />
        {((readable && !narrow.value) || expanded.value) && (
          <Button
            kind="quiet"
            icon={expanded.value ? "shrink" : "expand"}
            aria-label={expanded.value ? "Shrink the chat" : "Expand the chat"}
            onClick={() => (expanded.value = !expanded.value)}
          />
        )}
        <Menu label="Agent actions" face={<Icon name="more" />}>
          {readable && narrow.value && !expanded.value && (
            <button type="button" onClick={() => (expanded.value = true)}>
              Expand the chat
            </button>
          )}
          <button type="button" onClick={open("about")}>
            Details
          </button>
          {agent.state !== "ended" && (runs || !agent.refusal) && (
            <button type="button" onClick={open("rename")}>
              Rename
            </button>
          )}
          {runs && readable && (
            <button type="button" onClick={open("share")}>
              Share
            </button>
          )}
        </Menu>
      </div>
      {readable && agent.work_details && (
        <nav class="tabs" aria-label="Agent">
          <a href={path} aria-current={tab === "chat" ? "page" : undefined}>
            Chat
          </a>
          <a href={`${path}/work`} aria-current={tab === "work" ? "page" : undefined}>
            Work
          </a>
        </nav>
      )}
      {dialog && <AgentDialog name={dialog} agent={agent} onClose={() => setDialog(undefined)} />}
    </div>
  );
}
