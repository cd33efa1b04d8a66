import { useEffect, useRef } from "preact/hooks";
import type { Request } from "../../api/types";
import { useGradual } from "../../components/gradual";
import { ignoreProblem } from "../../store/read";
import { openRequests, readRequest, requests } from "../../store/requests";
import { pastReads } from "../../store/sync";
import { Card } from "./Card";
import { withoutOldOutcomes } from "./lingering";

/** The requests that have waited for this person while the screen was open, in the order they came. */
export function useWaitingCards(): Request[] {
  const ids = useRef<string[]>([]);
  const fresh = openRequests.value.filter(({ id, own, refusal }) => (own || !refusal) && !ids.current.includes(id));
  if (fresh.length > 0) {
    const staying = withoutOldOutcomes(ids.current, (id) => requests.get(id)?.state === "open");
    ids.current = [...staying, ...fresh.map(({ id }) => id)];
  }
  useEffect(() => {
    for (const id of ids.current) if (requests.get(id)?.state !== "open") readRequest(id).catch(ignoreProblem);
  }, [pastReads.value]);
  return ids.current.flatMap((id) => requests.get(id) ?? []);
}

export function Cards(props: { requests: Request[] }) {
  const drawn = props.requests.slice(0, useGradual(props.requests.length, 8));
  return (
    <>
      {drawn.map((request) => (
        <Card key={request.id} request={request} />
      ))}
    </>
  );
}
