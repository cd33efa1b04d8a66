import type { Page } from "@playwright/test";
import {
  agentLinks,
  button,
  chat,
  expect,
  expectAccessible,
  stopClock,
  test,
  type Workspace,
} from "../../harness/index.ts";
import { agreeToDownload, dictate, fileMicrophone, sound, speech } from "../../harness/microphone.ts";

test.use(fileMicrophone);
test.describe.configure({ mode: "default" });

const box = (page: Page) => page.getByRole("textbox", { name: "Message" });
const transcribing = { timeout: 120_000 };

async function openAgent(page: Page, workspace: Workspace) {
  const agent = await workspace.startAgent();
  await page.goto(agent.path);
  await expect(box(page)).toBeVisible();
  return agent;
}

test("speech becomes a message, with no request but to Beckon and none for the model twice @slow", async ({
  page,
  workspace,
  server,
}) => {
  test.slow();
  const requests: string[] = [];
  page.context().on("request", (request) => requests.push(request.url()));
  const downloads = () => requests.filter((url) => url.includes("/downloads/voice/"));
  const agent = await openAgent(page, workspace);
  // As in the installed app, where the service worker must leave the model's cache and its threads alone.
  await page.evaluate(() => navigator.serviceWorker.register("/sw.js").then(() => navigator.serviceWorker.ready));
  await button(page, "Hold to dictate").click();
  await expectAccessible(page);
  expect(downloads()).toEqual([]);
  await button(page, /^Download the model/).click();

  await dictate(page, speech("Please run the tests again."));
  await expect(page.getByText(/^Sending “/)).toBeVisible(transcribing);
  await expect(chat(page)).toContainText("Waiting");
  // The synthesiser slurs its short words.
  expect(await agent.takeMessages()).toMatchObject([{ text: expect.stringMatching(/^please run .* again/i) }]);
  expect(downloads().length).toBeGreaterThan(3);

  const before = downloads().length;
  await page.reload();
  await expect(box(page)).toBeVisible();
  expect(await page.evaluate(() => crossOriginIsolated && !!navigator.serviceWorker.controller)).toBe(true);
  // With the page's clock stopped, the three seconds last until a button is pressed.
  await page.clock.install();
  for (const name of ["Undo", "Edit"]) {
    await page.clock.resume();
    await dictate(page, speech("Please open the window."));
    // The page lets go of the microphone on its next frame, which a stopped clock would never give it.
    await expect(page.getByText("Listening…")).toBeHidden();
    await stopClock(page);
    await button(page, name).click(transcribing);
    await page.clock.runFor(5000);
    await expect(box(page)).toHaveValue(name === "Edit" ? /please open .* window/i : "");
  }
  expect((await workspace.api.items(`/agents/${agent.id}/chat`)).length).toBe(1);
  expect(downloads().length).toBe(before);
  expect(requests.filter((url) => !url.startsWith(server.url))).toEqual([]);
});

test("silence and noise send nothing, and a very long hold stops by itself @slow", async ({ page, workspace }) => {
  const agent = await openAgent(page, workspace);
  await agreeToDownload(page);
  let seed = 1;
  function noise() {
    seed = (seed * 16_807) % 2_147_483_647;
    return seed / 2_147_483_647 - 0.5;
  }
  for (const other of [() => 0, noise, (t: number) => (t % 0.4 < 0.15 ? noise() : 0)]) {
    await dictate(page, sound(other));
    await expect(page.getByText(/No speech was heard|^Sending “/)).toContainText("No speech", transcribing);
  }

  await box(page).fill("Typed first.");
  await page.clock.install();
  const seconds = speech("Please open the window.");
  await button(page, "Hold to dictate").hover();
  await page.mouse.down();
  await expect(page.getByText("Listening…")).toBeVisible();
  await page.waitForTimeout(seconds * 1000 + 700);
  await page.clock.fastForward(120_000);
  await expect(page.getByText("Dictation stops after 2 minutes")).toBeVisible(transcribing);
  await expect(box(page)).toHaveValue(/^Typed first\. please open .* window/i);
  expect(await workspace.api.items(`/agents/${agent.id}/chat`)).toEqual([]);
});

test("an interrupted download and a refused microphone each say so, and typed text is kept @slow", async ({
  page,
  workspace,
}) => {
  await openAgent(page, workspace);
  await box(page).fill("Half a thought");
  await page.context().route("**/downloads/voice/*", (route) => route.abort("connectionreset"), { times: 1 });
  await agreeToDownload(page);
  await expect(page.getByText("download was interrupted")).toBeVisible();

  await page.context().clearPermissions();
  await page.context().grantPermissions([]);
  const resumed = page
    .context()
    .waitForEvent("requestfinished", (request) => request.url().includes("/downloads/voice/"));
  await button(page, "Hold to dictate").hover();
  await page.mouse.down();
  await expect(page.getByText("wasn't allowed to use the microphone")).toBeVisible();
  await resumed;
  await expect(box(page)).toHaveValue("Half a thought");
});

