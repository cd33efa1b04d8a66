import "./shield.css";
import { useState } from "preact/hooks";
import type { Agent } from "../../api/types";
import { Icon } from "../../components/Icon";
import { lazy } from "../../router/lazy";
import { isLooserByItself, modeNames } from "./names";

const ModeDialog = lazy(() => import("./ModeDialog"));

/** The agent's mode. It opens the ways to change it. */
export function Shield({ agent }: { agent: Agent }) {
  const [open, setOpen] = useState(false);
  if (!agent.mode || agent.state === "ended" || agent.kind === "script") return null;
  const looser = isLooserByItself(agent);
  const words = looser ? `Terminal: ${agent.own_mode}` : modeNames[agent.mode];
  return (
    <>
      <button
        type="button"
        class="button quiet shield"
        data-mode={looser ? agent.own_mode : agent.mode}
        aria-label={`Mode: ${words}`}
        onClick={() => ModeDialog.load().then(() => setOpen(true))}
      >
        <Icon name="shield" />
        <span>{words}</span>
      </button>
      {open && <ModeDialog agent={agent} onClose={() => setOpen(false)} />}
    </>
  );
}
