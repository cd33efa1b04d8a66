import { Icon } from "../../../components/Icon";
import { Empty } from "../../../components/States";
import { appPath } from "../../../store/session";
import { approversInWords } from "../parts/approvers";
import { Loaded, useList } from "../parts/loading";
import { Page } from "../parts/Page";
import type { Member } from "../parts/place";
import { Row, Rows } from "../parts/Rows";
import { type Project, ProjectPage } from "./ProjectPage";

export function Projects({ id }: { id?: string }) {
  const projects = useList<Project>("/projects");
  const members = useList<Member>("/members");
  if (id) return <ProjectPage id={id} projects={projects} members={members} />;
  return (
    <Page title="Projects" about="One for each code base, with all its clones and worktrees.">
      <Loaded load={projects}>
        {(all) =>
          all.length === 0 ? (
            <Empty icon="folder" title="No projects yet">
              <p>A project appears when an agent first reports from it.</p>
              <a class="button" href={appPath("/guide")}>
                Connect an agent
              </a>
            </Empty>
          ) : (
            <Rows label="Projects" items={all} words={({ name }) => name}>
              {(project) => (
                <a class="row-link" href={appPath(`/settings/projects/${project.id}`)}>
                  <Row
                    badge={<Icon name="folder" />}
                    name={project.name}
                    tags={[project.own_approvers && "Own approvers", project.work_details && "Work details"]}
                    facts={[
                      `Who may answer: ${members.data ? approversInWords(project.approvers, members.data) : "…"}`,
                    ]}
                  >
                    <Icon name="forward" />
                  </Row>
                </a>
              )}
            </Rows>
          )
        }
      </Loaded>
    </Page>
  );
}
