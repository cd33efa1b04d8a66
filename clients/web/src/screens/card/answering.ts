import { useRef } from "preact/hooks";
import { newId } from "../../api/client";
import type { Answer } from "../../api/types";
import { answerRequest } from "../../store/requests";

export type Respond = (answer: Answer) => void;

/** Sends answers, each under an id of its own, so that pressing again after a lost reply is the same answer. */
export function useAnswers() {
  const ids = useRef(new Map<string, string>()).current;
  return (requestId: string, answer: Answer) => {
    const key = requestId + JSON.stringify(answer);
    const id = ids.get(key) ?? newId();
    ids.set(key, id);
    return answerRequest(requestId, { ...answer, id });
  };
}

export const feedbackDraft = (requestId: string) => `feedback:${requestId}`;
export const answersDraft = (requestId: string) => `answers:${requestId}`;
