"""Low-priority processes for work that would hold up the tables: thinking bots, hints and reviews."""

import asyncio
import os
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from typing import TypeVar

from sushigo.hosting.processes import ProcessPool
from sushigo.hosting.refusal import Refusal
from sushigo.hosting.runner import Lane, Runner
from sushigo.i18n import _, language, speaking

T = TypeVar("T")

QUEUE_LENGTH = 64
_NICENESS: dict[Lane, int] = {"bots": 10, "hints": 10, "reviews": 12, "compiling": 10, "idle": 19}
_PROCESSES = max(1, min(4, (os.cpu_count() or 1) // 2))  # in each lane


class _NotCompiled(Exception):
    """A worker met code that it would have to compile."""


class Workers(Runner):
    """Each lane has its own processes, started when first needed, so a long review never delays a bot."""

    def __init__(self) -> None:
        self._pools: dict[Lane, ProcessPool] = {}
        self._queued: Counter[Lane] = Counter()
        self._running: Counter[Lane] = Counter()
        # Jobs wait here and not in a pool's own queue, from which they cannot all be withdrawn.
        self._free: dict[Lane, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(_PROCESSES))

    async def run(self, function: Callable[..., T], *arguments: object, lane: Lane = "hints") -> T:
        """A job can be cancelled until a worker has it."""
        if self._queued[lane] >= QUEUE_LENGTH:
            raise _busy()
        self._queued[lane] += 1
        try:
            await self._free[lane].acquire()
            self._running[lane] += 1
            job = asyncio.create_task(self._occupy(lane, function, arguments))
            job.add_done_callback(lambda job: job.cancelled() or job.exception())  # nobody may be waiting
            return await asyncio.shield(job)
        finally:
            self._queued[lane] -= 1

    async def search(self, function: Callable[..., T], *arguments: object, lane: Lane = "hints") -> T:
        """A call that would first compile for a minute does so in the lane for that."""
        try:
            return await self.run(_without_compiling, function, *arguments, lane=lane)
        except _NotCompiled:
            return await self.run(function, *arguments, lane="compiling")

    async def warm_up(self, function: Callable[..., object], *arguments: object, lane: Lane) -> None:
        """Compiling in another lane fills the cache on disk without holding up what is ready."""
        with suppress(_NotCompiled):
            await self.run(_without_compiling, function, *arguments, lane=lane)
            return
        try:
            await self.run(function, *arguments, lane="compiling")
            await self.run(function, *arguments, lane=lane)
        finally:
            if "compiling" in self._pools and not (self._queued + self._running)["compiling"]:
                self._pools.pop("compiling").shutdown(wait=False)  # to give back its memory

    async def offload(self, function: Callable[..., T], *arguments: object) -> T:
        return await asyncio.to_thread(function, *arguments)

    def close(self) -> None:
        while self._pools:
            self._pools.popitem()[1].terminate()

    async def _occupy(self, lane: Lane, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
        try:
            if lane not in self._pools:
                self._pools[lane] = ProcessPool(_PROCESSES, partial(_start_worker, _NICENESS[lane]))
            pool = self._pools[lane]
            return await asyncio.wrap_future(pool.submit(_call, language(), function, arguments))
        except BrokenProcessPool:
            if self._pools.get(lane) is pool:
                del self._pools[lane]
            raise _busy() from None
        finally:
            self._running[lane] -= 1
            self._free[lane].release()


def _busy() -> Refusal:
    return Refusal("busy", _("The server is busy. Try again in a moment."), retry_seconds=2)


def _start_worker(niceness: int) -> None:
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    if hasattr(os, "nice"):
        os.nice(niceness)


def _without_compiling(function: Callable[..., T], *arguments: object) -> T:
    from sushigo.sim.jit import announce_compilation

    def refuse(_notice: str) -> None:
        raise _NotCompiled

    with announce_compilation(refuse):
        return function(*arguments)


def _call(code: str, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
    with speaking(code):
        return function(*arguments)
