"""Slow answers are worked out once, in fair turns, and only for those who wait."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import wraps

import pytest
from support.tables import new_table, wait_for

from sushigo.hosting.refusal import Refusal
from sushigo.server import workers
from sushigo.site.coach.hints import while_connected
from sushigo.site.core.shared_work import SharedWork


def in_a_loop(test):
    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(**fixtures), 120)).result()

    return run


class Desk:
    """Work that lasts until `done` is set."""

    def __init__(self):
        self.shared, self.begun, self.done = SharedWork(), [], asyncio.Event()

    async def work(self, key):
        self.begun.append(key)
        await self.done.wait()
        return key.upper()

    async def ask(self, key, queue=None):
        asker = asyncio.create_task(self.shared.get(key, lambda: self.work(key), queue))
        for _ in range(5):
            await asyncio.sleep(0)
        return asker


@in_a_loop
async def test_repeats_are_merged_and_outlive_the_first_asker():
    desk = Desk()
    first, second = await desk.ask("a"), await desk.ask("a")
    first.cancel()
    desk.done.set()
    assert (await second, await (await desk.ask("a")), desk.begun) == ("A", "A", ["a"])


@in_a_loop
async def test_a_table_has_one_job_at_a_time_and_none_for_those_who_left():
    desk = Desk()
    askers = [await desk.ask(key, table) for key, table in zip("abcd", "XXXY", strict=True)]
    assert desk.begun == ["a", "d"]
    askers[1].cancel()
    await asyncio.wait([askers[1]])
    desk.done.set()
    assert (await askers[2], desk.begun) == ("C", ["a", "d", "c"])


@in_a_loop
async def test_a_closed_connection_ends_the_wait():
    class Gone:
        async def receive(self):
            return {"type": "http.disconnect"}

    desk = Desk()
    await desk.ask("a", "X")
    with pytest.raises(Refusal):
        await while_connected(Gone(), desk.shared.get("b", lambda: desk.work("b"), "X"))
    last = await desk.ask("c", "X")
    desk.done.set()
    assert (await last, desk.begun) == ("C", ["a", "c"])


@in_a_loop
async def test_a_job_that_waits_for_a_process_can_be_withdrawn(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_PROCESSES", 1)
    with closing(workers.Workers()) as pool:
        jobs = [asyncio.create_task(pool.run(os.mkdir, tmp_path / name)) for name in "abc"]
        await asyncio.sleep(0)
        jobs[1].cancel()
        await jobs[2]
    assert sorted(os.listdir(tmp_path)) == ["a", "c"]


@pytest.mark.slow
@in_a_loop
async def test_a_search_that_must_compile_leaves_the_hints_lane(monkeypatch):
    monkeypatch.setattr(workers, "_PROCESSES", 1)
    with closing(workers.Workers()) as pool:
        compiling = "__import__('sushigo.sim.jit').sim.jit.kernel(lambda pid: pid)(__import__('os').getpid())"
        hints = await pool.search(os.getpid)
        assert await pool.run(os.getpid) == hints != await pool.search(eval, compiling)


def test_the_hint_route_searches_once_for_each_question(client):
    asked = []

    async def search(_function, view, played, _names, _levels):
        asked.append((view.step, played))
        return {}

    client.app.state.runner.search = search
    host = new_table(client, bots=["easy"])

    def ask(**query):
        return client.get(f"/coach/tables/{host.code}/hint", params=query, headers=host.headers).json()[
            "step"
        ]

    assert ask() == ask() == ask(move=["egg", "squid"]) == 0
    host.pick()
    wait_for(lambda: ask() == 1)
    assert asked == [(0, None), (0, ("egg", "squid")), (1, None)]
