from collections.abc import Callable
from dataclasses import dataclass

from ._errors import DeniedError, UnansweredError
from ._wire import Answer, Call, Json, Picks, Question, Sender

REFUSED = "hook_refused"
"""Why a request is closed when its answer doesn't fit what was asked, or who was to answer."""


@dataclass(frozen=True)
class Choice:
    """The answer to one question: indexes of options, their words as the program gave them, and what was typed."""

    picks: list[int]
    labels: list[str]
    text: str


@dataclass(frozen=True)
class Decision:
    """A yes: an allow, or an answer with one choice for each question."""

    by: Sender
    answer: Answer
    choices: list[Choice]


def decide(call: Call, progress: Json, admits: Callable[[Sender], bool]) -> Decision:
    """Reads how a request ended, and raises unless that is a yes to this very call from someone who was to answer."""
    if progress["state"] != "answered":
        raise UnansweredError(progress["state"], progress.get("why", ""))
    answer, by = progress.get("answer"), progress.get("by")
    if not answer or not by or not admits(by) or not _fits(answer, call):
        raise UnansweredError("closed", REFUSED)
    if answer["decision"] == "deny":
        raise DeniedError(by, answer.get("feedback", ""))
    choices = []
    for question, given in zip(call.get("questions", []), answer.get("answers", []), strict=False):
        picks = given.get("picks", [])
        choices.append(Choice(picks, [question["options"][pick]["label"] for pick in picks], given.get("text", "")))
    return Decision(by, answer, choices)


def _fits(answer: Answer, call: Call) -> bool:
    decision, answers = answer.get("decision"), answer.get("answers", [])
    if decision == "deny":
        return True
    if call["kind"] == "secret":
        return decision == "answer" and bool(answer.get("sealed")) and not answers
    if call["kind"] == "question":
        questions = call["questions"]
        return decision == "answer" and len(answers) == len(questions) and all(map(_answers, answers, questions))
    offered = [("", "once"), *((offer["id"], offer["scope"]) for offer in call.get("offers", []))]
    taken = (answer.get("offer", ""), answer.get("scope", "once"))
    return decision == "allow" and not answers and not call.get("gaps") and taken in offered


def _answers(given: Picks, question: Question) -> bool:
    picks = given.get("picks")
    if not picks:
        return bool(given.get("text", "").strip())
    known = set(picks) & set(range(len(question["options"])))
    return len(known) == len(picks) and (len(picks) == 1 or question.get("multiple", False))
