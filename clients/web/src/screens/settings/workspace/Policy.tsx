import type { Schemas } from "../../../api/types";
import { GuardrailsForm } from "../../modes/Guardrails";
import { optionsOf } from "../parts/fields";
import { Section } from "../parts/Page";
import { changeWorkspace, isOwner } from "../parts/place";
import { ChoiceSetting } from "../parts/settings";

const details = {
  full: { label: "Up to full detail", about: "A computer may choose to send whole commands, diffs and arguments." },
  summary: {
    label: "Summaries only",
    about: "The tool's name and up to 300 characters. File changes then can't be approved from Beckon.",
  },
};

const modes = {
  bypass: { label: "Any mode", about: "Members may put their agents in Bypass all." },
  edits: { label: "Up to Auto-accept edits", about: "No mode runs a command." },
  ask: { label: "Only modes that ask", about: "No mode answers anything. Allow lists still do." },
};

/** The caps and guardrails that hold for every member and project. */
export function Policy({ here }: { here: Schemas["Workspace"] }) {
  return (
    <>
      <ChoiceSetting
        id="max-detail"
        title="Detail sent"
        about="The most that any computer sends about a request, whatever its own setting."
        options={optionsOf(details)}
        value={here.max_detail}
        mayChange={isOwner()}
        onSave={(max_detail) => changeWorkspace({ max_detail })}
      />
      <ChoiceSetting
        id="max-mode"
        title="Loosest mode"
        about="The most that Beckon lets an agent do unasked. It doesn't change what an agent's own settings allow."
        options={optionsOf(modes)}
        value={here.max_mode}
        mayChange={isOwner()}
        onSave={(max_mode) => changeWorkspace({ max_mode })}
      />
      <Section
        title="Guardrails"
        about="What must stop for a person in every project and mode. They catch mistakes, and are no sandbox."
      >
        <GuardrailsForm
          id={here.id}
          guardrails={here.guardrails}
          readOnly={!isOwner()}
          onSave={(guardrails) => changeWorkspace({ guardrails })}
        />
      </Section>
    </>
  );
}
