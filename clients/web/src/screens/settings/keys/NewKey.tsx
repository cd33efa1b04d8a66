import { api } from "../../../api/client";
import { apiPath, workspace } from "../../../store/session";
import type { DialogForm } from "../parts/drafts";
import { Choice, optionsOf, Select, TextField } from "../parts/fields";
import { FormDialog } from "../parts/forms";
import { useList } from "../parts/loading";
import { isMe, isOwner, type Member } from "../parts/place";
import { type Key, kinds } from "./kinds";

export const blankKey = { name: "", kind: "report" as Key["kind"], holder: "" };

export function NewKey({ form, onCreated }: { form: DialogForm<typeof blankKey>; onCreated: (key: Key) => void }) {
  const { name, kind, holder } = form.values;
  const usable = { report: true, actions: workspace.value?.role !== "viewer", admin: isOwner() };
  const forAnyone = isOwner() && kind === "report";
  async function create() {
    const member_id = (forAnyone && holder) || undefined;
    onCreated(await api.post<Key>(apiPath("/keys"), { name: name.trim(), kind, member_id }));
  }
  return (
    <FormDialog title="New key" verb="Create key" onSubmit={create} onClose={form.hide} onDone={form.discard}>
      <TextField
        required
        label="Name"
        placeholder="Where it will be used"
        value={name}
        onChange={(name) => form.set({ name })}
      />
      <Choice
        label="Kind"
        options={optionsOf(kinds).filter(({ value }) => usable[value])}
        value={kind}
        onChange={(kind) => form.set({ kind })}
      />
      {forAnyone && <Holder value={holder} onChange={(holder) => form.set({ holder })} />}
    </FormDialog>
  );
}

function Holder(props: { value: string; onChange: (member: string) => void }) {
  const others = (useList<Member>("/members").data ?? []).filter(({ id }) => !isMe(id));
  const options = [{ value: "", label: "Me" }, ...others.map(({ id, email }) => ({ value: id, label: email }))];
  return <Select label="Reports as" options={options} {...props} />;
}
