import { bash, chat, expect, openChat, sendMessage, test } from "../../harness/index.ts";
import { filesWith } from "../../harness/traces.ts";

test.use({ ownServer: true });

const secret = "swordfish-tangerine";

test("no content is in the emulator's data or any log, open or closed", async ({
  claude,
  computer,
  page,
  server,
  workspace,
}) => {
  await computer.connect(workspace);
  await claude.start([bash(`touch ${secret}`, `Make ${secret}`), `I left ${secret} alone.`]);
  const request = await workspace.onlyRequest({ summary: `touch ${secret}` });

  const expectNothingKept = async () => {
    // The emulator writes its data as it stops. Finding the request's id shows that the search sees into it.
    await server.stop();
    expect(await filesWith(request.id, server.data)).toContainEqual(expect.stringContaining("dynamodb"));
    expect(await filesWith(secret, server.data)).toEqual([]);
    expect(server.output).not.toContain(secret);
  };
  await expectNothingKept();
  await server.start();

  await workspace.api.post(`/requests/${request.id}/answer`, { decision: "deny", feedback: `Not ${secret}` });
  await openChat(page, workspace);
  await expect(chat(page)).toContainText(`I left ${secret} alone.`);
  await sendMessage(page, `Forget ${secret}`);
  await claude.model.hears(`Forget ${secret}`);
  await claude.submit("/exit");
  await expect.poll(() => computer.beckonProcesses()).toEqual([]);

  await expectNothingKept();
  expect(await filesWith(secret, computer.path("../.beckon"))).toEqual([]);
});
