import "../settings/settings.css";
import "./modes.css";
import { useAction } from "../../api/hooks";
import type { Agent } from "../../api/types";
import { Dialog } from "../../components/Dialog";
import { Icon } from "../../components/Icon";
import { Notice } from "../../components/Notice";
import { Refusal } from "../../components/Refusal";
import { changeAgent } from "../../store/agents";
import { appPath } from "../../store/session";
import { isMe } from "../settings/parts/place";
import { AllowListForm } from "./AllowList";
import { isEnforced, modeAbility } from "./names";
import { loosens, modeOptions } from "./options";

const ownModes: Record<string, string> = {
  edits: "accepts edits by itself",
  auto: "decides by itself what to ask about",
  bypass: "bypasses permissions",
};

export default function ModeDialog({ agent, onClose }: { agent: Agent; onClose: () => void }) {
  const action = useAction();
  const { mode = "agent", refusal } = agent;
  const runs = isMe(agent.runner_id);
  const ability = modeAbility(agent);
  const ownMode = ownModes[agent.own_mode ?? ""];
  return (
    <Dialog title={`${agent.name}'s mode`} onClose={onClose}>
      {ownMode && (
        <Notice icon="alert">
          <p>
            In its terminal, {agent.name} {ownMode}.{" "}
            {isEnforced(agent)
              ? "Beckon adds the prompts that this mode calls for."
              : "What it runs there shows no card here."}
          </p>
        </Notice>
      )}
      {ability === "mode_answers" && (
        <Notice>
          Beckon can answer {agent.name}'s prompts, but can't add any. What its own settings allow runs in every mode.
        </Notice>
      )}
      {agent.void && (
        <Notice icon="alert">These rules answer nothing, as their runner's role has changed. Set them again.</Notice>
      )}
      {ability ? (
        <>
          {/* Buttons, since arrow keys would walk radio buttons through looser modes. */}
          <div class="modes">
            {modeOptions().map(({ value, label, about }) => (
              <button
                key={value}
                type="button"
                data-mode={value}
                aria-pressed={value === mode}
                disabled={!!refusal || (!runs && loosens(mode, value))}
                onClick={() => action.run(() => changeAgent(agent.id, { mode: value }))}
              >
                <Icon name="shield" />
                <span class="grow small">
                  <b>{label}</b> {about}
                </span>
                {value === mode && (
                  <span>
                    <Icon name="check" />
                  </span>
                )}
              </button>
            ))}
          </div>
          <p class="muted small">
            A change applies{" "}
            {ability === "modes_on_restart" ? `when ${agent.name} is next started` : "from the next tool call"}.{" "}
            {runs ? (
              <a href={appPath("/settings/modes")}>Choose the mode that your new agents start in.</a>
            ) : (
              `Only ${agent.runner} can loosen it.`
            )}
          </p>
        </>
      ) : (
        <Notice>This kind of agent follows its own settings: Beckon can't give it a mode or an allow list.</Notice>
      )}
      <Refusal problem={action.problem ?? refusal} />
      {ability && !refusal && (
        <details open={!!agent.allow}>
          <summary>Allow list for this session</summary>
          <AllowListForm id={agent.id} list={agent.allow} onSave={(allow) => changeAgent(agent.id, { allow })} />
        </details>
      )}
    </Dialog>
  );
}
