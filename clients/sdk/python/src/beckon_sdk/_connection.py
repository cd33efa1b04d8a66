import asyncio
import functools
import json
import os
import random
import re
import ssl
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from typing import Any, TypeVar
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx

from ._errors import ApiError, ConfigError, UnreachableError
from ._wire import Json

T = TypeVar("T")

CALL_TIMEOUT = 15.0
FIRST_RETRY = 0.2
FIRST_POLL = 5.0
LONGEST_POLL = 15.0
PATIENCE = 30.0


class NoReplyError(Exception):
    """One try got no reply, or none of Beckon's."""


FAILURES = (ApiError, NoReplyError)


def is_temporary(error: Exception) -> bool:
    """Whether the same call may succeed later: the server wasn't reached, or failed, or was throttled on the way in."""
    if not isinstance(error, ApiError):
        return True
    return error.status >= 500 or error.status == 408 or (error.status == 429 and not error.code)


def is_final(error: Exception) -> bool:
    """Whether Beckon itself refused. What is under way outlasts anything else, such as a hotel's sign-in page."""
    return isinstance(error, ApiError) and not is_temporary(error) and error.code != "" and error.status != 429


def backoff(pause: float) -> Iterator[float]:
    """Pauses that double, each up to a quarter shorter so that clients spread out."""
    while True:
        yield pause * random.uniform(0.75, 1)
        pause = min(2 * pause, LONGEST_POLL)


def check_address(address: str, secure: str, plain: str) -> None:
    """A key goes in clear only to this computer."""
    try:
        url = urlsplit(address)
        scheme, host, _ = url.scheme, url.hostname, url.port
    except ValueError:
        scheme = host = ""
    if not host or scheme not in (secure, plain):
        raise ConfigError(f'"{address}" is not an address that starts with {secure}://.')
    if scheme == plain and not re.fullmatch(r"localhost|127(\.\d+){3}|::1", host):
        raise ConfigError(f"{host} needs {secure}://, since {plain}:// is only for a server on this computer.")


@functools.cache
def certificates() -> ssl.SSLContext:
    """Loading them takes tens of milliseconds, so calls and sockets share one set."""
    context = httpx.create_ssl_context()
    # httpx trusts only its own list, and a company's authority is in the system's.
    context.load_default_certs()
    return context


def proxy_for(server: str) -> str | None:
    """Left to itself, httpx fails on a SOCKS proxy in ALL_PROXY, even where it wouldn't use it."""
    address, proxies = urlsplit(server), getproxies()
    # A proxy is never asked for this computer, where the key goes in clear.
    if address.scheme != "https" or proxy_bypass(address.netloc):
        return None
    proxy = proxies.get("https") or proxies.get("all")
    if not proxy or ("https" not in proxies and proxy.lower().startswith("socks")):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


class Connection:
    def __init__(self, server: str | None, key: str | None, key_variable: str, patience: float) -> None:
        server = (server or os.environ.get("BECKON_SERVER", "")).strip().rstrip("/")
        key = (key or os.environ.get(key_variable, "")).strip()
        if not server:
            raise ConfigError("There is no server: set BECKON_SERVER.")
        if not key:
            raise ConfigError(f"There is no key: make one in the app, and set {key_variable}.")
        check_address(server, "https", "http")
        ids = re.fullmatch(r"bk_([a-z0-9]{16})_([a-z0-9]{16})_[a-z0-9]{16}_\w+", key, re.ASCII)
        if not ids:
            raise ConfigError(f"{key_variable} is not a Beckon key, which starts with bk_.")
        self.workspace_id, self.member_id = ids.groups()
        self.patience = patience
        self.headers = {"Authorization": f"Bearer {key}"}
        self._http = httpx.AsyncClient(
            base_url=server,
            headers={**self.headers, "Content-Type": "application/json"},
            timeout=None,
            verify=certificates(),
            proxy=proxy_for(server),
            trust_env=False,
        )

    async def call(self, path: str, body: Json | None = None, limit: float = CALL_TIMEOUT) -> Any:
        """Makes one try: a POST with a body, a GET without."""
        # A lone surrogate, as in a file name that isn't UTF-8, goes as its JSON escape.
        content = body and json.dumps(body, ensure_ascii=False).encode(errors="backslashreplace")
        try:
            request = self._http.request("POST" if body else "GET", path, content=content or None)
            response = await _bounded(request, min(limit, CALL_TIMEOUT))
            if response.is_success:
                return response.json()
        except (httpx.HTTPError, asyncio.TimeoutError, OSError, ValueError) as error:
            raise NoReplyError from error
        try:
            problem = response.json()
            refusal = ApiError(response.status_code, problem["code"], problem["detail"], problem.get("next"))
        except (ValueError, KeyError, TypeError):
            refusal = ApiError(response.status_code, "", f"The server replied {response.status_code}.")
        raise refusal

    async def close(self) -> None:
        await self._http.aclose()


async def _bounded(work: Coroutine[Any, Any, T], seconds: float) -> T:
    """Before Python 3.12, asyncio.wait_for loses a cancellation that comes just as the work ends."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    try:
        await asyncio.wait([task], timeout=seconds)
    finally:
        late = task.cancel()
    if late:
        raise asyncio.TimeoutError
    return task.result()


async def persist(patience: float, work: Callable[[float], Awaitable[T]]) -> T:
    """Repeats work, which is told the time left and must be harmless to repeat, while its failure may pass."""
    give_up_at, retry = time.monotonic() + patience, backoff(FIRST_RETRY)
    while True:
        try:
            return await work(give_up_at - time.monotonic())
        except FAILURES as error:
            if not is_temporary(error):
                raise
            delay = next(retry)
            if time.monotonic() + delay > give_up_at:
                raise UnreachableError from error
        await asyncio.sleep(delay)
