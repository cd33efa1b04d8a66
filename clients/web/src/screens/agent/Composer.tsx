import { useEffect, useRef, useState } from "preact/hooks";
import { asProblem, newId, type Problem } from "../../api/client";
import type { Agent } from "../../api/types";
import { Button } from "../../components/Button";
import { LimitedText, tooLong } from "../../components/LimitedText";
import { Notice } from "../../components/Notice";
import { Refusal } from "../../components/Refusal";
import type { Chat } from "../../store/chat";
import { useDraft } from "../../store/drafts";
import { openRequests } from "../../store/requests";
import { Microphone } from "../voice/Microphone";
import { takenBack } from "./Entries";
import { QuickActions } from "./QuickActions";
import { sends } from "./scroll";
import { type Pending, Undo } from "./Undo";

export const messageDraft = (agentId: string) => `message:${agentId}`;

/** Safari ends a composition before the Enter that confirmed it, and only the old key code gives that away. */
const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

function whenItArrives({ id, name, state }: Agent): string {
  const asking = openRequests.value.some(({ agent_id }) => agent_id === id);
  if (asking || state === "needs_you") return "A message waits until the request is answered.";
  if (state === "offline") return "A message waits until its computer is back.";
  return state === "working" ? `A message reaches ${name} at its next step.` : `A message wakes ${name}.`;
}

/** Sends messages in the order given. The same words keep their nonce until they are through, so a retry adds nothing. */
function useSending(chat: Chat) {
  const [problem, setProblem] = useState<Problem>();
  const state = useRef({ queue: Promise.resolve(true), nonces: new Map<string, string>() }).current;
  function send(text: string): Promise<boolean> {
    const nonce = state.nonces.get(text) ?? newId();
    state.nonces.set(text, nonce);
    state.queue = state.queue.then(async () => {
      try {
        await chat.send(text, nonce);
        state.nonces.delete(text);
        setProblem(undefined);
        sends.value++;
        return true;
      } catch (error) {
        // The person has now been told, so the next press is a new message.
        if (asProblem(error).code === "already_sent") state.nonces.delete(text);
        setProblem(asProblem(error));
        return false;
      }
    });
    return state.queue;
  }
  return { send, problem };
}

export function Composer({ agent, chat }: { agent: Agent; chat: Chat }) {
  const [text, change, latest] = useDraft(messageDraft(agent.id));
  const { send, problem } = useSending(chat);
  const [pending, setPending] = useState<Pending>();
  const form = useRef<HTMLFormElement>(null);
  const able = !!agent.abilities?.includes("messages");
  const usable = able && !agent.refusal;
  const sendable = usable && !!text.trim() && !tooLong(text);

  function add(words: string, between = " ") {
    change([latest(), words].filter(Boolean).join(between));
    form.current?.querySelector("textarea")?.focus();
  }

  useEffect(() => {
    if (!takenBack.value) return;
    add(takenBack.value, "\n");
    takenBack.value = "";
  }, [takenBack.value]);

  // Words that are spoken after typed ones continue them, and ones that come once the chat has gone are kept as its draft.
  function takeDictation(words: string, sendIt: boolean) {
    if (sendIt && form.current && !latest().trim() && !tooLong(words)) setPending({ text: words, dictated: true });
    else add(words);
  }

  async function sendPending({ text, dictated }: Pending) {
    if (!(await send(text)) && dictated) add(text);
  }

  // The words leave the box only once the server has them, and any typed meanwhile stay.
  async function submit(event: Event) {
    event.preventDefault();
    if (!sendable || !(await send(text.trim()))) return;
    if (latest().startsWith(text)) change(latest().slice(text.length));
  }

  return (
    <>
      <Refusal problem={agent.refusal ?? problem} />
      {!able && !agent.refusal && <Notice>This kind of agent can't take messages.</Notice>}
      {usable && pending && (
        <Undo
          pending={pending}
          send={sendPending}
          edit={add}
          onSettled={() => setPending((now) => (now === pending ? undefined : now))}
        />
      )}
      {usable && !pending && agent.state === "idle" && chat.entries.all().length > 0 && (
        <QuickActions onPick={(text) => setPending({ text })} />
      )}
      {(usable || text) && (
        <form ref={form} class="composer" onSubmit={submit}>
          <LimitedText
            id="message"
            label="Message"
            placeholder={`Message ${agent.name}`}
            enterkeyhint="send"
            value={text}
            onChange={change}
            onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !isComposing(event) && submit(event)}
          />
          <Button type="submit" kind="primary" icon="send" aria-label="Send" busy={!sendable} />
          {usable && <Microphone projectId={agent.project_id} onWords={takeDictation} />}
          {usable && <p class="composer-hint clip">{whenItArrives(agent)}</p>}
        </form>
      )}
    </>
  );
}
