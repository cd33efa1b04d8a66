import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { expect } from "@playwright/test";
import type { Json } from "./api.ts";

export interface ToolCall {
  type: "tool_use";
  id: string;
  name: string;
  input: object;
}
type Block = ToolCall | { type: "text"; text: string };

/** One reply of the model: a final message, a tool call, several calls at once, or an API error. */
export type Step = string | ToolCall | ToolCall[] | { refuse: string };

export const tool = (name: string, input: object): ToolCall => ({
  type: "tool_use",
  id: `toolu_${randomBytes(12).toString("hex")}`,
  name,
  input,
});

export const bash = (command: string, description = "Run a command") => tool("Bash", { command, description });

const isError = (step?: Step): step is { refuse: string } => typeof step === "object" && "refuse" in step;

const textOf = (content: Json): string =>
  typeof content === "string"
    ? content
    : content.map((block: Json) => textOf(block.text ?? block.content ?? "")).join("\n");

/** A stand-in for Anthropic's Messages API that follows a script and records what it was sent. */
export class AnthropicModel {
  url = "";
  /** The bodies of the agent's own requests, oldest first. */
  readonly requests: Json[] = [];
  /** What it replies when its script has run out. */
  otherwise = (): Step => "Done.";
  readonly #steps: Step[] = [];
  readonly #subagents = new Map<string, Step[]>();
  readonly #results = new Map<string, { text: string; isError: boolean }>();
  // An agent that is stopped mid-request leaves half a body.
  readonly #http = createServer((request, response) => this.#serve(request, response).catch(() => response.destroy()));

  static async start() {
    const model = new AnthropicModel();
    await once(model.#http.listen(0, "127.0.0.1"), "listening");
    model.url = `http://127.0.0.1:${(model.#http.address() as AddressInfo).port}`;
    return model;
  }

  stop() {
    this.#http.close().closeAllConnections();
  }

  /** Adds to the replies that are still to come. */
  script(...steps: Step[]) {
    this.#steps.push(...steps);
  }

  /** The call that starts a subagent in the background, which follows a script of its own. */
  subagent(...steps: Step[]) {
    const prompt = `Carry out task ${this.#subagents.size + 1} of the helpers.`;
    this.#subagents.set(prompt, steps);
    return tool("Agent", {
      description: "Help out",
      prompt,
      subagent_type: "general-purpose",
    });
  }

  /** Waits until the model has been given that call's result. */
  async resultOf(call: ToolCall) {
    const message = `the model gets the result of ${call.name}`;
    await expect.poll(() => this.#results.has(call.id), { message, intervals: [50] }).toBe(true);
    return this.#results.get(call.id) as { text: string; isError: boolean };
  }

  /** Everything but its own words in the newest conversation that the model was sent. */
  heard = (): string =>
    textOf((this.requests.at(-1)?.messages ?? []).filter((message: Json) => message.role !== "assistant"));

  async hears(text: string) {
    await expect.poll(this.heard, { intervals: [50] }).toContain(text);
  }

  async #serve(request: IncomingMessage, response: ServerResponse) {
    if (request.url?.split("?")[0] !== "/v1/messages") return void response.writeHead(404).end();
    const body: Json = await json(request);
    const step = this.#next(body);
    if (isError(step)) {
      const error = { type: "error", error: { type: "invalid_request_error", message: step.refuse } };
      return void response.writeHead(400, { "content-type": "application/json" }).end(JSON.stringify(error));
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events(body.model, typeof step === "string" ? [{ type: "text", text: step }] : [step].flat())) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  }

  #next(body: Json): Step {
    // Requests with no tools are side jobs, such as naming the session.
    if (!body.tools?.length) return "Done.";
    for (const block of body.messages.flatMap((message: Json) => message.content)) {
      if (block.type !== "tool_result") continue;
      this.#results.set(block.tool_use_id, { text: textOf(block.content ?? ""), isError: block.is_error === true });
    }
    const opening = textOf(body.messages.slice(0, 1));
    const subagent = [...this.#subagents].find(([prompt]) => opening.includes(prompt))?.[1];
    if (!subagent) this.requests.push(body);
    const steps = subagent ?? this.#steps;
    // An error is never spent, since the agent tries again.
    return (isError(steps[0]) ? steps[0] : steps.shift()) ?? this.otherwise();
  }
}

function* events(model: string, blocks: Block[]) {
  const usage = { input_tokens: 10, output_tokens: 10 };
  const id = `msg_${randomBytes(12).toString("hex")}`;
  yield { type: "message_start", message: { id, type: "message", role: "assistant", model, content: [], usage } };
  for (const [index, block] of blocks.entries()) {
    const [empty, delta] =
      block.type === "text"
        ? [{ text: "" }, { type: "text_delta", text: block.text }]
        : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }];
    yield { type: "content_block_start", index, content_block: { ...block, ...empty } };
    yield { type: "content_block_delta", index, delta };
    yield { type: "content_block_stop", index };
  }
  const stop_reason = blocks[0]?.type === "text" ? "end_turn" : "tool_use";
  yield { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage };
  yield { type: "message_stop" };
}
