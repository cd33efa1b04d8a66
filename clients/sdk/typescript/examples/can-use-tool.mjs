// Runs a prompt through the Claude Agent SDK, with a person in Beckon deciding whatever needs permission.
//
//   npm install @anthropic-ai/claude-agent-sdk
//   node can-use-tool.mjs "Fix the failing test"
import { query } from "@anthropic-ai/claude-agent-sdk";
import { Agent } from "beckon-sdk";

const agent = new Agent({ kind: "claude-agent-sdk" });

/** @type {import("@anthropic-ai/claude-agent-sdk").CanUseTool} */
async function canUseTool(tool, input, { signal }) {
  try {
    await agent.approve({ tool, input, command: tool === "Bash" ? input.command : undefined }, { signal });
    return { behavior: "allow", updatedInput: input };
  } catch (error) {
    // A no, a time-out and an outage all end here, and the model is told which it was.
    return { behavior: "deny", message: error.message };
  }
}

for await (const message of query({ prompt: process.argv[2], options: { canUseTool, permissionMode: "default" } })) {
  if (message.type === "result") console.log(message.result);
}
