import { api } from "../../api/client";
import { useLoad } from "../../api/hooks";
import type { Agent, Entry } from "../../api/types";
import { Refusal } from "../../components/Refusal";
import { Empty, Loading } from "../../components/States";
import { Ago } from "../../components/Time";
import { apiPath } from "../../store/session";
import { refreshes } from "../../store/sync";

/** The start of each instruction typed in the terminal, newest first. */
export default function Work({ agent }: { agent: Agent }) {
  // No push carries these, but an instruction changes the agent's state.
  const work = useLoad(() => api.all<Entry>(apiPath(`/agents/${agent.id}/work`)), [agent.version, refreshes.value]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <section class="chat-scroll" tabIndex={0} aria-label="Work details">
      <div class="page">
        <Refusal problem={work.problem} onRetry={work.reload} />
        {!work.data && !work.problem && <Loading />}
        {work.data?.length === 0 && (
          <Empty icon="computer" title="No instructions yet">
            <p>The first 600 characters of what is typed in the terminal appear here, with secrets masked.</p>
          </Empty>
        )}
        {work.data?.toReversed().map(({ id, at, text }) => (
          <div key={id} class="box">
            <p class="byline">
              <Ago at={at} />
            </p>
            <p class="prose" dir="auto">
              {text}
            </p>
          </div>
        ))}
      </div>
    </section>
  );
}
