import { useLayoutEffect, useState } from "preact/hooks";
import { ChatsSwitch } from "../../components/ChatsSwitch";
import { Notice } from "../../components/Notice";
import { Empty } from "../../components/States";
import { lazy } from "../../router/lazy";
import { useTitle } from "../../shell/title";
import { openAgents } from "../../store/agents";
import { narrow } from "../../store/device";
import { guiding } from "../../store/layout";
import { appPath, workspace } from "../../store/session";
import { AgentList } from "../agents/AgentList";
import { Cards, useWaitingCards } from "../card/Cards";

export const Guide = lazy(() => import("../guide/Guide"));

/** A workspace's first screen: the guide while it has no agents, then the list on a phone and what waits elsewhere. */
export function Home() {
  const [empty] = useState(() => openAgents.peek().length === 0 && workspace.peek()?.role !== "viewer");
  useLayoutEffect(() => {
    guiding.value = empty;
    return () => {
      guiding.value = false;
    };
  }, [empty]);
  if (empty) return <Guide />;
  return narrow.value ? <PhoneHome /> : <Waiting />;
}

function PhoneHome() {
  useTitle("Agents");
  return (
    <>
      <h1 class="unseen">Agents</h1>
      <ChatsOff />
      <AgentList />
    </>
  );
}

function Waiting() {
  useTitle("Agents");
  const cards = useWaitingCards();
  return (
    <div class="page">
      <h1>Needs you</h1>
      <ChatsOff />
      <Cards requests={cards} />
      {cards.length === 0 && (
        <Empty icon="check" title="Nothing is waiting">
          <p>When an agent stops for an answer, its card appears here.</p>
          <a href={appPath("/guide")}>Expected a card? See the set-up guide</a>
        </Empty>
      )}
    </div>
  );
}

function ChatsOff() {
  if (workspace.value?.agent_chats) return null;
  return (
    <Notice icon="lock">
      <p>Agent chats is off, so Beckon shows agents' states but none of their requests or replies.</p>
      <ChatsSwitch />
    </Notice>
  );
}
