import { api } from "../../../api/client";
import { useAction, useLoad } from "../../../api/hooks";
import type { Schemas } from "../../../api/types";
import { Button } from "../../../components/Button";
import { CopyBox } from "../../../components/CopyBox";
import { Refusal } from "../../../components/Refusal";
import { apiPath } from "../../../store/session";
import { AllowListFields, listOf, typedList } from "../../modes/AllowList";
import { byLine } from "../../modes/lines";
import { type Mode, modeNames } from "../../modes/names";
import { modeOptions } from "../../modes/options";
import { useDialogForm } from "../parts/drafts";
import { Select, TextField } from "../parts/fields";
import { FormDialog } from "../parts/forms";
import { Loaded } from "../parts/loading";
import { Section } from "../parts/Page";

type Profile = Schemas["Profile"];

const path = (name = "") => apiPath(`/profiles/${encodeURIComponent(name)}`);

export function Profiles() {
  const profiles = useLoad(() => api.all<Profile>(apiPath("/profiles")), []);
  const form = useDialogForm("profile", { name: "", mode: "ask" as Mode, ...typedList() });
  const removal = useAction();
  const { name, mode } = form.values;
  const save = () => api.put(path(name.trim().toLowerCase()), { mode, allow: listOf(form.values) }).catch(byLine);
  return (
    <Section
      title="Profiles"
      about="A mode and an allow list for runs with nobody at the terminal. Whatever they don't cover waits 10 minutes for a person, and is then refused."
      control={
        <Button icon="plus" onClick={form.show}>
          New profile
        </Button>
      }
    >
      <Loaded load={profiles}>
        {(all) =>
          all.map((profile) => (
            <div key={profile.name} class="stack">
              <div class="row">
                <h3>{profile.name}</h3>
                <span class="tag">{modeNames[profile.mode]}</span>
                {profile.void && <span class="tag strong">Save it again: your role has changed</span>}
                <span class="grow" />
                <Button
                  kind="quiet"
                  aria-label={`Edit ${profile.name}`}
                  onClick={() => form.set({ name: profile.name, mode: profile.mode, ...typedList(profile.allow) })}
                >
                  Edit
                </Button>
                <Button
                  kind="quiet"
                  aria-label={`Delete ${profile.name}`}
                  onClick={() => removal.run(() => api.delete(path(profile.name)).then(profiles.reload))}
                >
                  Delete
                </Button>
              </div>
              <CopyBox text={`beckon run --profile ${profile.name} -- claude -p "Your task"`} label="command" />
            </div>
          ))
        }
      </Loaded>
      <Refusal problem={removal.problem} />
      {form.open && (
        <FormDialog
          title="Profile"
          verb="Save"
          onSubmit={save}
          onClose={form.hide}
          onDone={() => {
            form.discard();
            profiles.reload();
          }}
        >
          <TextField required label="Name" placeholder="nightly" value={name} onChange={(name) => form.set({ name })} />
          <Select label="Mode" options={modeOptions()} value={mode} onChange={(mode) => form.set({ mode })} />
          <AllowListFields value={form.values} onChange={form.set} />
        </FormDialog>
      )}
    </Section>
  );
}
