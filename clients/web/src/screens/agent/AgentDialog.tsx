import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { api } from "../../api/client";
import { useAction, useLoad } from "../../api/hooks";
import type { Agent, Schemas } from "../../api/types";
import { Button } from "../../components/Button";
import { CopyBox } from "../../components/CopyBox";
import { Dialog } from "../../components/Dialog";
import { Refusal } from "../../components/Refusal";
import { Loading } from "../../components/States";
import { changeAgent } from "../../store/agents";
import { apiPath } from "../../store/session";
import { programName } from "../../text/kinds";
import type { DialogName } from "./AgentHeader";
import { limitsOf } from "./limits";

interface Props {
  agent: Agent;
  onClose: () => void;
}

export default function AgentDialog({ name, ...props }: Props & { name: DialogName }) {
  const Shown = { about: About, rename: Rename, share: Share }[name];
  return <Shown {...props} />;
}

const audiences = { off: "Nobody", own: "Its runner alone", team: "Its runner and the project's approvers" };

function About({ agent, onClose }: Props) {
  const facts = {
    Program: programName(agent.kind),
    Project: agent.project,
    Branch: agent.branch,
    Runner: agent.runner,
    Computer: agent.computer,
    "Who may answer": agent.remote && audiences[agent.remote],
    "From here it can't": limitsOf(agent).join("\n"),
  };
  return (
    <Dialog title={agent.name} onClose={onClose}>
      <dl class="facts">
        {Object.entries(facts)
          .filter(([, value]) => value)
          .map(([term, value]) => (
            <Fragment key={term}>
              <dt>{term}</dt>
              <dd>
                <bdi>{value}</bdi>
              </dd>
            </Fragment>
          ))}
      </dl>
    </Dialog>
  );
}

function useSave({ agent, onClose }: Props, change: Schemas["AgentChange"]) {
  const action = useAction();
  async function submit(event: Event) {
    event.preventDefault();
    if (await action.run(() => changeAgent(agent.id, change))) onClose();
  }
  const footer = (
    <>
      <Refusal problem={action.problem} />
      <Button type="submit" kind="primary" busy={action.busy}>
        Save
      </Button>
    </>
  );
  return { submit, footer };
}

function Rename(props: Props) {
  const [name, setName] = useState(props.agent.name);
  const { submit, footer } = useSave(props, { name: name.trim() });
  return (
    <Dialog title="Rename agent" onClose={props.onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          Name
          <input required value={name} onInput={(event) => setName(event.currentTarget.value)} />
        </label>
        {footer}
      </form>
    </Dialog>
  );
}

function Share(props: Props) {
  return (
    <Dialog title={`Share ${props.agent.name}`} onClose={props.onClose}>
      <p class="muted">People you share it with can read this chat and answer its questions, and nothing else.</p>
      {props.agent.remote === "team" ? (
        <Collaborators {...props} />
      ) : (
        <>
          <p>Its computer admits only you. To let teammates in, approvers among them, run this there:</p>
          <CopyBox text="beckon remote team" label="command" />
        </>
      )}
    </Dialog>
  );
}

const MOST_LISTED = 50;

function Collaborators(props: Props) {
  const { agent } = props;
  const members = useLoad(() => api.all<Schemas["Member"]>(apiPath("/members")), []);
  const [chosen, setChosen] = useState(agent.collaborators ?? []);
  const [search, setSearch] = useState("");
  // One who has since left the workspace couldn't be unticked, and would be refused.
  const { submit, footer } = useSave(props, {
    collaborators: chosen.filter((id) => members.data?.some((m) => m.id === id)),
  });
  if (members.problem) return <Refusal problem={members.problem} onRetry={members.reload} />;
  if (!members.data) return <Loading />;
  const shared = (id: string) => Number(!!agent.collaborators?.includes(id));
  const found = members.data
    .filter(
      ({ id, name, email }) =>
        id !== agent.runner_id && `${name} ${email}`.toLowerCase().includes(search.toLowerCase()),
    )
    .sort((a, b) => shared(b.id) - shared(a.id));
  return (
    <form class="stack" onSubmit={submit}>
      <input
        type="search"
        aria-label="Find a member"
        placeholder="Find a member"
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <div class="collaborators">
        {found.slice(0, MOST_LISTED).map(({ id, name, role }) => (
          <label key={id} class="row">
            <input
              type="checkbox"
              checked={chosen.includes(id)}
              onChange={() => setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id])}
            />
            <bdi class="grow clip">{name}</bdi> <span class="tag">{role}</span>
          </label>
        ))}
        {found.length === 0 && (
          <p class="muted">{search ? "Nobody matches." : "Nobody else is in this workspace yet."}</p>
        )}
        {found.length > MOST_LISTED && <p class="muted">Search to find the other {found.length - MOST_LISTED}.</p>}
      </div>
      {footer}
    </form>
  );
}
