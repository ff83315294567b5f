"""Low-priority processes for work that would hold up the tables: thinking bots, hints and reviews."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Hashable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Literal, TypeVar

from sushigo.i18n import _, language, speaking
from sushigo.server.errors import Refusal

T = TypeVar("T")
Lane = Literal["bots", "hints", "reviews", "compiling"]

QUEUE_LENGTH = 64
_NICENESS: dict[Lane, int] = {"bots": 10, "hints": 10, "reviews": 12, "compiling": 10}
_MOST_PROCESSES = 4


class Workers:
    """Each lane has its own processes, started when first needed, so a long review never delays a bot."""

    def __init__(self) -> None:
        self._pools: dict[Lane, ProcessPoolExecutor] = {}
        self._queued: Counter[Lane] = Counter()
        self._begun: dict[object, asyncio.Task[None]] = {}
        self._lifeline, self._our_end = multiprocessing.Pipe(duplex=False)

    async def run(self, function: Callable[..., T], *arguments: object, lane: Lane = "hints") -> T:
        """Call a top-level function in a worker, in the current language."""
        if self._queued[lane] >= QUEUE_LENGTH:
            raise _busy()
        pool = self._pool(lane)
        self._queued[lane] += 1
        try:
            return await asyncio.wrap_future(pool.submit(_call, language(), function, arguments))
        except BrokenProcessPool:
            if self._pools.get(lane) is pool:
                del self._pools[lane]
            raise _busy() from None
        finally:
            self._queued[lane] -= 1

    def begin_once(self, function: Callable[..., object], *arguments: Hashable, lane: Lane = "hints") -> None:
        """Start a preparation that nobody waits for, unless the same one was started before."""

        async def prepare() -> None:
            with suppress(Refusal):  # whatever needs it will do it instead
                await self.run(function, *arguments, lane=lane)

        if (function, arguments) not in self._begun:
            self._begun[function, arguments] = asyncio.create_task(prepare())

    def retire_if_idle(self, lane: Lane) -> None:
        """Give back the memory of a lane's processes."""
        if lane in self._pools and not self._queued[lane]:
            self._pools.pop(lane).shutdown(wait=False)

    def close(self) -> None:
        for task in self._begun.values():
            task.cancel()
        self._our_end.close()
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)
        self._lifeline.close()

    def _pool(self, lane: Lane) -> ProcessPoolExecutor:
        if lane not in self._pools:
            self._pools[lane] = ProcessPoolExecutor(
                max(1, min(_MOST_PROCESSES, (os.cpu_count() or 1) // 2)),
                multiprocessing.get_context("spawn"),
                _start_worker,
                (_NICENESS[lane], self._lifeline),
            )
        return self._pools[lane]


def _busy() -> Refusal:
    return Refusal(503, "busy", _("The server is busy. Try again in a moment."), {"Retry-After": "2"})


def _start_worker(niceness: int, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends its workers
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_server, args=(lifeline,), daemon=True).start()


def _exit_with_server(lifeline: Connection) -> None:
    """Nothing is ever sent down the lifeline: it ends when the server does, even by SIGKILL."""
    try:
        lifeline.poll(None)
    finally:
        os._exit(0)


def _call(code: str, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
    with speaking(code):
        return function(*arguments)
