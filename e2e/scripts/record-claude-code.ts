// Records what the pinned Claude Code gives its hooks, as the test data of Beckon's adapter: `make record-hooks`.
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Json } from "../harness/api.ts";
import type { Computer } from "../harness/computer.ts";
import { bash, expect, permissionPrompt, test, tool } from "../harness/index.ts";
import { checkout } from "../harness/programs.ts";

const testdata = join(checkout, "clients/cli/adapter/claudecode/testdata");

const events = `SessionStart SessionEnd UserPromptSubmit PreToolUse PermissionRequest PostToolUse PostToolUseFailure
  PostToolBatch Notification Stop StopFailure SubagentStart SubagentStop`.split(/\s+/);

test.beforeEach(async ({ computer }) => {
  // The rename keeps a half-written input from being read.
  const script = 'cat >"$HOME/$$" && mv "$HOME/$$" "$HOME/inputs/"';
  const record = [{ hooks: [{ type: "command", command: "sh", args: ["-c", script] }] }];
  const hooks = Object.fromEntries(events.map((event) => [event, record]));
  await computer.write("../.claude/settings.json", JSON.stringify({ hooks }));
  await mkdir(computer.path("../inputs"));
  await mkdir(testdata, { recursive: true });
});

/** Waits for an input of the event that `name` starts with and that contains `text`, and saves it with neutral paths. */
async function save(computer: Computer, name: string, text = "") {
  const event = name.split(".")[0].replaceAll("-", "");
  let input: string | undefined;
  const find = async () => {
    const files = await readdir(computer.path("../inputs"));
    const inputs = await Promise.all(files.map((file) => computer.read(`../inputs/${file}`)));
    input = inputs.find((i) => JSON.parse(i).hook_event_name.toLowerCase() === event && i.includes(text));
    return input;
  };
  await expect.poll(find, { message: name }).toBeDefined();
  const neutral: Json = JSON.parse(
    String(input)
      .replaceAll(computer.project.replace(/\W/g, "-"), "-home-dev-app")
      .replaceAll(computer.project, "/home/dev/app")
      .replaceAll(computer.home, "/home/dev")
      .replaceAll(computer.root, "/tmp"),
  );
  await writeFile(join(testdata, `${name}.json`), `${JSON.stringify(neutral, null, 2)}\n`);
}

test("commands and the session", async ({ claude, computer, model }) => {
  const [touch, init] = [bash("touch made.txt", "Create made.txt"), bash("git init -q lib", "Start a repository")];
  await claude.start([touch, bash("ls missing"), init, "I made the file.", { refuse: "The request was refused." }]);
  await claude.answer(permissionPrompt, "1");
  await model.resultOf(touch);
  await claude.answer("git init *", "Up", "Tab");
  await claude.submit("Use the main repository");
  await claude.terminal.shows("I made the file.");
  await claude.submit("Carry on");
  await claude.terminal.shows("The request was refused.");
  await claude.submit("/clear");
  await save(computer, "session-start.clear", '"source":"clear"');
  process.kill(claude.terminal.pid, "SIGTERM");

  await save(computer, "session-start", "startup");
  await save(computer, "user-prompt-submit", "Get to work");
  for (const event of ["pre-tool-use", "permission-request", "post-tool-use"]) {
    await save(computer, `${event}.bash`, "made.txt");
  }
  await save(computer, "post-tool-batch", "made.txt");
  await save(computer, "post-tool-use-failure.bash");
  await save(computer, "permission-request.bash-rule-suggestion", "git init");
  await save(computer, "post-tool-batch.denied", "git init");
  await save(computer, "stop", "I made the file.");
  await save(computer, "stop-failure");
  await save(computer, "session-end.clear", '"reason":"clear"');
  await save(computer, "session-end", '"reason":"other"');
});

test("files and fetches", async ({ claude, computer, model }) => {
  await computer.write("config.py", "DEBUG = True\n");
  const file_path = computer.path("config.py");
  const edit = tool("Edit", { file_path, old_string: "DEBUG = True", new_string: "DEBUG = False" });
  const write = tool("Write", { file_path: computer.path("notes.md"), content: "# Notes\n" });
  const fetch = tool("WebFetch", { url: "https://example.com/guide", prompt: "Summarise it" });
  await claude.start([tool("Read", { file_path }), edit, write, fetch]);
  for (const [name, call] of Object.entries({ edit, write })) {
    await claude.answer(permissionPrompt, "1");
    await model.resultOf(call);
    await save(computer, `permission-request.${name}`, `"${call.name}"`);
    await save(computer, `post-tool-use.${name}`, `"${call.name}"`);
  }
  await save(computer, "permission-request.web-fetch", "WebFetch");
  await save(computer, "notification.permission-prompt");
});

test("questions", async ({ claude, computer }) => {
  const options = (...labels: string[]) => labels.map((label) => ({ label, description: `Use ${label}` }));
  const questions = [
    { question: "Which database?", header: "Database", multiSelect: false, options: options("SQLite", "Postgres") },
    { question: "Which checks?", header: "Checks", multiSelect: true, options: options("Lint, strict", "Tests") },
  ];
  await claude.start([tool("AskUserQuestion", { questions })]);
  await claude.answer("Which database?", "1");
  for (const key of ["1", "2", "Right"]) await claude.answer("Which checks?", key);
  await claude.answer("Submit answers", "Enter");
  await save(computer, "permission-request.ask-user-question");
  await save(computer, "post-tool-use.ask-user-question");
});

test("a plan", async ({ claude, computer }) => {
  await claude.startPlanning("# Plan\n\n1. Add a login page.\n2. Test it.\n", [tool("ExitPlanMode", {})]);
  await claude.answer("Ready to code?", "2");
  await save(computer, "permission-request.exit-plan-mode");
  await save(computer, "post-tool-use.exit-plan-mode", "ExitPlanMode");
});

test("a subagent", async ({ claude, computer, model }) => {
  await claude.start([model.subagent(bash("touch sub.txt"), "The file is there."), "A helper is on it."]);
  await claude.answer(permissionPrompt, "1");
  await save(computer, "subagent-start");
  await save(computer, "pre-tool-use.subagent-bash", "sub.txt");
  await save(computer, "permission-request.subagent-bash");
  await save(computer, "stop.background-agent", "A helper is on it.");
  await save(computer, "subagent-stop", "The file is there.");
  await save(computer, "user-prompt-submit.subagent-finished", "task-notification");
});

test("tasks", async ({ claude, computer }) => {
  const create = tool("TaskCreate", { subject: "Write the page", description: "A form", activeForm: "Writing" });
  const env = { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" };
  await claude.start([create, tool("TaskUpdate", { taskId: "1", status: "in_progress" })], { env });
  await save(computer, "post-tool-use.task-create", "TaskCreate");
  await save(computer, "post-tool-use.task-update", "TaskUpdate");
});

test("todos", async ({ claude, computer }) => {
  const todos = [
    { content: "Write the page", status: "in_progress", activeForm: "Writing the page" },
    { content: "Test it", status: "pending", activeForm: "Testing it" },
  ];
  const env = { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1", CLAUDE_CODE_ENABLE_TASKS: "0" };
  await claude.start([tool("TodoWrite", { todos })], { env });
  await save(computer, "post-tool-use.todo-write");
});
