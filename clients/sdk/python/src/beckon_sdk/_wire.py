"""What goes over the wire, as plain dictionaries. The OpenAPI document has every field."""

from typing import Any, Literal, TypedDict

Json = dict[str, Any]

Remote = Literal["own", "team"]
"""Who may answer: the key's member alone, or whoever's role lets them."""

RequestState = Literal["open", "answered", "delivered", "moved_on", "expired", "closed"]


class Sender(TypedDict):
    member_id: str
    name: str
    own: bool


class Message(TypedDict):
    id: str
    text: str
    by: Sender


class Todo(TypedDict):
    text: str
    status: Literal["pending", "in_progress", "completed"]


class Option(TypedDict, total=False):
    label: str
    description: str
    preview: str


class Question(TypedDict, total=False):
    header: str
    text: str
    multiple: bool
    options: list[Option]


class Offer(TypedDict):
    id: str
    kind: Literal["rule", "tool", "mode", "folder"]
    scope: Literal["session", "project"]
    rule: str


class Call(TypedDict, total=False):
    """What an agent has stopped for."""

    kind: str
    tool: str
    action: Literal["run", "read", "edit", "fetch", "search", "mcp", "subagent", "other"]
    summary: str
    description: str
    arguments: str
    notes: list[str]
    changes: list[Json]
    offers: list[Offer]
    guardrail: str
    questions: list[Question]
    plan: str
    title: str
    port: Json
    secret: Json
    script: bool
    gaps: list[str]


class Picks(TypedDict, total=False):
    picks: list[int]
    text: str


class Answer(TypedDict, total=False):
    id: str
    decision: Literal["allow", "deny", "answer"]
    scope: Literal["once", "session", "project"]
    offer: str
    feedback: str
    answers: list[Picks]
    sealed: str


class AgentInfo(TypedDict):
    id: str
    name: str
    kind: str
    state: Literal["working", "needs_you", "idle", "error", "offline", "ended"]
    project_id: str
    project: str
    runner_id: str
    runner: str


class _WhileOpen(TypedDict, total=False):
    call: Call


class RequestInfo(_WhileOpen):
    id: str
    agent_id: str
    agent: str
    project: str
    kind: str
    state: RequestState
    complete: bool
    summary: str
    deadline: str


class Entry(TypedDict):
    """A message in a chat."""

    id: str
    agent_id: str
    text: str
    state: Literal["waiting", "claimed", "delivered", "unconfirmed", "taken_back", "cancelled"]
