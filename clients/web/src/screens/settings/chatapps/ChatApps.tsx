import { useState } from "preact/hooks";
import { api } from "../../../api/client";
import { useAction } from "../../../api/hooks";
import { Button } from "../../../components/Button";
import { CopyBox } from "../../../components/CopyBox";
import { Icon } from "../../../components/Icon";
import { Refusal } from "../../../components/Refusal";
import { Switch } from "../../../components/Switch";
import { apiPath } from "../../../store/session";
import { FormDialog } from "../parts/forms";
import { Loaded, useList } from "../parts/loading";
import { Page, Section } from "../parts/Page";
import { isOwner } from "../parts/place";
import { Row, Rows } from "../parts/Rows";
import { ShownOnce } from "../parts/ShownOnce";
import { apps, type ChatApp, linkKinds } from "./apps";
import { ConnectApp } from "./ConnectApp";
import { LinkChat } from "./LinkChat";

export function ChatApps() {
  const list = useList<ChatApp>("/chat-apps");
  const [webhook, setWebhook] = useState<string>();
  return (
    <Page title="Chat apps" about="Hear of requests in Slack, Telegram or Signal, and answer them there.">
      {webhook && (
        <ShownOnce
          title="Give the bridge this address now"
          about="Set it as RECEIVE_WEBHOOK_URL, and restart the bridge. It holds a secret, and won't be shown again."
          onDone={() => setWebhook(undefined)}
        >
          <CopyBox text={webhook} label="webhook address" />
        </ShownOnce>
      )}
      <Loaded load={list}>
        {(all) => all.map((app) => <App key={app.id} app={app} reload={list.reload} onWebhook={setWebhook} />)}
      </Loaded>
    </Page>
  );
}

function status({ connected, name, content }: ChatApp) {
  if (!connected) return isOwner() ? "Not connected." : "Not connected. An owner can connect it.";
  return `Connected as ${name}. ${content ? "Requests are shown and answered there." : "It gets only a link to each request."}`;
}

function App({ app, reload, onWebhook }: { app: ChatApp; reload: () => void; onWebhook: (address: string) => void }) {
  const [dialog, show] = useState<"connect" | "link" | "disconnect">();
  const action = useAction();
  const { name } = apps[app.id];
  const path = apiPath(`/chat-apps/${app.id}`);
  const change = (write: () => Promise<unknown>) => action.run(() => write().then(reload));
  function close() {
    show(undefined);
    reload();
  }
  const control = app.connected ? (
    <Button kind="primary" icon="plus" aria-label={`Link a chat in ${name}`} onClick={() => show("link")}>
      Link a chat
    </Button>
  ) : (
    isOwner() && (
      <Button aria-label={`Connect ${name}`} onClick={() => show("connect")}>
        Connect
      </Button>
    )
  );
  return (
    <Section title={name} about={status(app)} control={control}>
      {app.links && (
        <Rows label={`Your links in ${name}`} items={app.links} words={({ label }) => label}>
          {({ id, label, kind }) => (
            <Row badge={<Icon name="person" />} name={label} facts={[linkKinds[kind].label]}>
              <Button
                aria-label={`Unlink ${label}`}
                onClick={() => change(() => api.delete(apiPath(`/notifications/channels/${id}`)))}
              >
                Unlink
              </Button>
            </Row>
          )}
        </Rows>
      )}
      {app.connected && isOwner() && (
        <div class="row">
          <Switch
            label="Send content"
            checked={app.content}
            onChange={(content) => change(() => api.patch(path, { content }))}
          />
          <span class="grow" />
          <Button onClick={() => show("connect")}>Replace tokens</Button>
          <Button kind="danger" onClick={() => show("disconnect")}>
            Disconnect
          </Button>
        </div>
      )}
      <Refusal problem={action.problem} />
      {dialog === "connect" && <ConnectApp app={app} onWebhook={onWebhook} onClose={close} />}
      {dialog === "link" && <LinkChat app={app} reload={reload} onClose={close} />}
      {dialog === "disconnect" && (
        <FormDialog
          danger
          title={`Disconnect ${name}?`}
          verb="Disconnect"
          onSubmit={() => api.delete(path)}
          onClose={close}
        >
          <p>Beckon forgets its tokens, and everyone's links in {name} end at once.</p>
        </FormDialog>
      )}
    </Section>
  );
}
