"""How many tables one server process carries. Starts its own server on loopback, and stops it.

    python benchmarks/load.py                  500 four-player tables, a move a second each, for 36 seconds
    python benchmarks/load.py --busy           the same while `expert` bots think and games are reviewed
    python benchmarks/load.py --saturate       more moves a second until the reveal is late
    python benchmarks/load.py --socket live    programs' sockets, which carry less than the pages'
    python benchmarks/load.py --beside SRC     also another checkout's server, under the same load at once

Every seat has its own socket and its own HTTP connection. A reveal's delay runs from the moment at which
a turn's last move was due to be sent until a seat has the next step, so it counts the commit to disk and
this driver's own lag. Reveals are late when their 99th percentile is over 100 ms.
"""

import argparse
import asyncio
import contextlib
import gc
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from typing import Any

import psutil
import uvloop
from websockets.asyncio.client import connect

from sushigo import Game, Rules
from sushigo.server.launch import allow_many_sockets

PLAYERS = 4
LATE_MS = 100
_STEP = re.compile(rb'"step":(\d+),"over":(true|false)')
_FIRST_LEGAL = re.compile(rb'"legal":\[(\[[^]]*\])')


class Http:
    """One kept-alive connection. A general client would use more processor time than the server does."""

    def __init__(self, port: int) -> None:
        self._port, self._stream = port, None

    async def request(self, method: str, path: str, body: object = None, token: str = "") -> Any:
        if self._stream is None or self._stream[0].at_eof():
            await self.open()
        reader, writer = self._stream
        data = json.dumps(body or {})
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        answer = await (reader.readexactly(int(length[1])) if length else reader.readuntil(b"\r\n0\r\n\r\n"))
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{path}: {answer.decode()}")
        return json.loads(answer) if length else answer

    async def open(self) -> None:
        self.close()
        self._stream = await asyncio.open_connection("127.0.0.1", self._port, limit=2**22)

    def close(self) -> None:
        if self._stream:
            self._stream[1].close()


class Seat:
    def __init__(self, table: "Table", token: str) -> None:
        self.table, self.token, self.http = table, token, Http(table.port)
        self.step, self.over, self.move, self.changed = -1, False, None, asyncio.Event()

    async def listen(self) -> None:
        url = f"ws://127.0.0.1:{self.table.port}/api/tables/{self.table.code}/{self.table.socket}"
        headers = {"Authorization": f"Bearer {self.token}"}
        async with connect(
            url, additional_headers=headers, proxy=None, ping_interval=None, open_timeout=60
        ) as socket:
            while not self.over:
                message = await socket.recv(decode=False)
                if (found := _STEP.search(message)) and int(found[1]) > self.step:
                    if self.step >= 0:
                        self.table.delays.append(time.monotonic() - self.table.last_due)
                    self.step, self.over = int(found[1]), found[2] == b"true"
                    self.move = None if self.over else json.loads(_FIRST_LEGAL.search(message)[1])
                    self.changed.set()

    async def reach(self, step: int) -> None:
        while self.step < step:
            self.changed.clear()
            await self.changed.wait()


class Table:
    """Four people who take turns to move, and play again when the game ends."""

    def __init__(self, port: int, socket: str, tasks: asyncio.TaskGroup) -> None:
        self.port, self.socket, self._tasks = port, socket, tasks
        self.delays: list[float] = []
        self.listeners: list[asyncio.Task[None]] = []
        self.last_due, self.moves = 0.0, 0

    async def seat_players(self) -> None:
        with contextlib.closing(Http(self.port)) as http:
            host = await http.request(
                "POST", "/api/tables", {"rules": {"edition": "base", "players": PLAYERS}}
            )
            guests = [
                await http.request("POST", f"/api/tables/{host['code']}/seats") for _ in range(PLAYERS - 1)
            ]
        self.seats = [Seat(self, each["token"]) for each in (host, *guests)]
        await self._sit(host["code"])

    async def _sit(self, code: str) -> None:
        self.code, self._played = code, 0
        for seat in self.seats:
            seat.step, seat.over = -1, False
        self.listeners = [self._tasks.create_task(seat.listen()) for seat in self.seats]
        for seat in self.seats:
            await seat.reach(0)

    async def play(self, start: float, end: float, rate: float) -> None:
        due = start
        while max(due, time.monotonic()) < end:
            await asyncio.sleep(due - time.monotonic())
            await self.move(due)
            due += 1 / rate

    async def move(self, due: float) -> None:
        step, index = divmod(self._played, PLAYERS)
        seat, path = self.seats[index], f"/api/tables/{self.code}"
        await seat.reach(step)
        if seat.over:
            await asyncio.wait(self.listeners)
            await self._sit((await seat.http.request("POST", f"{path}/rematch", token=seat.token))["code"])
            return
        if index == PLAYERS - 1:
            self.last_due = due
        await seat.http.request("POST", f"{path}/moves", {"step": step, "move": seat.move}, seat.token)
        self._played += 1
        self.moves += 1


