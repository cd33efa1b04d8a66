import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { expect } from "@playwright/test";
import type { Json } from "./api.ts";

type Call = { type: string; name: string; call_id: string; arguments?: string; input?: string; namespace?: string };

/** One reply of the model: a final message, a tool call, or an API error. */
export type Step = string | Call | { refuse: string };

export const call = (name: string, input: object, namespace?: string): Call => ({
  type: "function_call",
  name,
  namespace,
  call_id: randomUUID(),
  arguments: JSON.stringify(input),
});

/** A command that asks to leave the sandbox, and so needs permission. */
export const shell = (cmd: string, more: object = {}) =>
  call("exec_command", { cmd, sandbox_permissions: "require_escalated", justification: "It must write.", ...more });

export const patch = (...lines: string[]): Call => ({
  type: "custom_tool_call",
  name: "apply_patch",
  call_id: randomUUID(),
  input: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n"),
});

/** Makes calls from a script, as newer models do. */
export const scripted = (input: string): Call => ({
  type: "custom_tool_call",
  name: "exec",
  call_id: randomUUID(),
  input,
});

const textOf = (item: Json): string =>
  [item.output ?? item.content ?? []]
    .flat()
    .map((part: Json) => part.text ?? part)
    .join("\n");

/** A stand-in for OpenAI's Responses API that follows a script and records what it was sent. */
export class OpenAIModel {
  url = "";
  #input: Json[] = [];
  readonly #steps: Step[] = [];
  readonly #subagents = new Map<string, Step[]>();
  readonly #http = createServer((request, response) => this.#serve(request, response).catch(() => response.destroy()));

  async start() {
    await once(this.#http.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#http.address() as AddressInfo).port}/v1`;
  }

  stop = () => this.#http.close().closeAllConnections();

  /** Adds to the replies that are still to come. */
  script = (...steps: Step[]) => this.#steps.push(...steps);

  /** The call that starts a subagent, which follows a script of its own. */
  subagent(...steps: Step[]) {
    const message = `Carry out task ${randomUUID()}.`;
    this.#subagents.set(message, steps);
    return call("spawn_agent", { message }, "multi_agent_v1");
  }

  /** Everything but its own words in the newest conversation that the model was sent. */
  heard = () => this.#input.map((item) => (item.role === "assistant" ? "" : textOf(item))).join("\n");

  async hears(text: string) {
    await expect.poll(() => this.heard().includes(text), { message: `the model hears ${text}` }).toBe(true);
  }

  async #serve(request: IncomingMessage, response: ServerResponse) {
    if (request.url !== "/v1/responses") return void response.writeHead(404).end();
    const step = this.#next(await json(request));
    if (typeof step === "object" && "refuse" in step) return void response.writeHead(400).end(step.refuse);
    const content = [{ type: "output_text", text: step }];
    const item = typeof step === "string" ? { type: "message", role: "assistant", content } : step;
    response.writeHead(200, { "content-type": "text/event-stream" });
    const events = { "output_item.done": { item }, completed: { response: { id: randomUUID() } } };
    for (const [name, event] of Object.entries(events)) {
      response.write(`data: ${JSON.stringify({ type: `response.${name}`, ...event })}\n\n`);
    }
    response.end();
  }

  #next(body: Json): Step {
    // Requests for structured output are side jobs, such as naming the session.
    if (body.text?.format) return "{}";
    const subagent = body.input.map((item: Json) => this.#subagents.get(textOf(item))).find(Boolean);
    if (!subagent) this.#input = body.input;
    return (subagent ?? this.#steps).shift() ?? "Done.";
  }
}
