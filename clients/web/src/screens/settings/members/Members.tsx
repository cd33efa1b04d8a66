import { useState } from "preact/hooks";
import { api } from "../../../api/client";
import type { Schemas } from "../../../api/types";
import { Button } from "../../../components/Button";
import { apiPath } from "../../../store/session";
import { type Role, roles } from "../../../text/roles";
import { plural } from "../../../text/words";
import { useDialogForm } from "../parts/drafts";
import { Choice, optionsOf } from "../parts/fields";
import { FormDialog } from "../parts/forms";
import { Loaded, useList } from "../parts/loading";
import { Page } from "../parts/Page";
import { isOwner, type Member } from "../parts/place";
import { Rows } from "../parts/Rows";
import { type Invitations, Invited } from "./Invited";
import { MemberRow } from "./MemberRow";

export function Members() {
  const members = useList<Member>("/members");
  const form = useDialogForm("invite", { addresses: "", role: "developer" as Role });
  const [sent, setSent] = useState<Invitations>();

  // Links are told once, so newer ones join those on screen. Only a link that has been replaced goes.
  const showSent = ({ invited, skipped }: Invitations) =>
    setSent((before) => ({
      invited: [...invited, ...(before?.invited.filter((old) => !invited.some(({ id }) => id === old.id)) ?? [])],
      skipped,
    }));
  async function invite() {
    showSent(await api.post<Schemas["Invitations"]>(apiPath("/invitations"), form.values));
    members.reload();
  }
  const inviteAgain = async ({ id }: Member) =>
    showSent({ invited: [await api.post<Member>(apiPath(`/members/${id}/invitation`))], skipped: [] });

  return (
    <Page
      title="Members"
      about={isOwner() ? headcount(members.data) : `${headcount(members.data)} Owners invite people and change roles.`}
      control={
        isOwner() && (
          <Button kind="primary" icon="plus" onClick={form.show}>
            Invite people
          </Button>
        )
      }
    >
      {sent && <Invited key={sent} {...sent} onDone={() => setSent(undefined)} />}
      <Loaded load={members}>
        {(all) => (
          <Rows
            label="Members"
            items={all}
            words={(m) => `${m.name} ${m.email} ${m.role} ${m.invited ? "invited" : ""}`}
          >
            {(member) => <MemberRow member={member} members={members} onInviteAgain={inviteAgain} />}
          </Rows>
        )}
      </Loaded>
      {form.open && isOwner() && (
        <FormDialog title="Invite people" verb="Invite" onSubmit={invite} onClose={form.hide} onDone={form.discard}>
          <label class="field">
            Email addresses
            <textarea
              required
              rows={4}
              autocapitalize="off"
              spellcheck={false}
              placeholder="Type or paste up to 200, however they are separated"
              value={form.values.addresses}
              onInput={(event) => form.set({ addresses: event.currentTarget.value })}
            />
          </label>
          <Choice
            label="Role"
            options={optionsOf(roles)}
            value={form.values.role}
            onChange={(role) => form.set({ role })}
          />
        </FormDialog>
      )}
    </Page>
  );
}

function headcount(members?: Member[]): string {
  if (!members) return "Who is in this workspace.";
  const invited = members.filter((member) => member.invited).length;
  return `${plural(members.length - invited, "member")}${invited ? `, and ${invited} invited` : ""}.`;
}
