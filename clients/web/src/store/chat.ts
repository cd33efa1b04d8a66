import { batch, computed, signal } from "@preact/signals";
import { api, asProblem, type Problem, withQuery } from "../api/client";
import type { Agent, Entry, List, Todos } from "../api/types";
import { route } from "../router/location";
import { agents } from "./agents";
import { Collection } from "./collection";
import { read } from "./read";
import { requests, takeRequests } from "./requests";
import { apiPath } from "./session";

const PAGE_SIZE = 50;
const PAGE = `newest=true&limit=${PAGE_SIZE}`;
const LARGEST_PAGE_SIZE = 500;
/** Smaller, because it is drawn while the person scrolls. */
const EARLIER_PAGE = "newest=true&limit=30";

/** One life of one agent's conversation, as far back as the person has looked. */
export class Chat {
  readonly entries = new Collection<Entry>();
  readonly todos = signal<Todos | undefined>(undefined);
  /** The cursor of the page before the oldest one held. Undefined until the first page has come. */
  readonly earlier = signal<string | null | undefined>(undefined);
  readonly problem = signal<Problem | undefined>(undefined);
  /** The number of the newest entry that a read, and not just a push, has brought. */
  private readUpTo = 0;

  constructor(
    readonly agentId: string,
    readonly life: string | undefined,
  ) {}

  private path = (rest: string) => `/agents/${this.agentId}/${rest}`;

  take(...entries: Entry[]) {
    const own = entries.filter((entry) => entry.agent_id === this.agentId && entry.life === this.life);
    batch(() => {
      takeRequests(own.flatMap((entry) => entry.request ?? []));
      this.entries.put(...own.map(({ request: _, ...entry }) => entry));
    });
  }

  takeTodos(todos: Todos) {
    const ours = todos.agent_id === this.agentId && todos.life === this.life;
    if (ours && todos.version >= (this.todos.peek()?.version ?? 0)) this.todos.value = todos;
  }

  async readNewest() {
    const silent = this.entries.watchSilence();
    const todosBefore = this.todos.peek();
    try {
      const [page, todos] = await Promise.all([
        read(api.get<List<Entry>>, this.path(`chat?${PAGE}`)),
        read(api.get<Todos>, this.path("todos")),
      ]);
      batch(() => {
        const joins = page.next !== null && (page.items[0]?.n ?? 0) <= this.readUpTo + 1;
        this.take(...page.items);
        this.readUpTo = page.items.at(-1)?.n ?? 0;
        // Having no list has no version to compare, so one that was pushed meanwhile stays.
        if (todos.items.length === 0 && this.todos.peek() === todosBefore) this.todos.value = undefined;
        else this.takeTodos(todos);
        this.problem.value = undefined;
        if (joins && this.earlier.peek() !== undefined) return;
        // Older entries would sit across a gap, or have been erased.
        this.entries.drop(silent);
        this.earlier.value = page.next;
      });
    } catch (error) {
      this.problem.value = asProblem(error);
    }
  }

  async readEarlier() {
    const cursor = this.earlier.peek();
    if (!cursor) return;
    const page = await read(api.get<List<Entry>>, withQuery(this.path(`chat?${EARLIER_PAGE}`), { cursor }));
    batch(() => {
      this.take(...page.items);
      this.earlier.value = page.next;
    });
  }

  /** Reads again the entries held, if they go further back than `readNewest` does. */
  async readHeld() {
    const numbers = this.entries.all().map(({ n }) => n);
    const oldest = Math.min(...numbers);
    let left = Math.max(...numbers) - oldest + 1;
    if (left <= PAGE_SIZE) return;
    for (let cursor: string | null = null; left > 0; ) {
      const path = this.path(`chat?newest=true&limit=${Math.min(left, LARGEST_PAGE_SIZE)}`);
      const page: List<Entry> = await read(api.get<List<Entry>>, cursor ? withQuery(path, { cursor }) : path);
      this.take(...page.items.filter(({ n }) => n >= oldest));
      cursor = page.next;
      left = cursor ? (page.items[0]?.n ?? 0) - oldest : 0;
    }
  }

  async send(text: string, nonce: string) {
    this.take(await api.post<Entry>(this.home + this.path("messages"), { text, nonce }));
  }

  async stop() {
    this.take(await api.post<Entry>(this.home + this.path("stop")));
  }

  async takeBack(entry: Entry) {
    try {
      await api.delete(this.home + this.path(`messages/${encodeURIComponent(entry.id)}`));
    } finally {
      await this.readNewest();
    }
  }

  /** Fixed at the start, since a quick action may be sent just as the person leaves the workspace. */
  private readonly home = apiPath();
}

/** The agent that the address bar names, directly or by one of its requests. */
export const shownAgentId = computed(() => {
  const at = route.value;
  if (at.screen === "agent" || at.screen === "work") return at.id;
  return at.screen === "request" ? requests.get(at.id)?.agent_id : undefined;
});

export const isReadable = (agent: Agent | undefined): agent is Agent =>
  !!agent?.may_read && agent.state !== "ended" && agent.refusal?.code !== "chats_off";

const shownLife = computed(() => {
  const agent = agents.get(shownAgentId.value);
  return isReadable(agent) ? agent.life : undefined;
});

/** The chat on screen. It is let go, content and all, once its agent ends or may no longer be read. */
export const chat = computed(() =>
  shownAgentId.value && shownLife.value ? new Chat(shownAgentId.value, shownLife.value) : undefined,
);
