"""Runs MiniStack as a child of beckon-local.

It listens on a free loopback port, which it prints, and stops when its standard
input closes. That happens however the parent ends, so no emulator is left behind
and its state is saved even when the parent is killed.
"""

import asyncio
import fcntl
import os
import signal
import socket
import sys

from hypercorn.asyncio import serve
from hypercorn.config import Config


def refuse_browsers(app, host):
    """MiniStack allows every origin, which would let any web page read the tables."""

    async def guarded(scope, receive, send):
        if scope["type"] != "lifespan":
            headers = dict(scope["headers"])
            if b"origin" in headers or headers.get(b"host") != host.encode():
                await send({"type": "http.response.start", "status": 403, "headers": []})
                await send({"type": "http.response.body", "body": b""})
                return
        await app(scope, receive, send)

    return guarded


def main():
    # Ctrl-C reaches the whole process group, and the parent still has calls to finish.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)

    # The emulator of a parent that was killed may still be saving.
    if state := os.environ.get("STATE_DIR"):
        fcntl.flock(os.open(state, os.O_RDONLY), fcntl.LOCK_EX)

    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    os.environ["GATEWAY_PORT"] = str(port)
    from ministack.app import app  # It reads its port, and later its state, on import.

    config = Config()
    config.bind = [f"fd://{listener.detach()}"]
    config.backlog = 1024
    config.loglevel = "ERROR"
    # A connection closed under a write would be retried, and counted as a second call.
    config.keep_alive_timeout = 3600
    config.keep_alive_max_requests = sys.maxsize
    config.graceful_timeout = 1

    host = f"127.0.0.1:{port}"
    print(f"http://{host}", flush=True)
    asyncio.run(serve(refuse_browsers(app, host), config, shutdown_trigger=lambda: asyncio.to_thread(sys.stdin.read)))


main()
