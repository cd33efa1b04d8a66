import contextlib
import itertools
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from ._connection import is_final, persist
from ._errors import ApiError, BeckonError
from ._wire import Json

MAX_EVENTS = 20


@dataclass(eq=False)
class _Batch:
    events: list[Json]
    refusal: ApiError | None = None


class Outbox:
    """Numbers an agent's events and sends them in order, since the server skips one numbered below what it has."""

    def __init__(self, post: Callable[[list[Json], float], Awaitable[None]]) -> None:
        self.numbers = itertools.count(1)
        self._post = post
        self._batches: list[_Batch] = []

    @property
    def owes(self) -> bool:
        return bool(self._batches)

    async def report(self, events: list[Json], patience: float) -> None:
        """Gives up what it can't send, since the caller is told so."""
        batch = self._queue(events)
        try:
            await self._deliver(batch, patience)
        finally:
            self._drop(batch)

    async def confirm(self, events: list[Json], patience: float) -> None:
        """Tells what has already happened. What it can't send now goes with the next report."""
        batches = [self._queue(events[i : i + MAX_EVENTS]) for i in range(0, len(events), MAX_EVENTS)]
        if batches:
            with contextlib.suppress(BeckonError):
                await self._deliver(batches[-1], patience)

    def _queue(self, events: list[Json]) -> _Batch:
        self._batches.append(_Batch([{**event, "seq": next(self.numbers)} for event in events]))
        return self._batches[-1]

    def _drop(self, batch: _Batch) -> None:
        self._batches = [other for other in self._batches if other is not batch]

    async def _deliver(self, batch: _Batch, patience: float) -> None:
        """Sends all up to this batch. Two callers may send the same one, which is harmless."""

        async def send(limit: float) -> None:
            while batch in self._batches:
                oldest = self._batches[0]
                try:
                    await self._post(oldest.events, limit)
                except ApiError as error:
                    if not is_final(error):
                        raise
                    oldest.refusal = error
                self._drop(oldest)
            if batch.refusal:
                raise batch.refusal

        await persist(patience, send)
