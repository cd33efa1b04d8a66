import { type Mode, modeNames } from "../../modes/names";
import type { Entry } from "./log";

const requests: Record<string, string> = {
  permission: "a request",
  question: "a question",
  plan: "a plan",
  draft: "a draft",
};
const scopes: Record<string, string> = { session: " for the session", project: " for good in the project" };

const request = (e: Entry) => `${requests[e.subject ?? ""] ?? `a ${e.subject} request`} from ${e.agent}`;

const mode = (e: Entry) => modeNames[e.detail as Mode] ?? e.detail;

const byRule = (e: Entry) => (e.via === "rule" ? ` automatically (${e.detail})` : "");

const sentences: Record<string, (e: Entry) => string> = {
  "request.allow": (e) => `allowed ${request(e)}${scopes[e.detail ?? ""] ?? byRule(e)}`,
  "request.deny": (e) => `denied ${request(e)}${byRule(e)}`,
  "request.answer": (e) => `answered ${request(e)}`,
  "request.ask_again": (e) => `had ${e.agent} ask again`,
  "message.send": (e) => `sent a message to ${e.agent}`,
  "message.take_back": (e) => `took back a message to ${e.agent}`,
  "agent.stop": (e) => `stopped ${e.agent}`,
  "agent.rename": (e) => `renamed the agent ${e.agent} to ${e.detail}`,
  "agent.share": (e) => `shared ${e.agent} with ${e.detail || "nobody"}`,
  "agent.mode": (e) => `set the mode of ${e.agent} to ${mode(e)}`,
  "agent.allow": (e) => `set the allow list of ${e.agent} (${e.detail})`,
  "profile.save": (e) => `saved the profile ${e.subject} (${e.detail})`,
  "profile.delete": (e) => `deleted the profile ${e.subject}`,
  "project.allow": (e) => `set the allow list of ${e.project} (${e.detail})`,
  "project.guardrails": (e) => `set the guardrails of ${e.project} (${e.detail})`,
  "workspace.guardrails": (e) => `set the workspace's guardrails (${e.detail})`,
  "workspace.max_mode": (e) => `set the loosest mode to ${mode(e)}`,
  "member.default_mode": (e) => `set their new agents' mode to ${mode(e)}`,
  "member.invite": (e) => `invited ${e.subject} as ${e.detail}`,
  "member.join": (e) => `joined as ${e.detail}`,
  "member.role": (e) => `changed the role of ${e.subject} to ${e.detail}`,
  "member.remove": (e) =>
    (e.subject_id === e.member_id ? "left" : `removed ${e.subject}`) + (e.detail ? `: ${e.detail}` : ""),
  "key.create": (e) => `made the key “${e.subject}” (${e.detail})`,
  "key.revoke": (e) => `revoked the key “${e.subject}” (${e.detail})`,
  "chat_app.connect": (e) => `connected ${e.subject}, with content ${e.detail}`,
  "chat_app.content": (e) => `switched content ${e.detail} for ${e.subject}`,
  "chat_app.disconnect": (e) => `disconnected ${e.subject}`,
  "chat_app.link": (e) => `linked ${e.subject}${e.detail === "open_group" ? ", where anyone answers for them" : ""}`,
  "computer.rename": (e) => `renamed the computer ${e.subject} to ${e.detail}`,
  "computer.switch": (e) => `switched answers ${e.detail} for ${e.subject}`,
  "project.rename": (e) => `renamed the project ${e.project} to ${e.detail}`,
  "project.approvers": (e) => `set the approvers of ${e.project} to ${e.detail}`,
  "project.escalation": (e) =>
    `had ${e.project} pass requests on ${e.detail === "0" ? "to nobody" : `after ${e.detail} minutes`}`,
  "project.work_details": (e) => `switched Work details ${e.detail} for ${e.project}`,
  "workspace.create": (e) => `created the workspace ${e.detail}`,
  "workspace.rename": (e) => `renamed the workspace to ${e.detail}`,
  "workspace.agent_chats": (e) => `switched Agent chats ${e.detail}`,
  "workspace.lockdown": (e) => (e.detail === "on" ? "began a lockdown" : "lifted the lockdown"),
  "workspace.keeper": (e) =>
    `passed on the right to lock down: ${e.subject ?? "the longest-standing owner"} ${e.detail}`,
  "workspace.default_approvers": (e) => `set the default approvers to ${e.detail}`,
  "workspace.max_detail": (e) => `set the most detail sent to ${e.detail}`,
  "workspace.admission": (e) => `set who is admitted without an invitation to ${e.detail}`,
};

/** What the member did, to follow their name. An action that this app doesn't know yet is shown as it is logged. */
export const didWhat = (e: Entry) =>
  sentences[e.action]?.(e) ?? [e.action, e.agent, e.subject, e.detail].filter(Boolean).join(" · ");
