import type { Schemas } from "../../../api/types";
import { Icon } from "../../../components/Icon";
import { Notice } from "../../../components/Notice";
import { appPath, workspace } from "../../../store/session";
import { AllowListForm } from "../../modes/AllowList";
import { GuardrailsForm } from "../../modes/Guardrails";
import { ApproversForm, approversInWords } from "../parts/approvers";
import { type LiveList, Loaded } from "../parts/loading";
import { Page, Section } from "../parts/Page";
import { isOwner, type Member } from "../parts/place";
import { ChoiceSetting, NameSetting, SwitchSetting } from "../parts/settings";

export type Project = Schemas["Project"];

interface Props {
  id: string;
  projects: LiveList<Project>;
  members: LiveList<Member>;
}

const escalations = (saved: number) =>
  [...new Set([0, 2, 5, 15, 30, saved])].map((minutes) => ({
    value: String(minutes),
    label: minutes ? `After ${minutes} minutes` : "Never",
  }));

export function ProjectPage({ id, projects, members }: Props) {
  const project = projects.data?.find((other) => other.id === id);
  const change = (change: Schemas["ProjectChange"]) => projects.change(id, change);
  const back = (
    <a class="back-link muted" href={appPath("/settings/projects")}>
      <Icon name="back" />
      All projects
    </a>
  );
  if (!project) {
    return (
      <Page above={back} title={projects.data ? "No such project" : "Project"}>
        <Loaded load={projects}>{() => <p class="muted">This workspace has no project at this address.</p>}</Loaded>
      </Page>
    );
  }
  const since = `First seen on ${new Date(project.created_at).toLocaleDateString(undefined, { dateStyle: "long" })}.`;
  return (
    <Page above={back} title={project.name} about={isOwner() ? since : `${since} Only owners can change its settings.`}>
      <Section
        title="Approvers"
        about="Who may read and answer this project's agents, as far as each agent's computer allows."
      >
        <Loaded load={members}>
          {(all) =>
            isOwner() ? (
              <ApproversForm
                id={id}
                current={project.own_approvers ? project.approvers : "default"}
                fallback={approversInWords(workspace.value?.default_approvers ?? null, all)}
                members={all}
                onSave={(approvers) => change(approvers === "default" ? { follow_default: true } : { approvers })}
              />
            ) : (
              <p>{approversInWords(project.approvers, all)}.</p>
            )
          }
        </Loaded>
      </Section>
      <ChoiceSetting
        id={`escalation:${id}`}
        title="Pass requests on"
        about="When the other approvers are notified of an unanswered request, on a computer that lets teammates in."
        options={escalations(project.escalate_minutes ?? 0)}
        value={String(project.escalate_minutes ?? 0)}
        mayChange={isOwner()}
        onSave={(minutes) => change({ escalate_minutes: Number(minutes) })}
      />
      <Section
        title="Allow list"
        about={`What runs without a card. It answers in the name of ${project.allow_by ?? "the owner who saves it"}, so only for agents that they could answer: their own, and those on computers that let teammates in.`}
      >
        {project.allow_void && (
          <Notice icon="alert">
            It answers nothing, as {project.allow_by} has since been demoted or removed. An owner can save it again.
          </Notice>
        )}
        <AllowListForm
          id={id}
          list={project.allow}
          lapsed={project.allow_void}
          readOnly={!isOwner()}
          onSave={(allow) => change({ allow })}
        />
      </Section>
      <Section
        title="Guardrails"
        about="What must stop for a person in every mode, beside the workspace's guardrails. They catch mistakes, and are no sandbox."
      >
        <GuardrailsForm
          id={id}
          guardrails={project.guardrails}
          inherited={workspace.value?.guardrails}
          readOnly={!isOwner()}
          onSave={(guardrails) => change({ guardrails })}
        />
      </Section>
      <SwitchSetting
        title="Work details"
        about="Adds a Work tab to each agent, with the first 600 characters of every instruction typed in its terminal. Secrets are masked on the computer first."
        on={project.work_details}
        mayChange={isOwner()}
        onChange={(work_details) => change({ work_details })}
      />
      {isOwner() && (
        <NameSetting label="Project name" id={id} name={project.name} onSave={(name) => change({ name })} />
      )}
    </Page>
  );
}
