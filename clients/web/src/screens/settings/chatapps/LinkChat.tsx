import { useEffect, useState } from "preact/hooks";
import { api } from "../../../api/client";
import type { Schemas } from "../../../api/types";
import { CopyBox } from "../../../components/CopyBox";
import { Dialog } from "../../../components/Dialog";
import { apiPath } from "../../../store/session";
import { Choice, optionsOf } from "../parts/fields";
import { FormDialog } from "../parts/forms";
import { apps, type ChatApp, type LinkKind, linkKinds } from "./apps";

const LOOK_EVERY_MS = 3000;

export function LinkChat({ app, reload, onClose }: { app: ChatApp; reload: () => void; onClose: () => void }) {
  const [kind, setKind] = useState<LinkKind>("account");
  const [code, setCode] = useState<Schemas["LinkCode"]>();
  const [before] = useState(app.links?.map(({ id }) => id) ?? []);
  const linked = app.links?.some(({ id }) => !before.includes(id));
  useEffect(() => {
    if (linked) onClose();
  }, [linked]);
  useEffect(() => {
    const timer = code && setInterval(() => document.hidden || reload(), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [code]);
  const { name, groups } = apps[app.id];
  const title = `Link a chat in ${name}`;
  if (code) {
    const where = kind === "account" ? `Send this to ${app.name}` : `Add ${app.name} to the group, and send this there`;
    return (
      <Dialog title={title} onClose={onClose}>
        <div class="stack dialog-form">
          <p>{groups ? where : `Send this anywhere in ${app.name}'s Slack`}:</p>
          <CopyBox text={code.command} label="command" />
          <p class="muted small">It works once, for 10 minutes. Whoever sends it can answer as you.</p>
        </div>
      </Dialog>
    );
  }
  const getCode = async () => setCode(await api.post(apiPath(`/chat-apps/${app.id}/codes`), { kind }));
  return (
    <FormDialog title={title} verb="Get a code" onSubmit={getCode} onDone={() => {}} onClose={onClose}>
      {groups ? (
        <Choice label="What to link" options={optionsOf(linkKinds)} value={kind} onChange={setKind} />
      ) : (
        <p>{linkKinds.account.about}</p>
      )}
    </FormDialog>
  );
}
