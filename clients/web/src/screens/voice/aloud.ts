import { effect, untracked } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { api } from "../../api/client";
import type { Agent, Entry, List } from "../../api/types";
import { openAgents } from "../../store/agents";
import { ignoreProblem } from "../../store/read";
import { apiPath } from "../../store/session";
import { language } from "./languages";
import { preferences } from "./preferences";

/** Only voices that run on the device, since the others send the text away. */
function voices(): SpeechSynthesisVoice[] {
  const local = (window.speechSynthesis?.getVoices() ?? []).filter((voice) => voice.localService);
  const fitting = local.filter((voice) => voice.lang.startsWith(language()));
  return (fitting.length ? fitting : local).sort((a, b) => a.name.localeCompare(b.name));
}

export function useVoices() {
  const [list, setList] = useState(voices);
  useEffect(() => {
    const update = () => setList(voices());
    window.speechSynthesis?.addEventListener("voiceschanged", update);
    return () => window.speechSynthesis?.removeEventListener("voiceschanged", update);
  }, []);
  return list;
}

const forTheEar = (markdown: string) =>
  markdown
    .replace(/```[\s\S]*?(```|$)/g, " Some code. ")
    .replace(/\]\([^)]*\)|[`*_#>|[\]]/g, "")
    .trim();

async function readNewest(agent: Agent) {
  const page = await api.get<List<Entry>>(apiPath(`/agents/${agent.id}/chat?newest=true&limit=10`));
  const text = page.items.findLast(({ kind }) => kind === "reply")?.text;
  const all = voices();
  if (!text || !all.length) return;
  // An agent's id picks its voice, and its pitch for when there are few, so it always sounds the same.
  const seed = Number.parseInt(agent.id.slice(0, 8), 36);
  const utterance = new SpeechSynthesisUtterance(`${agent.name}: ${forTheEar(text)}`);
  speechSynthesis.speak(Object.assign(utterance, { voice: all[seed % all.length], pitch: 0.8 + (seed % 7) / 15 }));
}

let following = false;

/** Reads out each reply that comes from now on, in the projects that the person chose. */
export function followReplies() {
  if (following) return;
  following = true;
  voices(); // Asking starts them loading.
  const heard = new Map<string, string | undefined>();
  effect(() => {
    for (const agent of openAgents.value) {
      const fresh = heard.has(agent.id) && !!agent.replied_at && heard.get(agent.id) !== agent.replied_at;
      heard.set(agent.id, agent.replied_at);
      if (fresh && preferences().aloud?.includes(agent.project_id))
        untracked(() => readNewest(agent).catch(ignoreProblem));
    }
  });
}
