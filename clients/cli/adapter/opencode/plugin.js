// Pipes OpenCode's events to `beckon hook opencode`. `beckon setup` writes this file, and `beckon uninstall` removes it.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const binary = "BECKON_BINARY";

const ignore = () => {};

/** Runs the hook, and passes on each order that it prints. It prints nothing if anything goes wrong. */
function hook(event, obey) {
  const child = spawn(binary, ["hook", "opencode"], { stdio: ["pipe", "pipe", "ignore"], windowsHide: true });
  let obeying = Promise.resolve();
  const over = new Promise((resolve) => child.on("error", resolve).on("close", resolve));
  child.stdin.on("error", ignore).end(JSON.stringify({ ...event, pid: process.pid, argv: process.argv.slice(2) }));
  createInterface({ input: child.stdout }).on("line", (line) => {
    obeying = obeying.then(() => obey(JSON.parse(line))).catch(ignore);
  });
  return { done: over.then(() => obeying), kill: () => child.kill() };
}

export const Beckon = async ({ client, directory }) => {
  const sessions = new Map();
  const calls = new Map();
  const prompts = new Map();
  let queue = Promise.resolve();

  const newest = async (id) => (await client.session.messages({ path: { id }, query: { limit: 1 } })).data?.at(-1);

  async function say(id, text, atOnce) {
    // A prompt that names no agent and model switches the session to the default ones.
    const { agent, variant, model, providerID, modelID } = (await newest(id)).info;
    const parts = [{ type: "text", text, metadata: { beckon: true } }];
    const body = { agent, variant, model: model ?? { providerID, modelID }, parts, noReply: !atOnce };
    await client.session[atOnce ? "promptAsync" : "prompt"]({ path: { id }, body });
  }

  /** A subagent's events are its topmost parent's. */
  function run(session, event, refuse) {
    const { id } = session.root;
    return hook({ ...event, session: id, cwd: directory, helper: session.helper }, (order) => {
      if (order.say || order.wake) return say(id, order.say ?? order.wake, !order.say);
      if (order.refuse) return refuse(order.refuse);
      if (order.stop) {
        session.error = { name: "MessageAbortedError" };
        return client.session.abort({ path: { id } });
      }
      // The client that plugins get has no methods for questions, or for a denial with feedback.
      return client._client.post({ url: order.post, body: order.body });
    });
  }

  async function find(id) {
    if (sessions.has(id)) return sessions.get(id);
    const { parentID, agent } = (await client.session.get({ path: { id } })).data;
    const session = { id };
    session.root = parentID ? (await find(parentID)).root : session;
    if (parentID) session.helper = agent ?? "subagent";
    else await run(session, { type: "start" }).done;
    sessions.set(id, session);
    return session;
  }

  /** Takes steps in order, and never fails. */
  function step(id, take) {
    queue = queue.then(async () => take(await find(id))).catch(ignore);
    return queue;
  }

  const report = (id, event) => step(id, (session) => run(session, event).done);

  async function settle(id, event) {
    const prompt = prompts.get(id);
    if (!prompts.delete(id)) return;
    await run(prompt.session, { ...event, id }).done;
    prompt.waiting.kill();
  }

  async function begin(session) {
    if (session.busy) return;
    Object.assign(session, { busy: true, error: undefined });
    await run(session, { type: "busy" }).done;
    if (session.helper || session.listener) return;
    session.listener = run(session, { type: "listen" });
    session.listener.done.then(() => delete session.listener);
  }

  async function rest(session) {
    for (const [id, prompt] of prompts) if (prompt.session === session) await settle(id, { type: "dropped" });
    for (const [id, call] of calls) if (call.sessionID === session.id) calls.delete(id);
    if (!session.busy) return;
    session.busy = false;
    const { info, parts } = (await newest(session.id)) ?? {};
    const texts = parts?.filter((part) => part.type === "text").map((part) => part.text);
    await run(session, { type: "idle", message: info, texts, error: session.error }).done;
  }

  async function end(session) {
    session.listener?.kill();
    sessions.delete(session.id);
    if (!session.helper) await run(session, { type: "end" }).done;
  }

  function hear({ type, properties: p }) {
    switch (type) {
      case "permission.asked":
      case "question.asked": {
        const event = { type, id: p.id, request: p, ...calls.get(p.tool?.callID) };
        return step(p.sessionID, (session) => prompts.set(p.id, { session, waiting: run(session, event) }));
      }
      case "permission.replied":
      case "question.replied":
      case "question.rejected":
        return step(p.sessionID, () => settle(p.requestID, { type, reply: p.reply, answers: p.answers }));
      case "todo.updated":
        return report(p.sessionID, { type, todos: p.todos });
      case "session.status":
        return step(p.sessionID, p.status.type === "idle" ? rest : begin);
      case "session.error":
        return p.sessionID && step(p.sessionID, (session) => Object.assign(session, { error: p.error }));
      case "session.deleted":
        return sessions.has(p.info.id) && step(p.info.id, end);
    }
  }

  return {
    event: async ({ event }) => void hear(event),
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.find((part) => part.type === "text" && !part.synthetic && !part.metadata?.beckon);
      if (typed) report(sessionID, { type: "prompt", texts: [typed.text] });
    },
    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      calls.set(callID, { sessionID, tool, args });
      let refusal;
      // A guardrail may hold this call for a long time, so it waits outside the queue.
      const gate = await step(sessionID, (session) =>
        run(session, { type: "calling", tool, args }, (why) => (refusal = why)),
      );
      const body = {
        message: "A guardrail holds this call for an answer in Beckon.",
        variant: "warning",
        duration: 30_000,
      };
      const notice = setTimeout(() => client.tui.showToast({ body }).catch(ignore), 5000);
      await gate?.done;
      clearTimeout(notice);
      if (refusal) throw new Error(refusal);
    },
    "tool.execute.after": async ({ tool, sessionID, callID, args }, output) => {
      calls.delete(callID);
      const event = { type: "called", tool, args, failed: !!output?.metadata?.exit };
      // An interrupted call ends after its turn, which has no next step at which to read a message.
      await step(sessionID, (session) => session.busy && !session.error && run(session, event).done);
    },
    dispose: async () => {
      await Promise.all([...sessions.keys()].map((id) => step(id, end)));
    },
  };
};
