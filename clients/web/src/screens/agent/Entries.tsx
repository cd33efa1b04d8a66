// These few rules weigh less than a request of their own would.
import "./markdown/markdown.css";
import { signal } from "@preact/signals";
import { useAction } from "../../api/hooks";
import type { Entry } from "../../api/types";
import { Button } from "../../components/Button";
import { Icon, type IconName } from "../../components/Icon";
import { Refusal } from "../../components/Refusal";
import { Ago } from "../../components/Time";
import { lazy } from "../../router/lazy";
import type { Chat } from "../../store/chat";
import { workspace } from "../../store/session";
import { mayBeMarkdown } from "./markdown/needed";

export const Markdown = lazy(() => import("./markdown/Markdown"));

/** The words of a message that its sender has just taken back, on their way to the message box. */
export const takenBack = signal("");

interface Props {
  entry: Entry;
  agent: string;
  runnerId: string;
  chat: Chat;
}

/** Because it reads a signal, an entry is drawn again only when its props change, however long the chat. */
export function ChatEntry(props: Props) {
  const { entry, agent } = props;
  const member = workspace.value?.member_id;
  if (entry.kind === "reply") return <Reply {...props} />;
  if (entry.kind === "message") return <Message {...props} member={member} />;
  const [icon, words] = entry.kind === "stop" ? stopNote(entry, agent) : (entry.note && notes[entry.note]) || [];
  return (
    <p class={`chat-note ${entry.note ?? ""}`}>
      <Icon name={icon ?? "info"} />
      <span>
        {words}
        {!!entry.count && `: ${entry.count}`}
        {entry.text && (
          <>
            : <bdi>{entry.text}</bdi>
          </>
        )}
        {" · "}
        <Ago at={entry.at} />
      </span>
    </p>
  );
}

const notes: Record<NonNullable<Entry["note"]>, [IconName, string]> = {
  turn_finished: ["check", "Turn finished"],
  error: ["alert", "Error"],
  helper_started: ["forward", "Helper started"],
  helper_finished: ["check", "Helper finished"],
  instruction: ["computer", "An instruction was typed in the terminal"],
  guardrail: ["shield", "Paused by a guardrail"],
  automatic: ["shield", "Allowed automatically"],
  email_refused: ["shield", "Refused a call that would send the account's email address"],
  question_left: ["question", "A question couldn't be shown here, and was left to the terminal"],
};

const deliveries: Record<NonNullable<Entry["state"]>, string> = {
  waiting: "Waiting",
  claimed: "Handing over…",
  delivered: "Delivered",
  unconfirmed: "Not confirmed: it may not have arrived, and won't be sent again",
  taken_back: "Taken back",
  cancelled: "Cancelled, and not delivered",
};

const stopNote = ({ by, state = "waiting" }: Entry, agent: string): [IconName, string] => [
  "stop",
  `${by} asked ${agent} to stop · ${deliveries[state]}`,
];

function Reply({ entry, agent }: Props) {
  const text = entry.text ?? "";
  const formatted = mayBeMarkdown(text);
  if (formatted) Markdown.load();
  return (
    <div class="reply">
      <p class="byline">
        <bdi>{agent}</bdi> <Ago at={entry.at} />
      </p>
      {formatted && Markdown.ready() ? (
        <Markdown text={text} />
      ) : (
        <p class="prose" dir="auto">
          {text}
        </p>
      )}
    </div>
  );
}

function Message({ entry, chat, runnerId, member }: Props & { member?: string }) {
  const own = member === entry.by_id;
  const action = useAction();
  const { state = "waiting", text = "" } = entry;
  async function takeBack() {
    if ((await action.run(() => chat.takeBack(entry))) && own) takenBack.value = text;
  }
  return (
    <div class={`message ${state}`}>
      {text && (
        <p class="bubble prose" dir="auto">
          {text}
        </p>
      )}
      <div class="byline">
        <span>
          <bdi>{own ? "You" : entry.by}</bdi> <Ago at={entry.at} /> · <span class="delivery">{deliveries[state]}</span>
        </span>
        {(own || member === runnerId) && state === "waiting" && (
          <Button kind="quiet" busy={action.busy} onClick={takeBack}>
            Take back
          </Button>
        )}
      </div>
      <Refusal problem={action.problem} />
    </div>
  );
}
