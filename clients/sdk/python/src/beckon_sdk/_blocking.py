"""The blocking classes run the async ones on one background thread, so an agent's heartbeat goes on while it works."""

import asyncio
import functools
import os
import threading
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

from ._actions import AsyncActions
from ._agent import AsyncAgent
from ._wire import Json

P = ParamSpec("P")
T = TypeVar("T")
Self = TypeVar("Self", bound="_Blocking")


@functools.cache
def _background(_pid: int) -> asyncio.AbstractEventLoop:
    """A forked child has none of its parent's threads, so each process gets its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="beckon", daemon=True).start()
    return loop


def _takes_what(inner: Callable[P, object]) -> Callable[[Any], Callable[Concatenate[Any, P], None]]:
    """Shows type checkers and help() the async class's arguments."""
    return functools.wraps(inner.__init__)


def _blocking(method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]) -> Callable[Concatenate[Any, P], T]:
    def call(self: "_Blocking", /, *args: P.args, **kwargs: P.kwargs) -> T:
        future = asyncio.run_coroutine_threadsafe(method(self._inner, *args, **kwargs), self._loop)
        try:
            return future.result()
        finally:
            # Ctrl+C withdraws the request.
            future.cancel()

    return functools.update_wrapper(call, method)


class _Blocking:
    def __init__(self, inner: Any) -> None:
        self._inner, self._loop = inner, _background(os.getpid())

    def close(self) -> None:
        """Closes the connection, and ends an agent."""
        asyncio.run_coroutine_threadsafe(self._inner.close(), self._loop).result()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Agent(_Blocking):
    """AsyncAgent for code that blocks. Any thread may call it."""

    @_takes_what(AsyncAgent)
    def __init__(self, **options: Any) -> None:
        super().__init__(AsyncAgent(**options))

    approve = _blocking(AsyncAgent.approve)
    approve_plan = _blocking(AsyncAgent.approve_plan)
    ask = _blocking(AsyncAgent.ask)
    request = _blocking(AsyncAgent.request)
    messages = _blocking(AsyncAgent.messages)
    set_state = _blocking(AsyncAgent.set_state)
    say = _blocking(AsyncAgent.say)
    set_todos = _blocking(AsyncAgent.set_todos)

    @property
    def standing(self) -> Json:
        """What the server last said of the agent, its agent_id and name among it."""
        return dict(self._inner.standing)


class Actions(_Blocking):
    """AsyncActions for code that blocks. Any thread may call it."""

    @_takes_what(AsyncActions)
    def __init__(self, **options: Any) -> None:
        super().__init__(AsyncActions(**options))

    agents = _blocking(AsyncActions.agents)
    agent = _blocking(AsyncActions.agent)
    requests = _blocking(AsyncActions.requests)
    request = _blocking(AsyncActions.request)
    allow = _blocking(AsyncActions.allow)
    deny = _blocking(AsyncActions.deny)
    answer = _blocking(AsyncActions.answer)
    respond = _blocking(AsyncActions.respond)
    say = _blocking(AsyncActions.say)
