import type { ComponentType } from "preact";
import type { IconName } from "../../components/Icon";
import { Audit } from "./audit/Audit";
import { ChatApps } from "./chatapps/ChatApps";
import { Computers } from "./computers/Computers";
import { Insights } from "./insights/Insights";
import { Keys } from "./keys/Keys";
import { Members } from "./members/Members";
import { Modes } from "./modes/Modes";
import { Notifications } from "./notifications/Notifications";
import { Projects } from "./projects/Projects";
import { Workspace } from "./workspace/Workspace";

interface SettingsPage {
  path: string;
  title: string;
  icon: IconName;
  /** `id` is the part of the address after `path`. */
  View: ComponentType<{ id?: string }>;
  ownersOnly?: boolean;
}

/** The settings pages, in the order of their links. */
export const pages: SettingsPage[] = [
  { path: "workspace", title: "Workspace", icon: "settings", View: Workspace },
  { path: "members", title: "Members", icon: "person", View: Members },
  { path: "projects", title: "Projects", icon: "folder", View: Projects },
  { path: "modes", title: "Your modes", icon: "shield", View: Modes },
  { path: "notifications", title: "Notifications", icon: "inbox", View: Notifications },
  { path: "chat-apps", title: "Chat apps", icon: "send", View: ChatApps },
  { path: "computers", title: "Computers", icon: "computer", View: Computers },
  { path: "keys", title: "Keys", icon: "key", View: Keys },
  { path: "audit", title: "Audit log", icon: "list", View: Audit, ownersOnly: true },
  { path: "insights", title: "Insights", icon: "chart", View: Insights, ownersOnly: true },
];
