import type { Schemas } from "../../../api/types";

export type ChatApp = Schemas["ChatApp"];
export type LinkKind = Schemas["ChatLink"]["kind"];
export type Settings = Schemas["ChatAppSettings"];

interface About {
  name: string;
  /** What an owner does before connecting. */
  steps: string;
  fields: { name: Exclude<keyof Settings, "content">; label: string; placeholder?: string; type?: "password" }[];
  groups: boolean;
}

export const apps: Record<ChatApp["id"], About> = {
  slack: {
    name: "Slack",
    steps: "At api.slack.com/apps, create an app from this manifest, and install it to your Slack workspace.",
    fields: [
      { name: "token", label: "Bot User OAuth Token", placeholder: "xoxb-…", type: "password" },
      { name: "signing_secret", label: "Signing Secret", type: "password" },
    ],
    groups: false,
  },
  telegram: {
    name: "Telegram",
    steps: "Send /newbot to @BotFather in Telegram. Use the new bot for this workspace alone.",
    fields: [{ name: "token", label: "Bot token", placeholder: "123456:ABC…", type: "password" }],
    groups: true,
  },
  signal: {
    name: "Signal",
    steps: "Run signal-cli-rest-api in json-rpc mode, behind a public https proxy that asks for a bearer token.",
    fields: [
      { name: "address", label: "Bridge address", placeholder: "https://signal.example.com" },
      { name: "token", label: "Bearer token", type: "password" },
      { name: "number", label: "The bridge's number", placeholder: "+15550100123" },
    ],
    groups: true,
  },
};

export const linkKinds: Record<LinkKind, { label: string; about: string }> = {
  account: { label: "Your account", about: "Requests come as direct messages." },
  group: { label: "A group", about: "Everyone in it reads what you are sent. Only you answer." },
  open_group: {
    label: "A group that answers for you",
    about: "Anyone in it can allow a command in your name. The audit log names you both.",
  },
};
