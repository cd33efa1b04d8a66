import asyncio
import contextlib
import json
import math
import time
import uuid
from collections.abc import Coroutine, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

from ._await import await_end
from ._connection import FAILURES, FIRST_POLL, PATIENCE, Connection, backoff, is_final
from ._decision import REFUSED, Choice, Decision, decide
from ._doorbell import Doorbell
from ._errors import BeckonError, ClosedError, UnansweredError
from ._outbox import Outbox
from ._wire import Call, Json, Message, Question, Remote, Sender, Todo

T = TypeVar("T")

# How long a confirmation holds up its caller, and how often it is tried again after that.
BRIEFLY = 5.0
LONGEST_WAIT = 3600.0
# Just over what the server keeps of a message, so that it is the server that cuts, with a mark.
MAX_SAID = 33_000
WORKING = {"type": "state", "state": "working"}


class AsyncAgent:
    """A program as people see it in Beckon. It appears with its first call, and ends with `close` or its `with`.

    Times are in seconds. Every argument is optional:

    - server, key: BECKON_SERVER and BECKON_KEY, a report key.
    - project: the working folder's name. project_key tells projects of one name apart.
    - session: if it is the same on each run, the agent keeps its name. Two runs at once need two.
    - remote: who may answer. Each wait can name its own.
    - messages: lets people message the agent before its first call of `messages`.
    - patience: how long a call is retried while the server can't be reached. An open request waits until its deadline.
    """

    def __init__(
        self,
        *,
        server: str | None = None,
        key: str | None = None,
        project: str | None = None,
        project_key: str | None = None,
        branch: str = "",
        kind: str = "api",
        session: str | None = None,
        remote: Remote = "own",
        messages: bool = False,
        patience: float = PATIENCE,
        heartbeat: float = 600,
    ) -> None:
        self._connection = Connection(server, key, "BECKON_KEY", patience)
        project = project or Path.cwd().name or "/"
        self._who: Json = {
            "kind": kind,
            "session": session or uuid.uuid4().hex,
            "life": uuid.uuid4().hex,
            "project": {"key": project_key or project, "name": project},
            "branch": branch,
            "remote": remote,
            "abilities": ["requests", "messages"] if messages else ["requests"],
        }
        self.standing: Json = {}
        """What the server last said of the agent, its agent_id and name among it."""
        self._outbox = Outbox(self._post)
        self._briefly, self._every = min(patience, BRIEFLY), heartbeat
        self._heartbeat: asyncio.Task[None] | None = None
        self._calls: set[asyncio.Task[Any]] = set()
        self._received: set[str] = set()
        self._asking = self._team_waits = 0
        self._closed = False

    async def approve(
        self,
        tool: str,
        input: object = None,
        *,
        command: str = "",
        description: str = "",
        timeout: float = LONGEST_WAIT,
        remote: Remote | None = None,
    ) -> Decision:
        """Waits for a person, and returns only if they allowed it. They allow what this shows, so leave nothing out."""
        call = Call(kind="permission", tool=tool, action="run", summary=command, description=description)
        if input is not None or not command:
            call["action"] = "other"
            call["arguments"] = json.dumps({} if input is None else input, indent=2, ensure_ascii=False)
        return await self.request(call, timeout=timeout, remote=remote)

    async def approve_plan(self, plan: str, *, timeout: float = LONGEST_WAIT, remote: Remote | None = None) -> Decision:
        """Waits for a person in the app, and returns only if they approved."""
        return await self.request(Call(kind="plan", plan=plan), timeout=timeout, remote=remote)

    async def ask(
        self, text: str, options: Sequence[str], *, timeout: float = LONGEST_WAIT, remote: Remote | None = None
    ) -> Choice:
        """Puts a question with up to six options. The person may type words of their own instead, or as well."""
        question = Question(text=text, options=[{"label": label} for label in options])
        decision = await self.request(Call(kind="question", questions=[question]), timeout=timeout, remote=remote)
        return decision.choices[0]

    async def request(self, call: Call, *, timeout: float = LONGEST_WAIT, remote: Remote | None = None) -> Decision:
        """Raises any request, and waits for it. Cancelling withdraws it.

        Anything but a yes raises: DeniedError, UnansweredError, ApiError, UnreachableError, ClosedError.
        """
        with self._waiting(remote) as who:
            return await self._within(self._request(who, call, timeout))

    async def messages(self, *, timeout: float = math.inf, remote: Remote | None = None) -> list[Message]:
        """Shows the agent as idle until someone writes to it, and returns all that waits, oldest first.

        Each comes once. A message is a request and never consent. At the timeout there are none.
        """
        self._who["abilities"] = ["requests", "messages"]
        with self._waiting(remote) as who:
            return await self._within(self._messages(who, time.time() + timeout))

    async def set_state(self, state: Literal["working", "idle", "error"]) -> None:
        await self._report({"type": "state", "state": state})

    async def say(self, text: str) -> None:
        """Adds Markdown to the agent's chat."""
        await self._report({"type": "reply", "text": text[:MAX_SAID]})

    async def set_todos(self, todos: Sequence[Todo]) -> None:
        """Replaces the agent's todo list."""
        await self._report({"type": "todos", "todos": list(todos)})

    async def close(self) -> None:
        """Ends the agent, which withdraws its requests and erases its chat."""
        if self._closed:
            return
        self._closed = True
        if self._heartbeat:
            running = [self._heartbeat, *self._calls]
            for task in running:
                task.cancel()
            await asyncio.wait(running)
            await self._outbox.confirm([{"type": "end"}], self._briefly)
        await self._connection.close()

    async def __aenter__(self) -> "AsyncAgent":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _within(self, work: Coroutine[Any, Any, T]) -> T:
        """Runs a call as a task of its own, which closing the agent cancels."""
        if self._closed:
            work.close()
            raise ClosedError
        self._heartbeat = self._heartbeat or asyncio.create_task(self._beat())
        task = asyncio.create_task(work)
        self._calls.add(task)
        task.add_done_callback(self._calls.discard)
        try:
            return await task
        except asyncio.CancelledError:
            if self._closed:
                raise ClosedError from None
            raise

    @contextlib.contextmanager
    def _waiting(self, remote: Remote | None) -> Iterator[Json]:
        who = {**self._who, "remote": remote or self._who["remote"]}
        team = who["remote"] == "team"
        self._team_waits += team
        try:
            yield who
        finally:
            self._team_waits -= team

    async def _request(self, who: Json, call: Call, timeout: float) -> Decision:
        ask: Json = {
            "agent": who,
            "id": uuid.uuid4().hex,
            "call": {"detail": "full", **call},
            "wait_seconds": max(1, math.ceil(min(timeout, LONGEST_WAIT))),
            "seq": next(self._outbox.numbers),
        }
        outcome = {"outcome": "moved_on", "why": "turn_ended"}
        self._asking += 1
        try:
            progress = await await_end(self._connection, ask)
            self.standing = progress["standing"]
            if progress["state"] == "answered":
                outcome = {"outcome": "delivered"}
            return decide(call, progress, lambda by: self._admits(who, by))
        except UnansweredError as error:
            if error.why == REFUSED:
                outcome = {"outcome": "closed", "why": REFUSED}
            raise
        finally:
            self._asking -= 1
            events = [{"type": "outcome", "request": ask["id"], **outcome}, *([] if self._asking else [WORKING])]
            if not self._closed:
                await self._outbox.confirm(events, self._briefly)

    async def _messages(self, who: Json, until: float) -> list[Message]:
        await self.set_state("idle")
        poll = backoff(FIRST_POLL)
        with contextlib.closing(Doorbell(self._connection, who)) as bell:
            bell.listen(self.standing["socket_url"])
            while True:
                fresh = await self._receive(who, await self._claim(who))
                if fresh or time.time() >= until:
                    return fresh
                await bell.wait(min(next(poll), until - time.time()))

    async def _claim(self, who: Json) -> list[Message]:
        try:
            claimed = await self._connection.call("/v1/ingest/messages/claim", {"agent": who, "only": "message"})
        except FAILURES as error:
            if is_final(error):
                raise
            return []
        if claimed["standing"].get("ended"):
            raise ClosedError
        return [item for item in claimed["items"] if item["id"] not in self._received]

    async def _receive(self, who: Json, items: list[Message]) -> list[Message]:
        self._received.update(item["id"] for item in items)
        fresh = [item for item in items if self._admits(who, item["by"])]
        receipts = [
            {"type": "receipt", "message": item["id"], "receipt": "delivered" if item in fresh else "cancelled"}
            for item in items
        ]
        await self._outbox.confirm([*receipts, WORKING] if fresh else receipts, self._briefly)
        return fresh

    def _admits(self, who: Json, by: Sender) -> bool:
        """Goes by the member that the key names, and not by the server's word that this is the runner."""
        return bool(who["remote"] == "team") or by["member_id"] == self._connection.member_id

    async def _report(self, event: Json) -> None:
        await self._within(self._outbox.report([event], self._connection.patience))
        if self.standing.get("ended"):
            raise ClosedError

    async def _post(self, events: list[Json], limit: float) -> None:
        # A report mustn't shut teammates out of a wait that is under way.
        who = {**self._who, "remote": "team"} if self._team_waits else self._who
        self.standing = await self._connection.call("/v1/ingest/report", {"agent": who, "events": events}, limit)

    async def _beat(self) -> None:
        due = time.time() + self._every
        while not self._closed:
            await asyncio.sleep(min(self._every, BRIEFLY))
            if self._outbox.owes or time.time() >= due:
                try:
                    await self._outbox.report([], self._connection.patience)
                except BeckonError as error:
                    if not is_final(error):
                        continue
                due = time.time() + self._every
