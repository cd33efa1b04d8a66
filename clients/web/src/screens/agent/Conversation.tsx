import { useEffect, useRef } from "preact/hooks";
import { useAction, useLoad } from "../../api/hooks";
import type { Agent } from "../../api/types";
import { Button } from "../../components/Button";
import { Refusal } from "../../components/Refusal";
import { Empty, Loading } from "../../components/States";
import type { Chat } from "../../store/chat";
import { openRequests, requests } from "../../store/requests";
import { appPath } from "../../store/session";
import { Diff } from "../card/CallDetails";
import { Card } from "../card/Card";
import { Composer } from "./Composer";
import { ChatEntry, Markdown } from "./Entries";
import { mayBeMarkdown } from "./markdown/needed";
import { chatRows } from "./rows";
import { StatusLine } from "./StatusLine";
import { useChatScroll } from "./scroll";
import { TodoList } from "./TodoList";

interface Props {
  agent: Agent;
  chat: Chat;
  /** The card to open at. */
  requestId?: string;
}

export function Conversation(props: Props) {
  const { agent, chat } = props;
  const arrived = chat.earlier.value !== undefined || !!chat.problem.value;
  // The first page waits for the code that draws it, so that nothing moves once it shows.
  const ready = useLoad(async () => {
    const needsMarkdown = chat.entries.all().some(({ kind, text }) => kind === "reply" && mayBeMarkdown(text ?? ""));
    const needsDiff = openRequests.peek().some(({ agent_id, call }) => agent_id === agent.id && call?.changes?.length);
    await Promise.all([needsMarkdown && Markdown.load(), needsDiff && Diff.load()]);
    return arrived;
  }, [arrived]);
  if (!ready.data) return <Loading />;
  return (
    <>
      <Log {...props} />
      <div class="dock">
        <TodoList
          todos={chat.todos.value?.items ?? []}
          asking={openRequests.value.some(({ agent_id }) => agent_id === agent.id)}
        />
        <StatusLine agent={agent} chat={chat} />
        <Composer agent={agent} chat={chat} />
      </div>
    </>
  );
}

function Log({ agent, chat, requestId }: Props) {
  const box = useChatScroll(requestId);
  // A card that was shown without its entry stays to tell its outcome.
  const loose = useRef(new Set<string | undefined>()).current.add(requestId);
  for (const { id, agent_id } of openRequests.value) if (agent_id === agent.id) loose.add(id);
  const rows = chatRows(
    chat.entries.all(),
    requests.get,
    [...loose].flatMap((id) => requests.get(id) ?? []),
  );
  const failed = chat.earlier.value === undefined;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <div ref={box} class="chat-scroll" tabIndex={0}>
      <div class="chat">
        {failed && <Refusal problem={chat.problem.value} onRetry={() => chat.readNewest()} />}
        {chat.earlier.value && <Earlier key={chat.earlier.value} chat={chat} />}
        {rows.length === 0 && !failed && (
          <Empty icon="inbox" title="Nothing here yet">
            <p>Requests, and the last message of each turn, appear here. What is typed in the terminal doesn't.</p>
            <a href={appPath("/guide")}>Expected a card? See the set-up guide</a>
          </Empty>
        )}
        <div role="log" aria-label="Chat" aria-relevant="additions">
          {rows.map((row) =>
            row.request ? (
              <Card key={row.key} request={row.request} inChat />
            ) : (
              <ChatEntry key={row.key} entry={row.entry} agent={agent.name} runnerId={agent.runner_id} chat={chat} />
            ),
          )}
        </div>
      </div>
    </div>
  );
}

/** Fetches the page before when it is scrolled to, or pressed. */
function Earlier({ chat }: { chat: Chat }) {
  const ref = useRef<HTMLDivElement>(null);
  const action = useAction();
  const load = () => action.run(() => chat.readEarlier());
  useEffect(() => {
    const observer = new IntersectionObserver(([seen]) => seen?.isIntersecting && load());
    observer.observe(ref.current as Element);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={ref} class="stack">
      <Button kind="quiet" busy={action.busy} onClick={load}>
        Show earlier
      </Button>
      <Refusal problem={action.problem} />
    </div>
  );
}
