import { useRef } from "preact/hooks";
import type { Request } from "../../api/types";
import { useGradual } from "../../components/gradual";
import { openRequests, requests } from "../../store/requests";
import { Card } from "./Card";

/**
 * The requests that have waited for this person while the screen was open, in the order they came. One that closes
 * stays, to tell its outcome.
 */
export function useWaitingCards(): Request[] {
  const seen = useRef(new Set<string>()).current;
  for (const { id, own, refusal } of openRequests.value) if (own || !refusal) seen.add(id);
  return [...seen].flatMap((id) => requests.get(id) ?? []);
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
