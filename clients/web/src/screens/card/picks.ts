import type { Picks, Question } from "../../api/types";

/** What the form still lacks, in a sentence, or nothing once every question has an answer. */
export function missing(questions: Question[], answers: Picks[]): string | undefined {
  const numbers = questions.flatMap((_, i) =>
    answers[i]?.picks?.length || answers[i]?.text?.trim() ? [] : `${i + 1}`,
  );
  if (numbers.length === 0) return undefined;
  if (questions.length === 1)
    return questions[0]?.options?.length ? "Pick an option or write an answer." : "Write an answer.";
  const list = new Intl.ListFormat("en-GB").format(numbers);
  return numbers.length === 1 ? `Question ${list} needs an answer.` : `Questions ${list} need an answer.`;
}

/** The picks after pressing an option. Pressing a picked one unpicks it, so that free text can stand alone. */
export function toggled(picks: number[], option: number, multiple: boolean): number[] {
  if (picks.includes(option)) return picks.filter((pick) => pick !== option);
  return multiple ? [...picks, option].sort() : [option];
}
