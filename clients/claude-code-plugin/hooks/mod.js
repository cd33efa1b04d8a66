// Does what command hooks can't, by piping to the same `beckon hook`. Everything else works without it.

const ignore = () => {};

async function hook($, options, event) {
  const env = await $.process.hookEnv();
  for (const [name, value] of Object.entries(options)) env[`CLAUDE_PLUGIN_OPTION_${name.toUpperCase()}`] = `${value}`;
  const input = JSON.stringify({ ...event, session_id: await $.session.id() });
  return { argv: ["beckon", "hook", "claude-code"], env, input };
}

async function report($, options, event) {
  const { argv, env, input } = await hook($, options, event);
  await $.process.run(argv, { env, stdin: input, timeoutMs: 2000 }).catch(ignore);
}

async function stop($, options, state, reason) {
  const { turnId } = state;
  const running = [...state.running];
  const over = new Promise((resolve) => Object.assign(state, { onTurnOver: resolve }));
  await $.turn.abort({ turnId });
  $.ui.log(reason);
  await over;
  // Ending a turn only moves its commands to the background.
  for (const { result } of await Promise.all(running)) {
    if (result?.backgroundedByTurnAbort) await $.tool.call({ tool: "TaskStop", task_id: result.backgroundTaskId });
  }
  // The hooks of those calls made the agent seem to be at work again.
  if (state.turnId === turnId)
    await report($, options, { hook_event_name: "Notification", notification_type: "idle_prompt" });
}

/** Carries out each line that the hook prints, for as long as the session lasts. */
async function attend($, options, state) {
  if (state.attending) return;
  state.attending = true;
  try {
    let pending = "";
    for await (const { stream, text } of $.process.spawn(await hook($, options, { hook_event_name: "ModAttend" }))) {
      const lines = (stream === "stdout" ? pending + text : pending).split("\n");
      pending = lines.pop();
      for (const order of lines.map((line) => JSON.parse(line))) {
        if (order.status) $.ui.status(order.status);
        if (order.stopReason) await stop($, options, state, order.stopReason).catch(ignore);
      }
    }
  } finally {
    state.attending = false;
    $.ui.status(undefined);
  }
}

export const register = (on, options) => {
  if (!options.mod) return;
  const state = { running: new Set() };

  on("session.start", ($, e, next) => {
    attend($, options, state).catch(ignore);
    return next(e);
  });

  on("turn.start", ($, e, next) => {
    if (e.agentId === undefined) state.turnId = e.turnId;
    // A cleared session has a new id, and no start of its own.
    attend($, options, state).catch(ignore);
    return next(e);
  });

  on("turn.complete", (_, e, next) => {
    if (e.agentId === undefined) state.onTurnOver?.();
    return next(e);
  });

  // Other tools are over too soon to matter, and a hook here changes how a tool's output is passed on.
  on("tool.run", { tool: "Bash" }, async ($, e, next) => {
    const { tool, tool_use_id: _id, requestMeta: _meta, agentId, ...args } = e;
    const event = { hook_event_name: "ModRun", agent_id: agentId, tool_name: tool, tool_input: args };
    await report($, options, event);
    const running = next(e);
    if (agentId === undefined) state.running.add(running);
    return running.finally(() => state.running.delete(running));
  });
};
