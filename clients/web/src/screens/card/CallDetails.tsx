import type { Call } from "../../api/types";
import { CopyBox } from "../../components/CopyBox";
import { Code, Exact } from "../../components/Exact";
import { Notice } from "../../components/Notice";
import { lazy } from "../../router/lazy";
import { kindNames, sentence, whyIncomplete } from "./wording";

export const Diff = lazy(() => import("../diff/Diff"));

/** Whether all of the call is on screen, so that it may be allowed. A tab older than the server may not know its kind. */
export const isShownWhole = (call: Call) =>
  call.kind in kindNames && !call.gaps?.length && (!call.changes?.length || Diff.ready());

/** Everything that a permission request or a plan would do. */
export function CallDetails({ call, agent }: { call: Call; agent: string }) {
  return (
    <>
      {call.kind === "plan" ? <Plan call={call} agent={agent} /> : <Permission call={call} agent={agent} />}
      {!!call.gaps?.length && <Incomplete call={call} />}
    </>
  );
}

function Plan({ call: { title, plan = "" }, agent }: { call: Call; agent: string }) {
  return (
    <>
      <h2 dir="auto">{title ?? "Go ahead with this plan?"}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard */}
      <div class="plan" tabIndex={0} role="document" aria-label={`${agent}'s ${title ? "draft" : "plan"}`}>
        <Exact text={plan} />
      </div>
    </>
  );
}

function Permission({ call, agent }: { call: Call; agent: string }) {
  const { summary, changes, tool } = call;
  const diffNamesIt = changes?.some(({ path }) => path === summary);
  const summarySaysAll = !!summary && ["run", "read", "fetch", "search"].includes(call.action ?? "");
  return (
    <>
      {call.guardrail && (
        <Notice icon="shield">
          <p>
            Paused by a guardrail: <Code text={call.guardrail} />
          </p>
        </Notice>
      )}
      <div class="row">
        <h2>{sentence(call)}</h2>
        {tool && !sentence(call).includes(tool) && <bdi class="tag">{tool}</bdi>}
        {call.outside && !diffNamesIt && <span class="tag strong">Outside the project</span>}
      </div>
      {summary && !diffNamesIt && (
        <pre class="command exact">
          <Exact text={summary} />
        </pre>
      )}
      {!!changes?.length && <Diff changes={changes} />}
      {call.notes?.map((note) => (
        <Notice key={note}>
          <Code text={note} />
        </Notice>
      ))}
      {call.description && (
        <p class="own-words">
          In <bdi>{agent}</bdi>'s words: <q dir="auto">{call.description}</q>
        </p>
      )}
      {call.arguments && (
        <details class="arguments" open={!summarySaysAll && !changes?.length}>
          <summary>Show full arguments</summary>
          <pre class="command exact">
            <Exact text={call.arguments} />
          </pre>
        </details>
      )}
    </>
  );
}

function Incomplete({ call }: { call: Call }) {
  const { reasons, fullWouldHelp } = whyIncomplete(call);
  return (
    <Notice icon="alert">
      <p>
        <b>This can't be shown whole, so approve it in the terminal.</b> {reasons}
      </p>
      {fullWouldHelp && (
        <>
          <p>To see such requests whole next time, run this on the agent's computer:</p>
          <CopyBox text="beckon setup --detail full" label="command" />
        </>
      )}
    </Notice>
  );
}
