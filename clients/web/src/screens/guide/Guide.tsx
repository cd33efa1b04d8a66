import "./guide.css";
import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { api } from "../../api/client";
import { now } from "../../api/clock";
import { useAction, useLoad } from "../../api/hooks";
import type { Schemas } from "../../api/types";
import { Button } from "../../components/Button";
import { ChatsSwitch } from "../../components/ChatsSwitch";
import { CopyBox } from "../../components/CopyBox";
import { Icon } from "../../components/Icon";
import { Install } from "../../components/Install";
import { Notice } from "../../components/Notice";
import { Refusal } from "../../components/Refusal";
import { useTitle } from "../../shell/title";
import { openAgents } from "../../store/agents";
import { apiPath, appPath, workspace } from "../../store/session";
import { Cards, useWaitingCards } from "../card/Cards";

/** How often, and for how long after making a key, the guide looks for the computer that uses it. */
const LOOK_EVERY_MS = 5000;
const LOOK_FOR_MS = 15 * 60_000;

export default function Guide() {
  useTitle("Set-up guide");
  const [key, setKey] = useState<Schemas["Key"]>();
  const agent = openAgents.value.find(({ runner_id }) => runner_id === workspace.value?.member_id);
  const connected = useOwnComputer(agent ? undefined : key) || !!agent;
  const cards = useWaitingCards().filter(({ own }) => own);
  const end = useRef<HTMLDivElement>(null);
  const hasCards = cards.length > 0;
  // Someone who opens the guide while cards wait has come to read it.
  const hadCards = useRef(hasCards).current;
  useEffect(() => {
    if (hasCards && !hadCards) end.current?.scrollIntoView({ block: "nearest" });
  }, [hasCards]);
  return (
    <div class="page guide">
      <div>
        <h1>Connect an agent</h1>
        <p class="muted">Four steps, and you can answer your agents from this page.</p>
      </div>
      {workspace.value?.role === "viewer" && (
        <Notice icon="lock">Viewers can't answer agents, even their own. An owner can change your role.</Notice>
      )}
      <ol class="plain-list">
        <Step title="Switch on Agent chats" done={!!workspace.value?.agent_chats}>
          <p class="muted">
            It lets agents send their requests and replies to this workspace, where they are stored encrypted. While it
            is off, Beckon shows only their states.
          </p>
          <ChatsSwitch />
        </Step>
        <Step title="Install the beckon command" done={connected}>
          <p class="muted">On the computer where your agents run. Skip this if you have it.</p>
          <Install />
        </Step>
        <Step title="Connect that computer" done={connected}>
          <SetupCommand made={key} onMade={setKey} />
          <dl class="flags">
            <dt>
              <code>--remote own</code>
            </dt>
            <dd>
              Only you can read and answer its agents. With <code>team</code>, your approvers can too.
            </dd>
            <dt>
              <code>--detail full</code>
            </dt>
            <dd>
              Cards carry the whole command or diff, so you can approve edits. With <code>summary</code>, only 300
              characters of each request are sent.
            </dd>
          </dl>
        </Step>
        <Step title="Start Claude Code, and ask for something" done={hasCards}>
          <CopyBox text={'claude --permission-mode default "Create a file called hello.txt"'} label="first prompt" />
          <p class="muted">
            <b>No card?</b> Beckon shows only what Claude Code itself asks. In its default <i>auto</i> mode it approves
            ordinary edits and commands on its own, so an agent may work for a long time without one. The flag above
            makes it ask.
          </p>
          <p class="muted">
            The setup command also connects Codex, OpenCode, OpenClaw and Cursor, where it finds them.
          </p>
          {agent ? (
            <Notice tone="good">
              <p>
                <a href={appPath(`/agents/${agent.id}`)}>Open the chat with {agent.name}</a>, who is connected.
              </p>
            </Notice>
          ) : (
            <Notice icon="clock">Waiting for an agent to start…</Notice>
          )}
        </Step>
      </ol>
      <div ref={end} class="stack guide-cards">
        <Cards requests={cards} />
      </div>
      <Next />
    </div>
  );
}

function Next() {
  return (
    <div class="stack">
      <h2>After that</h2>
      <ul class="guide-next muted">
        <li>
          <a href={appPath("/settings/notifications")}>Switch on notifications</a>, to hear of a card when this page is
          closed.
        </li>
        <li>
          Switch on <b>Away</b>, at the top, when you leave your desk. A few prompts can't show here and in the terminal
          at once, and those then wait here.
        </li>
        {workspace.value?.role === "owner" && (
          <li>
            <a href={appPath("/settings/members")}>Invite your team</a>, and{" "}
            <a href={appPath("/settings/workspace")}>set guardrails</a> for what must always ask.
          </li>
        )}
      </ul>
    </div>
  );
}

/** Whether this person has a computer. No push tells of a new one, so it looks again while a fresh key awaits its use. */
function useOwnComputer(key: Schemas["Key"] | undefined): boolean {
  const beat = useComputed(() => Math.floor(now.value / LOOK_EVERY_MS)).value;
  const found = useRef(false);
  const looking = key && !found.current && now.peek() - Date.parse(key.created_at) < LOOK_FOR_MS;
  const computers = useLoad(() => api.all<Schemas["Computer"]>(apiPath("/computers")), [looking ? beat : 0]);
  found.current ||= !!computers.data?.some(({ own }) => own);
  return found.current;
}

function SetupCommand({ made, onMade }: { made?: Schemas["Key"]; onMade: (key: Schemas["Key"]) => void }) {
  const action = useAction();
  const create = async () => onMade(await api.post(apiPath("/keys"), { name: "Set-up guide", kind: "report" }));
  return (
    <>
      <p class="muted">
        The command installs Beckon's hooks, with a new report key that is shown only once. That key can report your
        agents, but never answer one.
      </p>
      {made ? (
        <CopyBox
          text={`beckon setup --server ${location.origin} --key ${made.secret} --remote own --detail full`}
          label="setup command"
        />
      ) : (
        <div>
          <Button kind="primary" busy={action.busy} onClick={() => action.run(create)}>
            Create my setup command
          </Button>
        </div>
      )}
      <Refusal problem={action.problem} />
    </>
  );
}

function Step({ title, done, children }: { title: string; done: boolean; children: ComponentChildren }) {
  return (
    <li class={`step ${done ? "done" : ""}`}>
      <span class="step-mark">{done && <Icon name="check" />}</span>
      <div class="stack">
        <h2>
          {title}
          {done && <span class="unseen"> (done)</span>}
        </h2>
        {children}
      </div>
    </li>
  );
}
