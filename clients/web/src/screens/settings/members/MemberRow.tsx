import { useState } from "preact/hooks";
import { useAction } from "../../../api/hooks";
import { Icon } from "../../../components/Icon";
import { Menu } from "../../../components/Menu";
import { Notice } from "../../../components/Notice";
import { Refusal } from "../../../components/Refusal";
import { Ago } from "../../../components/Time";
import { refreshMe } from "../../../store/session";
import { roles } from "../../../text/roles";
import { useDialogForm } from "../parts/drafts";
import { Choice, optionsOf } from "../parts/fields";
import { FormDialog } from "../parts/forms";
import type { LiveList } from "../parts/loading";
import { isMe, isOwner, type Member } from "../parts/place";
import { Row } from "../parts/Rows";

interface Props {
  member: Member;
  members: LiveList<Member>;
  onInviteAgain: (member: Member) => Promise<unknown>;
}

export function MemberRow({ member, members, onInviteAgain }: Props) {
  const { id, name, email, invited, signed_in_at, admitted_by } = member;
  const form = useDialogForm(`role:${id}`, { role: member.role });
  const [removing, setRemoving] = useState(false);
  const action = useAction();
  const removal = invited ? "Withdraw invitation" : "Remove from workspace";
  async function changeRole() {
    await members.change(id, form.values);
    if (isMe(id)) await refreshMe();
  }
  return (
    <>
      <Row
        badge={name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? <Icon name="person" />}
        name={name}
        tags={[isMe(id) && "You", invited && "Invited"]}
        facts={[
          name !== email && email,
          signed_in_at && (
            <>
              Signed in <Ago at={signed_in_at} />
            </>
          ),
          admitted_by && `Admitted by ${admitted_by}`,
        ]}
      >
        <span class="muted">{roles[member.role].label}</span>
        {isOwner() && (
          <Menu label={`Manage ${name}`} face={<Icon name="more" />}>
            <button type="button" onClick={form.show}>
              Change role
            </button>
            {invited && (
              <button type="button" onClick={() => action.run(() => onInviteAgain(member))}>
                Invite again, with a new link
              </button>
            )}
            {!isMe(id) && (
              <button type="button" class="destructive" onClick={() => setRemoving(true)}>
                {removal}
              </button>
            )}
          </Menu>
        )}
      </Row>
      <Refusal problem={action.problem} />
      {form.open && isOwner() && (
        <FormDialog title={`Role of ${name}`} verb="Change role" onSubmit={changeRole} onClose={form.discard}>
          <Choice
            hideLabel
            label="Role"
            options={optionsOf(roles)}
            value={form.values.role}
            onChange={(role) => form.set({ role })}
          />
          {isMe(id) && form.values.role !== "owner" && (
            <Notice>Only another owner could make you an owner again.</Notice>
          )}
        </FormDialog>
      )}
      {removing && (
        <FormDialog
          danger
          title={`Remove ${name}?`}
          verb={removal}
          onSubmit={() => members.remove(id)}
          onClose={() => setRemoving(false)}
        >
          <p>
            {invited
              ? "Their link stops working, and so does any key that was issued for them."
              : "They lose access at once, and their keys stop working. What they did stays in the audit log."}
          </p>
          {admitted_by && (
            <Notice>A rule admitted them ({admitted_by}). Check the rules on the Workspace page too.</Notice>
          )}
        </FormDialog>
      )}
    </>
  );
}