async def keep_bots_thinking(port: int, done: list[str]) -> None:
    """Play against three `expert` bots as fast as they answer."""
    with contextlib.closing(Http(port)) as http:
        while True:
            host = await http.request(
                "POST", "/api/tables", {"rules": {"players": 4}, "bots": ["expert"] * 3}
            )
            path, token = f"/api/tables/{host['code']}", host["token"]
            while not (view := await http.request("GET", f"{path}/view", token=token))["over"]:
                if view["legal"]:
                    await http.request(
                        "POST", f"{path}/moves", {"step": view["step"], "move": view["legal"][0]}, token
                    )
                    done.append("turn")
                await asyncio.sleep(0.1)


async def keep_reviewing(port: int, done: list[str]) -> None:
    game, chance = Game(Rules("base", PLAYERS), seed=0), random.Random(0)
    while not game.over:
        for seat in game.waiting:
            game.play(seat, chance.choice(game.view(seat).legal))
    with contextlib.closing(Http(port)) as http:
        while True:
            await http.request("POST", "/review/upload/run?seat=0", game.record())
            done.append("review")


async def measure(
    tables: list[Table], server: psutil.Process, rate: float, seconds: float
) -> dict[str, float]:
    for table in tables:
        table.delays, table.moves = [], 0
    chance, start, cpu = random.Random(0), time.monotonic(), sum(server.cpu_times()[:2])
    await asyncio.gather(
        *(table.play(start + chance.random() / rate, start + seconds, rate) for table in tables)
    )
    moves, delays = sum(table.moves for table in tables), sorted(d for table in tables for d in table.delays)
    return {
        "offered": len(tables) * rate,
        "moves_per_second": round(moves / (time.monotonic() - start)),
        "p50_ms": round(1000 * delays[len(delays) // 2], 1),
        "p99_ms": round(1000 * delays[len(delays) * 99 // 100], 1),
        "cpu_ms_per_move": round(1000 * (sum(server.cpu_times()[:2]) - cpu) / moves, 2),
        "server_mb": round(server.memory_info().rss / 1e6),
        "workers_mb": round(sum(child.memory_info().rss for child in server.children()) / 1e6),
    }


async def drive(options: argparse.Namespace, source: str, server: psutil.Process, port: int) -> None:
    async with asyncio.timeout(600), asyncio.TaskGroup() as tasks:
        done: list[str] = []
        busy = [
            tasks.create_task(job(port, done)) for job in (keep_bots_thinking, keep_reviewing) if options.busy
        ]
        tables = [Table(port, options.socket, tasks) for _ in range(options.tables)]
        for first in range(0, len(tables), 25):
            await asyncio.gather(
                *(_prepare(table, first + n) for n, table in enumerate(tables[first : first + 25]))
            )
        gc.freeze()
        for rate in (1, 1.5, 2, 2.5, 3, 4, 5, 6) if options.saturate else (options.rate,):
            figures = await measure(tables, server, rate, options.seconds or (6 if options.saturate else 36))
            figures |= {f"busy_{what}s": done.count(what) for what in set(done)}
            print(json.dumps(figures | ({"source": source} if source else {})), flush=True)
            if figures["p99_ms"] > LATE_MS:
                break
        for task in (*busy, *(task for table in tables for task in table.listeners)):
            task.cancel()
        for table in tables:
            for seat in table.seats:
                seat.http.close()


async def _prepare(table: Table, number: int) -> None:
    """Tables are at different points of their turns, as real ones would be."""
    await table.seat_players()
    for _ in range(number % PLAYERS):
        await table.move(time.monotonic())


@contextlib.contextmanager
def own_server(source: str = "") -> Iterator[tuple[psutil.Process, int]]:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-c", "from sushigo.cli import main; main()", "serve", "--port", "0"]
        command += ["--data", data, "--no-browser", "--no-rate-limit"]
        environment = os.environ | ({"PYTHONPATH": source} if source else {})
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
            try:
                yield psutil.Process(process.pid), int(process.stdout.readline().rpartition(":")[2])
            finally:
                process.terminate()


async def drive_all(options: argparse.Namespace) -> None:
    with contextlib.ExitStack() as stack:
        servers = [(source, *stack.enter_context(own_server(source))) for source in ("", *options.beside)]
        await asyncio.gather(*(drive(options, *server) for server in servers))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--tables", type=int, default=500, choices=range(4, 1201), metavar="4..1200")
    parser.add_argument("--seconds", type=int, choices=range(5, 301), metavar="5..300")
    parser.add_argument("--rate", type=int, default=1, choices=range(1, 21), metavar="1..20")
    parser.add_argument("--beside", action="append", default=[], metavar="SRC")
    parser.add_argument("--socket", choices=("page", "live"), default="page")
    parser.add_argument("--busy", action="store_true")
    parser.add_argument("--saturate", action="store_true")
    options = parser.parse_args()
    for source in options.beside:
        if not os.path.isdir(os.path.join(source, "sushigo")):
            parser.error(f"--beside: {source} is not a checkout's src folder")
    allow_many_sockets()
    uvloop.run(drive_all(options))


if __name__ == "__main__":
    main()
