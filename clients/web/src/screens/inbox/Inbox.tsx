import "./inbox.css";
import { useRef } from "preact/hooks";
import { api } from "../../api/client";
import { useLoad } from "../../api/hooks";
import type { Request } from "../../api/types";
import { useGradual } from "../../components/gradual";
import { Refusal } from "../../components/Refusal";
import { Empty, Loading } from "../../components/States";
import { Ago } from "../../components/Time";
import { useTitle } from "../../shell/title";
import { read } from "../../store/read";
import { isRecent, oldestFirst, requests, takeRequests, waiting } from "../../store/requests";
import { appPath } from "../../store/session";
import { pastReads, refreshes } from "../../store/sync";
import { kindOf } from "../../text/kinds";
import { StatusIcon } from "../agents/Status";
import { Card } from "../card/Card";
import { OutcomeLine } from "../card/Settled";
import { GroupCard } from "./GroupCard";
import { type Group, regroup } from "./groups";

export default function Inbox({ tab }: { tab: "inbox" | "permissions" }) {
  useTitle("Inbox");
  const permissions = waiting.value.filter(({ kind }) => kind === "permission");
  return (
    <div class="page inbox">
      <h1>Inbox</h1>
      <nav class="tabs" aria-label="Inbox">
        <a href={appPath("/inbox")} aria-current={tab === "inbox" ? "page" : undefined}>
          Needs you {waiting.value.length > 0 && <span class="count">{waiting.value.length}</span>}
        </a>
        <a href={appPath("/inbox/permissions")} aria-current={tab === "permissions" ? "page" : undefined}>
          Permissions {permissions.length > 0 && <span class="count">{permissions.length}</span>}
        </a>
      </nav>
      {tab === "inbox" ? <LastDay /> : <Permissions open={permissions} />}
    </div>
  );
}

function LastDay() {
  const ids = useRef(new Set<string>()).current;
  const recent = useLoad(async () => {
    const items = await read(api.all<Request>, "/requests?state=recent&limit=500");
    ids.clear();
    for (const { id } of items) ids.add(id);
    takeRequests(items);
    return true;
  }, [refreshes.value, pastReads.value]);
  for (const { id } of waiting.value) ids.add(id);
  const rows = [...ids]
    .flatMap((id) => requests.get(id) ?? [])
    .filter(isRecent)
    .sort((a, b) => Number(b.state === "open") - Number(a.state === "open") || oldestFirst(b, a));
  const drawn = useGradual(rows.length, 40);
  if (!recent.data && !recent.problem) return <Loading />;
  return (
    <>
      <Refusal problem={recent.problem} onRetry={recent.reload} />
      {rows.length > 0 && (
        <ul class="plain-list inbox-rows">
          {rows.slice(0, drawn).map((request) => (
            <Row key={request.id} request={request} />
          ))}
        </ul>
      )}
      {rows.length === 0 && recent.data && (
        <Empty icon="inbox" title="Nothing has needed you">
          <p>Requests from the last day are listed here, answered or not.</p>
        </Empty>
      )}
    </>
  );
}

/** The server sums up every plan as "A plan", which tells none from another. */
const headline = (request: Request) =>
  (kindOf(request) === "plan" && request.call?.plan?.match(/[^\s#].{0,200}/u)?.[0]) || request.summary;

function Row({ request }: { request: Request }) {
  const open = request.state === "open";
  return (
    <li>
      <a class={open ? "needs-you" : undefined} href={appPath(`/requests/${request.id}`)}>
        <p class="clip">
          <b>
            <bdi>{request.agent}</bdi>
          </b>{" "}
          <span class="muted">
            <span class="inbox-kind">{kindOf(request)}</span> · <bdi>{request.project}</bdi>
          </span>
        </p>
        <span class="muted small">
          <Ago at={request.created_at} />
        </span>
        {open ? (
          <p class="inbox-summary">
            <StatusIcon status={request.kind} />
            <span class="unseen">Waiting: </span>
            <bdi class={`clip ${request.kind === "permission" ? "exact" : ""}`}>{headline(request)}</bdi>
          </p>
        ) : (
          <OutcomeLine request={request} />
        )}
      </a>
    </li>
  );
}

function Permissions({ open }: { open: Request[] }) {
  const groups = useRef<Group[]>([]);
  groups.current = regroup(groups.current, open);
  const drawn = groups.current.slice(0, useGradual(groups.current.length, 8));
  if (drawn.length === 0) {
    return (
      <Empty icon="check" title="No permissions are waiting">
        <p>Each open permission can be answered here, and identical ones together.</p>
      </Empty>
    );
  }
  return (
    <>
      {drawn.map(({ ids }) => {
        const [first, ...others] = ids.flatMap((id) => requests.get(id) ?? []);
        if (!first) return null;
        return others.length > 0 ? (
          <GroupCard key={ids[0]} requests={[first, ...others]} />
        ) : (
          <Card key={ids[0]} request={first} />
        );
      })}
    </>
  );
}
