import { api } from "../../../api/client";
import { useLoad } from "../../../api/hooks";
import type { Schemas } from "../../../api/types";
import { Notice } from "../../../components/Notice";
import { apiPath } from "../../../store/session";
import { useUnsaved } from "../parts/drafts";
import { Select } from "../parts/fields";
import { SaveForm } from "../parts/forms";
import { Loaded } from "../parts/loading";
import { Page, Section } from "../parts/Page";
import { SwitchSetting } from "../parts/settings";
import { Channels } from "./Channels";

type Choices = Schemas["NotificationChoices"];

export function Notifications() {
  const load = useLoad(() => api.get<Schemas["Notifications"]>(apiPath("/notifications")), []);
  return (
    <Page title="Notifications" about="How you hear of an agent when you are away from the app. These are yours alone.">
      <Loaded load={load}>
        {(settings) => {
          const choices = {
            ...settings.choices,
            zone: settings.choices.zone || new Intl.DateTimeFormat().resolvedOptions().timeZone,
          };
          async function save(change: Partial<Choices>) {
            const saved = await api.put<Choices>(apiPath("/notifications"), { ...choices, ...change });
            load.set({ ...settings, choices: saved });
          }
          return (
            <>
              <Channels settings={settings} onChange={load.reload} />
              <SwitchSetting
                title="Everyone's agents"
                about="Hear of every request that you may answer. When off, you hear of your own agents', and of those that a project passes on."
                on={choices.all}
                mayChange
                onChange={(all) => save({ all })}
              />
              <Times settings={settings} choices={choices} onSave={save} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

const hours = Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, "0")}:00`);

/** The usual values, with the saved one even if it isn't among them. */
const options = (usual: string[], saved?: string) =>
  [...new Set(saved ? [...usual, saved] : usual)].sort().map((value) => ({ value, label: value || "Off" }));

interface TimesProps {
  settings: Schemas["Notifications"];
  choices: Choices;
  onSave: (change: Partial<Choices>) => Promise<void>;
}

function Times({ settings, choices, onSave }: TimesProps) {
  const [draft, setDraft] = useUnsaved<Partial<Choices>>("notification-times");
  const { zone, quiet_from = "", quiet_until = "", digest_at = "" } = { ...choices, ...draft };
  const set = (name: keyof Choices) => (value: string) => setDraft({ ...draft, [name]: value });
  const until = quiet_until || "08:00";
  const save = () =>
    onSave({
      zone,
      quiet_from: quiet_from || undefined,
      quiet_until: quiet_from ? until : undefined,
      digest_at: digest_at || undefined,
    });
  return (
    <Section
      title="Times"
      about="In quiet hours no channel is notified. The daily email lists what is waiting, with links and no content."
    >
      <SaveForm changed={draft !== null} onSave={save} onDiscard={() => setDraft(null)}>
        <Select
          label="Quiet from"
          value={quiet_from}
          options={options(["", ...hours], quiet_from)}
          onChange={set("quiet_from")}
        />
        {quiet_from && (
          <Select label="Quiet until" value={until} options={options(hours, until)} onChange={set("quiet_until")} />
        )}
        {settings.can_email ? (
          <Select
            label="Daily email"
            value={digest_at}
            options={options(["", ...hours], digest_at)}
            onChange={set("digest_at")}
          />
        ) : (
          <p class="muted">
            There is no daily email until this deployment has the option <code>emailFrom</code>.
          </p>
        )}
        {settings.digest_problem && <Notice icon="alert">{settings.digest_problem}</Notice>}
        <Select
          label="Time zone"
          value={zone}
          options={options(Intl.supportedValuesOf("timeZone"), zone)}
          onChange={set("zone")}
        />
      </SaveForm>
    </Section>
  );
}
