"""Runs MiniStack as a child of beckon-local.

It listens on a loopback port, prints its address, and stops when its standard
input closes. That happens however the parent ends, so no emulator is left behind
and its state is saved even when the parent is killed.
"""

import asyncio
import fcntl
import http.server
import itertools
import json
import os
import re
import signal
import socket
import sys

from hypercorn.asyncio import serve
from hypercorn.config import Config

PAGE_BYTES = 1 << 20


def refuse_other_sites(app, port):
    """MiniStack allows every origin, which would let any web page read the tables."""
    own_host = re.compile(rb"(127\.0\.0\.1|[\w-]+\.execute-api\.localhost):%d" % port)

    async def guarded(scope, receive, send):
        if scope["type"] != "lifespan":
            headers = dict(scope["headers"])
            host = headers.get(b"host", b"")
            if not own_host.fullmatch(host) or headers.get(b"origin") not in (None, b"http://" + host):
                await send({"type": "http.response.start", "status": 403, "headers": []})
                await send({"type": "http.response.body", "body": b""})
                return
        await app(scope, receive, send)

    return guarded


def serve_each_event_once():
    """MiniStack hands a Go function its event again if it polls before it is stopped, and keeps the later result."""
    parse = http.server.BaseHTTPRequestHandler.parse_request

    def parse_once(self):
        if not parse(self):
            return False
        if not self.path.endswith("/runtime/invocation/next"):
            return True
        # Each invocation has a server of its own.
        first = not hasattr(self.server, "event_served")
        self.server.event_served = True
        return first

    http.server.BaseHTTPRequestHandler.parse_request = parse_once


def end_pages_at_a_megabyte():
    """MiniStack returns all of a query at once, which would hide code that doesn't follow pages."""
    from ministack.services import dynamodb

    query = dynamodb._query

    def query_one_page(data):
        status, headers, body = query(data)
        if len(body) > PAGE_BYTES:
            sizes = itertools.accumulate(map(dynamodb._item_size_bytes, json.loads(body).get("Items", [])))
            for count, size in enumerate(sizes, 1):
                if size >= PAGE_BYTES:
                    return query({**data, "Limit": count})
        return status, headers, body

    dynamodb._query = query_one_page


def main():
    serve_each_event_once()
    # Ctrl-C reaches the whole process group, and the parent still has calls to finish.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)

    # The emulator of a parent that was killed may still be saving.
    if state := os.environ.get("STATE_DIR"):
        fcntl.flock(os.open(state, os.O_RDONLY), fcntl.LOCK_EX)

    listener = socket.create_server(("127.0.0.1", int(sys.argv[1])), backlog=1024)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    os.environ.update(GATEWAY_PORT=str(port), AWS_ENDPOINT_URL=url)
    from ministack.app import app  # It reads its port, and later its state, on import.

    end_pages_at_a_megabyte()

    config = Config()
    config.bind = [f"fd://{listener.detach()}"]
    config.backlog = 1024
    config.loglevel = "ERROR"
    # A connection closed under a write would be retried, and counted as a second call.
    config.keep_alive_timeout = 3600
    config.keep_alive_max_requests = sys.maxsize
    config.graceful_timeout = 1

    print(url, flush=True)
    asyncio.run(
        serve(refuse_other_sites(app, port), config, shutdown_trigger=lambda: asyncio.to_thread(sys.stdin.read))
    )


main()
