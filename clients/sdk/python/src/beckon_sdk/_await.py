import contextlib
import re
import time
from datetime import datetime

from ._connection import FAILURES, FIRST_POLL, FIRST_RETRY, Connection, backoff, is_final, is_temporary
from ._doorbell import Doorbell
from ._errors import UnreachableError
from ._wire import Json


async def await_end(connection: Connection, ask: Json) -> Json:
    """Raises a request and waits until it is no longer open, through outages and lost pushes."""
    poll, retry = backoff(FIRST_POLL), backoff(FIRST_RETRY)
    raised, give_up_at = False, time.time() + connection.patience
    with contextlib.closing(Doorbell(connection, ask["agent"])) as bell:
        while True:
            try:
                progress: Json = await (
                    connection.call(f"/v1/ingest/requests/{ask['id']}/collect", {"agent": ask["agent"]})
                    if raised
                    else connection.call("/v1/ingest/requests", ask, give_up_at - time.time())
                )
            except FAILURES as error:
                if is_final(error) if raised else not is_temporary(error):
                    raise
                delay = next(retry)
                if time.time() + delay > give_up_at:
                    raise UnreachableError from error
            else:
                if progress["state"] != "open":
                    return progress
                bell.listen(progress["standing"]["socket_url"])
                # The server's clock counts, since this computer's may be wrong.
                left = _seconds(progress["deadline"]) - _seconds(progress["standing"]["now"])
                raised, give_up_at, retry = True, time.time() + left, backoff(FIRST_RETRY)
                delay = min(next(poll), max(left, FIRST_RETRY))
            await bell.wait(delay)


def _seconds(moment: str) -> float:
    """Python 3.10 parses neither nanoseconds nor a Z, and a whole second is exact enough."""
    return datetime.strptime(re.sub(r"\.\d+", "", moment), "%Y-%m-%dT%H:%M:%S%z").timestamp()
