import { api } from "../../../api/client";
import { Notice } from "../../../components/Notice";
import { apiPath, refreshMe, workspace } from "../../../store/session";
import { modeOptions } from "../../modes/options";
import { Page } from "../parts/Page";
import { ChoiceSetting } from "../parts/settings";
import { Profiles } from "./Profiles";

export function Modes() {
  const here = workspace.value;
  if (!here) return null;
  return (
    <Page title="Your modes" about="What your own agents may do without asking. Guardrails hold in every mode.">
      {here.role === "viewer" ? (
        <Notice icon="lock">Viewers don't answer agents, so they have no modes. An owner can change your role.</Notice>
      ) : (
        <>
          <ChoiceSetting
            id="default-mode"
            title="New agents start in"
            about="An agent's shield changes it for that agent alone."
            options={modeOptions()}
            value={here.default_mode}
            mayChange
            onSave={(mode) => api.put(apiPath("/defaults"), { mode }).then(refreshMe)}
          />
          <Profiles />
        </>
      )}
    </Page>
  );
}
