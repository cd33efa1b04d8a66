import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Call, Picks, Question, Request } from "../../api/types";
import { Button } from "../../components/Button";
import { Code } from "../../components/Exact";
import { LimitedText, tooLong } from "../../components/LimitedText";
import { useDraft } from "../../store/drafts";
import { answersDraft, type Respond } from "./answering";
import { missing, toggled } from "./picks";

export const noAnswers: Picks[] = [];

interface Props {
  request: Request;
  call: Call;
  busy: boolean;
  respond: Respond;
  /** Another way to respond, shown before Send. */
  children?: ComponentChildren;
}

export function Questions(props: Props) {
  const { request, busy, respond, children } = props;
  const questions = props.call.questions ?? [];
  const [answers, setAnswers] = useDraft(answersDraft(request.id), noAnswers);
  const hint = useId();
  // Once there is text, a click mustn't send without it: the options then become picks that can join it.
  const oneClick =
    questions.length === 1 && !!questions[0]?.options?.length && !questions[0].multiple && !answers[0]?.text;
  const lacks = missing(questions, answers);
  const send = (all: Picks[]) =>
    respond({
      decision: "answer",
      answers: all.map(({ picks, text }) => ({ picks, text: text?.trim() || undefined })),
    });
  return (
    <>
      {questions.map((question, i) => (
        <Part
          key={i}
          question={question}
          place={questions.length > 1 ? `${i + 1} of ${questions.length}` : undefined}
          answer={answers[i] ?? {}}
          disabled={!!request.refusal}
          onChange={(answer) => setAnswers(questions.map((_, j) => (j === i ? answer : (answers[j] ?? {}))))}
          onChoose={oneClick ? (option) => send([{ picks: [option] }]) : undefined}
        />
      ))}
      {oneClick && !request.refusal && children && <div class="choices">{children}</div>}
      {!oneClick && !request.refusal && (
        <div class="choices">
          {children}
          <p id={hint} class="muted small grow">
            {lacks}
          </p>
          <Button
            kind="primary"
            busy={busy}
            disabled={!!lacks || answers.some(({ text }) => tooLong(text ?? ""))}
            aria-describedby={hint}
            onClick={() => send(answers)}
          >
            Send answers
          </Button>
        </div>
      )}
    </>
  );
}

interface PartProps {
  question: Question;
  place?: string;
  answer: Picks;
  disabled: boolean;
  onChange: (answer: Picks) => void;
  /** Set when choosing an option answers at once. */
  onChoose?: (option: number) => void;
}

function Part({ question, place, answer, disabled, onChange, onChoose }: PartProps) {
  const group = useId();
  const picks = answer.picks ?? [];
  const about = [place, question.header, question.multiple && "Pick any"].filter(Boolean).join(" · ");
  return (
    <fieldset class="question" disabled={disabled}>
      <legend>
        {about && <bdi class="muted small">{about}</bdi>}
        <h2 dir="auto">{question.text}</h2>
      </legend>
      {question.options?.map(({ label, description, preview }, i) => {
        const words = (
          <span class="option-words">
            <b dir="auto">{label}</b> {description && <span dir="auto">{description}</span>}{" "}
            {preview && <Code text={preview} />}
          </span>
        );
        return onChoose ? (
          <button key={i} type="button" class="option" onClick={() => onChoose(i)}>
            {words}
          </button>
        ) : (
          <label key={i} class="option">
            <input
              type={question.multiple ? "checkbox" : "radio"}
              name={group}
              checked={picks.includes(i)}
              onClick={() => onChange({ ...answer, picks: toggled(picks, i, !!question.multiple) })}
            />
            {words}
          </label>
        );
      })}
      <LimitedText
        key="text"
        label={`Your own answer${place ? ` to question ${place}` : ""}`}
        placeholder={question.options?.length ? "Or write your own answer" : "Your answer"}
        value={answer.text ?? ""}
        onChange={(text) => onChange({ ...answer, text })}
      />
    </fieldset>
  );
}
