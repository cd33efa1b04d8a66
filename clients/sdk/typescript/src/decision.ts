import { DeniedError, UnansweredError } from "./errors.js";
import type { Answer, Call, Schemas, Sender } from "./wire.js";

/** A yes: an allow, or a question's answers. */
export interface Decision {
  by: Sender;
  /** The answer as it came, with the offer that was taken, if any. */
  answer: Answer;
  /** One for each question. */
  choices: Choice[];
}

export interface Choice {
  /** Indexes of options. */
  picks: number[];
  /** Their words, as the program gave them. */
  labels: string[];
  /** What the person typed. */
  text: string;
}

/** Why a request is closed when its answer doesn't fit what was asked, or who was to answer. */
export const REFUSED = "hook_refused";

/** Reads how a request ended, and throws unless that is a yes to this very call from someone who was to answer. */
export function decide(call: Call, progress: Schemas["Progress"], admits: (by: Sender) => boolean): Decision {
  const { state, why, answer, by } = progress;
  if (state !== "answered") throw new UnansweredError(state, why);
  if (!answer || !by || !admits(by) || !fits(answer, call)) throw new UnansweredError("closed", REFUSED);
  if (answer.decision === "deny") throw new DeniedError(by, answer.feedback ?? "");
  const choices = (answer.answers ?? []).map(({ picks, text = "" }, i) => ({
    picks: picks ?? [],
    labels: (picks ?? []).map((pick) => call.questions?.[i]?.options?.[pick]?.label ?? ""),
    text,
  }));
  return { by, answer, choices };
}

function fits(answer: Answer, call: Call): boolean {
  const answers = answer.answers ?? [];
  if (answer.decision === "deny") return true;
  if (call.kind === "secret") return answer.decision === "answer" && !!answer.sealed && !answers.length;
  if (call.kind !== "question") {
    const lasts = answer.offer || (answer.scope ?? "once") !== "once";
    const offered = call.offers?.some(({ id, scope }) => id === answer.offer && scope === answer.scope) ?? false;
    return answer.decision === "allow" && !answers.length && !call.gaps?.length && (!lasts || offered);
  }
  return (
    answer.decision === "answer" &&
    answers.length === call.questions?.length &&
    call.questions.every(({ options, multiple }, i) => {
      const picks = answers[i]?.picks ?? [];
      if (!picks.length) return Boolean(answers[i]?.text?.trim());
      const distinct = new Set(picks).size === picks.length;
      return distinct && (multiple || picks.length === 1) && picks.every((pick) => options?.[pick]?.label);
    })
  );
}