/** Stands in for Whisper, and returns a function that has it finish the oldest clip with these words. */
async function slowWhisper(page: Page) {
  const deployed = { worker: "/first.js" };
  const runtime = { loader: "", wasm: { sha256: "", bytes: 1e6 } };
  await page.route("**/voice.json", (route) =>
    route.fulfill({ json: { ...deployed, files: {}, runtimes: { wasm: runtime, webgpu: runtime } } }),
  );
  const body = `const words = new BroadcastChannel("words");
    onmessage = ({ data }) => {
      if (data.type === "load") return postMessage({ type: "done", text: "" });
      words.onmessage = ({ data: text }) => postMessage({ type: "done", text });
      self.hearing = true;
    };`;
  const headers = { "Content-Type": "text/javascript", "Cross-Origin-Embedder-Policy": "require-corp" };
  await page.route(/\/(first|second)\.js$/, (route) =>
    route.fulfill(route.request().url().endsWith(deployed.worker) ? { headers, body } : { status: 404 }),
  );
  async function finish(words: string) {
    await expect.poll(() => page.workers().at(-1)?.evaluate("self.hearing")).toBe(true);
    await page.evaluate((words) => new BroadcastChannel("words").postMessage(words), words);
  }
  return { deployed, finish };
}

/** The sound starts when the microphone opens and the recording some time later, so the talk goes on throughout. */
async function dictateAnything(page: Page) {
  speech("Hello. ".repeat(40));
  await dictate(page, 1.5);
}

test("words that come after leaving the chat and returning join what was typed since", async ({ page, workspace }) => {
  const whisper = await slowWhisper(page);
  const other = await workspace.startAgent();
  const agent = await openAgent(page, workspace);
  await agreeToDownload(page);
  await dictateAnything(page);
  for (const { name } of [other, agent]) {
    await agentLinks(page).getByText(name, { exact: true }).click();
    await expect(box(page)).toHaveAttribute("placeholder", `Message ${name}`);
  }
  await box(page).fill("Typed since.");
  await whisper.finish("Spoken before.");
  await expect(box(page)).toHaveValue("Typed since. Spoken before.");
  await page.reload();
  await expect(box(page)).toHaveValue("Typed since. Spoken before.");
});

test("the menu's microphone and its not sending are remembered, and a deploy strands no open tab", async ({
  page,
  workspace,
}) => {
  const whisper = await slowWhisper(page);
  await openAgent(page, workspace);
  await agreeToDownload(page);
  await button(page, "Voice").click();
  await page.getByRole("switch", { name: "Send on release" }).click();
  const microphone = page.getByRole("combobox", { name: "Microphone" });
  await microphone.selectOption({ label: "Fake Audio Input 2" });

  await page.reload();
  await page.evaluate(() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      const stream = await open(wanted);
      Object.assign(window, { opened: stream.getTracks()[0] });
      return stream;
    };
  });
  await button(page, "Voice").click();
  await expect(microphone).toBeVisible();
  await page.keyboard.press("Escape");
  whisper.deployed.worker = "/second.js";
  await dictateAnything(page);
  await whisper.finish("Into the box.");
  await expect(box(page)).toHaveValue("Into the box.");
  expect(await page.evaluate("[opened.label, opened.readyState]")).toEqual(["Fake Audio Input 2", "ended"]);
});

test("only the worker's policy admits WebAssembly @slow", async ({ owner, server }) => {
  const policy = async (path: string) => (await owner.http.get(server.url + path)).headers()["content-security-policy"];
  const { worker } = await (await owner.http.get(`${server.url}/voice.json`)).json();
  expect(await policy("/")).not.toContain("unsafe");
  expect(await policy(worker)).toMatch(
    /^default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src( \S+\/voice\/){2}$/,
  );
});

test("without the model, the menu says so and points to the system's dictation", async ({ page, workspace }) => {
  await page.route("**/voice.json", (route) => route.fulfill({ status: 404 }));
  await openAgent(page, workspace);
  await button(page, "Hold to dictate").click();
  await expect(page.getByRole("dialog")).toContainText(/without the speech model.*system's own dictation/);
  await expectAccessible(page);
});

test("replies are read aloud by an on-device voice, each agent's always the same", async ({ page, workspace }) => {
  // This browser has no voices, so the system's speech is a stand-in.
  await page.addInitScript(() => {
    const voices = ["Far", "Ann", "Bob"].map((name) => ({ name, lang: "en-US", localService: name !== "Far" }));
    const spoken: object[] = [];
    Object.assign(window, {
      spoken,
      SpeechSynthesisUtterance: function (this: { text: string }, text: string) {
        this.text = text;
      },
    });
    function getVoices() {
      Object.assign(window, { askedForVoices: true });
      return voices;
    }
    Object.assign(speechSynthesis, { getVoices, speak: (utterance: object) => spoken.push(utterance) });
  });
  const spoken = () => page.evaluate(() => (window as never as { spoken: { text: string; voice: object }[] }).spoken);
  const elsewhere = await workspace.startAgent({ project: { key: "other", name: "other" } });
  const agent = await openAgent(page, workspace);
  await button(page, "Voice").click();
  await page.getByRole("switch", { name: "Read this project's replies aloud" }).click();
  await elsewhere.reply("Not this project.");
  await agent.reply("**Done.** See [the log](https://example.com).");
  await expect
    .poll(spoken)
    .toMatchObject([{ text: `${agent.name}: Done. See the log.`, voice: { localService: true } }]);
  const [first] = await spoken();

  await page.reload();
  await expect(page.getByText("Done.")).toBeVisible();
  // The page asks as it starts to follow replies, and reads none that came before.
  await page.waitForFunction(() => "askedForVoices" in window);
  await agent.reply("Again.");
  await expect.poll(spoken).toEqual([{ ...first, text: `${agent.name}: Again.` }]);
});
