import { useState } from "preact/hooks";
import { api } from "../../../api/client";
import { CopyBox } from "../../../components/CopyBox";
import { apiPath } from "../../../store/session";
import { Choice, TextField } from "../parts/fields";
import { FormDialog } from "../parts/forms";
import { apps, type ChatApp, type Settings } from "./apps";

interface Props {
  app: ChatApp;
  onWebhook: (address: string) => void;
  onClose: () => void;
}

export function ConnectApp({ app, onWebhook, onClose }: Props) {
  // Unlike other forms this keeps no draft, which would leave tokens in the browser's storage.
  const [settings, setSettings] = useState<Settings>({ token: "", content: app.content });
  const set = (change: Partial<Settings>) => setSettings((before) => ({ ...before, ...change }));
  const { name, steps, fields } = apps[app.id];
  async function connect() {
    const { webhook } = await api.put<ChatApp>(apiPath(`/chat-apps/${app.id}`), settings);
    if (webhook) onWebhook(webhook);
  }
  return (
    <FormDialog title={`Connect ${name}`} verb="Connect" onSubmit={connect} onClose={onClose}>
      <p>{steps}</p>
      {app.manifest && (
        <details>
          <summary>App manifest</summary>
          <CopyBox text={app.manifest} label="manifest" />
        </details>
      )}
      {fields.map(({ name: field, ...rest }) => (
        <TextField
          {...rest}
          required
          key={field}
          value={settings[field] ?? ""}
          onChange={(text) => set({ [field]: text })}
        />
      ))}
      <Choice
        label={`What ${name} gets`}
        value={settings.content ? "content" : "link"}
        onChange={(chosen) => set({ content: chosen === "content" })}
        options={[
          { value: "link", label: "Only a link", about: "People answer in Beckon." },
          {
            value: "content",
            label: "The request itself",
            about: `Commands and questions go to ${name}, with secrets masked, and can be answered there.`,
          },
        ]}
      />
    </FormDialog>
  );
}
