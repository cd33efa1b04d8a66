// Pipes OpenClaw's events to `beckon hook openclaw`. `beckon setup` writes this file, and `beckon uninstall` removes it.
import { execFile } from "node:child_process";
import { createOperatorApprovalsGatewayClient } from "openclaw/plugin-sdk/gateway-runtime";

const binary = "BECKON_BINARY";

/** Resolves to what the command printed, which is nothing if anything went wrong. */
const beckon = (args, input) =>
  new Promise((resolve) => {
    const child = execFile(binary, args, { windowsHide: true }, (_, stdout) => resolve(stdout));
    child.stdin.on("error", () => {}).end(input);
  });

const hook = (event) => beckon(["hook", "openclaw"], JSON.stringify({ ...event, pid: process.pid }));

const takesAnswers = async () => ["own", "team"].includes((await beckon(["remote"])).trim());

function follow(api) {
  const sessions = new Set();
  const approvals = new Map();
  const warn = (error) => api.logger.warn(`Beckon: ${error.message}`);
  let queue = Promise.resolve();
  let checks = Promise.resolve();
  let connection;
  let stopped = false;

  const about = (session) => ({
    session,
    cwd: api.runtime.agent.resolveAgentWorkspaceDir(api.config, /^agent:([^:]+)/.exec(session)?.[1] ?? "main"),
  });

  /** Reports in order, and never holds up the gateway. */
  function report(session, event) {
    const events = sessions.has(session) ? [event] : [{ type: "session_start" }, event];
    sessions[event.type === "session_end" ? "delete" : "add"](session);
    for (const next of events) queue = queue.then(() => hook({ ...about(session), ...next })).catch(() => {});
    return queue;
  }

  async function ask(client, { id, request, expiresAtMs }) {
    const session = request.sessionKey;
    if (!session || approvals.has(id)) return;
    const left = expiresAtMs - Date.now();
    approvals.set(id, { session, expiry: setTimeout(() => settle({ id }), left).unref() });
    await report(session, { type: "present" });
    if (!approvals.has(id)) return;
    const reply = await hook({ ...about(session), type: "approval", id, request, seconds: Math.floor(left / 1000) });
    if (reply) await client.request("exec.approval.resolve", { id, ...JSON.parse(reply) });
    else recheck();
  }

  function settle({ id, decision }) {
    const approval = approvals.get(id);
    if (!approvals.delete(id)) return;
    clearTimeout(approval.expiry);
    report(approval.session, { type: "resolved", id, decision });
  }

  async function connect() {
    const client = await createOperatorApprovalsGatewayClient({
      config: api.config,
      clientDisplayName: "Beckon",
      onEvent({ event, payload }) {
        if (event === "exec.approval.resolved") settle(payload);
        if (event === "exec.approval.requested") ask(client, payload).catch(warn);
      },
    });
    await client.start();
    connection = client;
  }

  async function disconnect() {
    const client = connection;
    connection = undefined;
    // Their ends will go unheard.
    for (const id of approvals.keys()) settle({ id });
    await client.stop();
  }

  /** OpenClaw waits for any client that is connected, so there is one only while Beckon could answer. */
  function recheck() {
    checks = checks
      .then(async () => {
        const wanted = !stopped && (await takesAnswers());
        if (wanted && !connection) await connect();
        if (!wanted && connection) await disconnect();
      })
      .catch(warn);
  }

  const unsubscribe = api.runtime.events.onAgentEvent(({ stream, sessionKey, data }) => {
    if (stream !== "lifecycle" || !sessionKey) return;
    report(sessionKey, { type: `run_${data.phase}` });
    if (data.phase === "start") recheck();
  });
  recheck();

  return {
    end: (session) => sessions.has(session) && report(session, { type: "session_end" }),
    stop() {
      unsubscribe();
      stopped = true;
      recheck();
    },
  };
}

export default {
  id: "beckon",
  name: "Beckon",
  register(api) {
    let following;
    api.on("session_end", ({ sessionKey, reason }) => void (reason !== "compaction" && following?.end(sessionKey)));
    api.registerService({
      id: "beckon",
      start() {
        following = follow(api);
      },
      stop: () => following?.stop(),
    });
  },
};
