import { Icon, type IconName } from "../../components/Icon";
import { type Status, statusNames } from "../../store/filter";

const icons: Record<Status, IconName> = {
  permission: "waiting",
  question: "question",
  plan: "waiting",
  draft: "waiting",
  guardrail: "shield",
  port: "waiting",
  secret: "lock",
  needs_you: "waiting",
  working: "working",
  idle: "circle",
  error: "alert",
  offline: "offline",
  ended: "done",
};

export function StatusIcon({ status }: { status: Status }) {
  return (
    <span class="status-icon" data-status={status}>
      <Icon name={icons[status]} />
    </span>
  );
}

export function StatusWords({ status }: { status: Status }) {
  return <span class="status-words">{statusNames[status]}</span>;
}
