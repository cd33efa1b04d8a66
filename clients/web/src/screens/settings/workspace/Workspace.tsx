import { ChatsSwitch } from "../../../components/ChatsSwitch";
import { workspace } from "../../../store/session";
import { roles } from "../../../text/roles";
import { ApproversForm, approversInWords } from "../parts/approvers";
import { Loaded, useList } from "../parts/loading";
import { Page, Section } from "../parts/Page";
import { changeWorkspace, isMe, isOwner, type Member } from "../parts/place";
import { NameSetting, SwitchSetting, Value } from "../parts/settings";
import { Admission } from "./Admission";
import { Leave } from "./Leave";
import { Policy } from "./Policy";

export function Workspace() {
  const members = useList<Member>("/members");
  const here = workspace.value;
  if (!here) return null;
  const owner = isOwner();
  const keeper = isMe(here.keeper_id)
    ? "you"
    : (members.data?.find(({ id }) => id === here.keeper_id)?.name ?? "one owner");
  return (
    <Page
      title="Workspace"
      about={owner ? "These settings cover every project, later ones too." : "Only owners can change these settings."}
    >
      {owner && (
        <NameSetting
          label="Workspace name"
          id={here.id}
          name={here.name}
          onSave={(name) => changeWorkspace({ name })}
        />
      )}
      <Section
        title="Agent chats"
        about="Lets people read, answer and message agents from Beckon. While it is off, agents and their states are listed, but no request or chat text is accepted or stored."
        control={owner ? <ChatsSwitch hideLabel /> : <Value>{here.agent_chats ? "On" : "Off"}</Value>}
      />
      <SwitchSetting
        title="Lockdown"
        about={`For when something has gone wrong. In lockdown only ${keeper} can answer or message agents, and only ${keeper} can begin or lift it.`}
        on={here.lockdown}
        mayChange={isMe(here.keeper_id)}
        onChange={(lockdown) => changeWorkspace({ lockdown })}
      />
      <Section title="Default approvers" about="Who may answer in projects that name no approvers of their own.">
        <Loaded load={members}>
          {(all) =>
            owner ? (
              <ApproversForm
                id={here.id}
                current={here.default_approvers}
                members={all}
                onSave={(ids) => changeWorkspace({ default_approvers: ids === "default" ? null : ids })}
              />
            ) : (
              <p>{approversInWords(here.default_approvers, all)}.</p>
            )
          }
        </Loaded>
      </Section>
      <Policy here={here} />
      {owner && <Admission rules={here.admission ?? []} />}
      <Section
        title={`Your role: ${roles[here.role].label}`}
        about={roles[here.role].about}
        control={<Leave name={here.name} memberId={here.member_id} />}
      />
    </Page>
  );
}
