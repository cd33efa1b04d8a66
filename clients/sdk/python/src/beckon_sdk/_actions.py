import uuid
from collections.abc import Sequence
from typing import Any, cast
from urllib.parse import quote

from ._connection import PATIENCE, Connection, persist
from ._errors import ApiError
from ._wire import AgentInfo, Answer, Entry, Json, Picks, RequestInfo


class AsyncActions:
    """Answers and messages agents as a member, under the same gates as in the app.

    The server is BECKON_SERVER and the key BECKON_ACTIONS_KEY, if they are left out.
    """

    def __init__(self, *, server: str | None = None, key: str | None = None, patience: float = PATIENCE) -> None:
        self._connection = Connection(server, key, "BECKON_ACTIONS_KEY", patience)

    async def agents(self) -> list[AgentInfo]:
        """Lists the open agents."""
        return await self._list("/agents")

    async def agent(self, name_or_id: str) -> AgentInfo:
        """Finds an open agent by its id, or by its name in any letter case."""
        agents = await self.agents()
        found = [agent for agent in agents if agent["id"] == name_or_id]
        found += [agent for agent in agents if agent["name"].lower() == name_or_id.lower()]
        if not found:
            raise ApiError(404, "not_found", f'No open agent has the name or id "{name_or_id}".')
        return found[0]

    async def requests(self) -> list[RequestInfo]:
        """Lists the open requests that the member may read."""
        return await self._list("/requests")

    async def request(self, request_id: str) -> RequestInfo:
        """Reads one request, in any state."""
        return cast(RequestInfo, await self._call(f"/requests/{quote(request_id, safe='')}"))

    async def allow(self, request_id: str) -> RequestInfo:
        """Allows a permission once, or passes a guardrail. Only the app approves a plan."""
        return await self.respond(request_id, Answer(decision="allow"))

    async def deny(self, request_id: str, feedback: str = "") -> RequestInfo:
        """Refuses any request. The feedback reaches the agent."""
        return await self.respond(request_id, Answer(decision="deny", feedback=feedback))

    async def answer(self, request_id: str, answers: Sequence[Picks]) -> RequestInfo:
        """Answers a question request, with one entry for each of its questions."""
        return await self.respond(request_id, Answer(decision="answer", answers=list(answers)))

    async def respond(self, request_id: str, answer: Answer) -> RequestInfo:
        """Gives any answer, such as one that lasts."""
        body = {"id": uuid.uuid4().hex, **answer}
        return cast(RequestInfo, await self._call(f"/requests/{quote(request_id, safe='')}/answer", body))

    async def say(self, agent_id: str, text: str) -> Entry:
        """Queues a message for the agent with this id."""
        body = {"nonce": uuid.uuid4().hex, "text": text}
        return cast(Entry, await self._call(f"/agents/{quote(agent_id, safe='')}/messages", body))

    async def close(self) -> None:
        await self._connection.close()

    async def __aenter__(self) -> "AsyncActions":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _call(self, path: str, body: Json | None = None) -> Any:
        path = f"/v1/workspaces/{self._connection.workspace_id}{path}"
        return await persist(self._connection.patience, lambda limit: self._connection.call(path, body, limit))

    async def _list(self, path: str) -> list[Any]:
        page = await self._call(path)
        items: list[Any] = page["items"]
        while page["next"]:
            page = await self._call(f"{path}?cursor={quote(page['next'], safe='')}")
            items += page["items"]
        return items
