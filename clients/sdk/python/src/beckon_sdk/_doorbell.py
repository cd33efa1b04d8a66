import asyncio
import contextlib
import time
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from ._connection import CALL_TIMEOUT, FIRST_RETRY, Connection, backoff, certificates, check_address
from ._errors import ConfigError
from ._wire import Json

# Ping frames find a dead connection and aren't billed.
# Only a text frame keeps API Gateway from closing an idle one.
PING_EVERY = 30
KEEPALIVE_EVERY = 8 * 60
# How long after a dial the server may still miss the new connection.
SETTLING = 1


class Doorbell:
    """Says when it is worth asking the server again. Nothing that counts comes over the socket."""

    def __init__(self, connection: Connection, who: Json) -> None:
        self._headers = connection.headers
        self._query = urlencode({"kind": who["kind"], "session": who["session"]})
        self._rung = asyncio.Event()
        self._listening: asyncio.Task[None] | None = None

    def listen(self, socket_url: str) -> None:
        """Keeps a socket open until close. A second call does nothing."""
        self._listening = self._listening or asyncio.create_task(self._redial(f"{socket_url}?{self._query}"))

    def close(self) -> None:
        if self._listening:
            self._listening.cancel()

    async def wait(self, seconds: float) -> None:
        """Returns when the time is up, on a push, or whenever one may have been missed."""
        timer = asyncio.get_running_loop().call_later(seconds, self._rung.set)
        try:
            await self._rung.wait()
        finally:
            timer.cancel()
        self._rung.clear()

    async def _redial(self, url: str) -> None:
        redial = backoff(FIRST_RETRY)
        while True:
            began = time.monotonic()
            # Without a socket, polling still finds the answer.
            with contextlib.suppress(WebSocketException, OSError, asyncio.TimeoutError, ConfigError, ImportError):
                await self._attend(url)
            if time.monotonic() - began > PING_EVERY:
                redial = backoff(FIRST_RETRY)
            await asyncio.sleep(next(redial))

    async def _attend(self, url: str) -> None:
        check_address(url, "wss", "ws")
        secure = url.startswith("wss:")
        socket = await _Dial(
            url,
            additional_headers=self._headers,
            open_timeout=CALL_TIMEOUT,
            ping_interval=PING_EVERY,
            ssl=certificates() if secure else None,
            proxy=True if secure else None,
        )
        self._rung.set()
        settled = asyncio.get_running_loop().call_later(SETTLING, self._rung.set)
        keepalive = asyncio.create_task(_keep_open(socket))
        try:
            async for _ in socket:
                self._rung.set()
        finally:
            self._rung.set()
            settled.cancel()
            keepalive.cancel()
            socket.transport.abort()


class _Dial(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """Follows no redirect, which would take the key along."""
        return exc


async def _keep_open(socket: ClientConnection) -> None:
    with contextlib.suppress(WebSocketException):
        while True:
            await asyncio.sleep(KEEPALIVE_EVERY)
            await socket.send('{"action":"ping"}')
