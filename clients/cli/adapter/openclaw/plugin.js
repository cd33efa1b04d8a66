// Pipes OpenClaw's events to `beckon hook openclaw`. `beckon setup` writes this file, and `beckon uninstall` removes it.
import { execFile } from "node:child_process";
import { createOperatorApprovalsGatewayClient } from "openclaw/plugin-sdk/gateway-runtime";

const binary = "BECKON_BINARY";

/** Resolves to what the hook printed, which is nothing if anything went wrong. */
const hook = (event) =>
  new Promise((resolve) => {
    const child = execFile(binary, ["hook", "openclaw"], { windowsHide: true }, (_, stdout) => resolve(stdout));
    child.stdin.on("error", () => {}).end(JSON.stringify({ ...event, pid: process.pid }));
  });

function follow(api) {
  const sessions = new Set();
  const approvals = new Map();
  let queue = Promise.resolve();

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
  }

  function settle({ id, decision }) {
    const approval = approvals.get(id);
    if (!approvals.delete(id)) return;
    clearTimeout(approval.expiry);
    report(approval.session, { type: "resolved", id, decision });
  }

  const unsubscribe = api.runtime.events.onAgentEvent(({ stream, sessionKey, data }) => {
    if (stream === "lifecycle" && sessionKey) report(sessionKey, { type: `run_${data.phase}` });
  });
  const connecting = createOperatorApprovalsGatewayClient({
    config: api.config,
    clientDisplayName: "Beckon",
    onEvent({ event, payload }) {
      if (event === "exec.approval.resolved") settle(payload);
      if (event === "exec.approval.requested") connecting.then((client) => ask(client, payload)).catch(warn);
    },
  });
  const warn = (error) => api.logger.warn(`Beckon: ${error.message}`);
  connecting.then((client) => client.start()).catch(warn);

  return {
    end: (session) => sessions.has(session) && report(session, { type: "session_end" }),
    stop() {
      unsubscribe();
      connecting.then((client) => client.stop()).catch(warn);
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
