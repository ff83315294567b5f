"""The tables that are in memory. One is loaded when it is asked for and dropped when it is idle."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial

from sushigo.hosting.refusal import Refusal
from sushigo.hosting.runner import Runner
from sushigo.i18n import _
from sushigo.site.core.database import Database
from sushigo.site.core.identity import CODE_LETTERS
from sushigo.site.core.settings import Settings
from sushigo.site.core.throttle import Throttle
from sushigo.site.play import store
from sushigo.site.play.feed import Room
from sushigo.tables.autoplayer import Autoplayer
from sushigo.tables.bot_driver import BotDriver
from sushigo.tables.setup import Caller, Setup
from sushigo.tables.store import SavedMove
from sushigo.tables.table import Table

_PRUNING_SECONDS = 3600


class Registry:
    def __init__(self, settings: Settings, database: Database, runner: Runner) -> None:
        self._settings, self._database = settings, database
        self._driver = BotDriver(runner, settings.patience.thinking_bot)
        self.rooms: dict[str, Room] = {}
        self._loading = asyncio.Lock()
        self._sockets: Counter[str] = Counter()
        limits, throttle = settings.limits, partial(Throttle, enabled=settings.rate_limit)
        self._new_tables = throttle(limits.new_tables_per_minute / 60, limits.new_table_burst)
        self.wrong_codes = throttle(limits.wrong_codes_per_minute / 60, limits.wrong_code_burst)

    def admit_table(self, address: str) -> None:
        """Refuse a new table if the address, or the server, has had enough."""
        self._new_tables.spend(address)
        if len(self.rooms) >= self._settings.limits.tables:
            self._drop(room for room in self.rooms.values() if room.table.over)
        if len(self.rooms) >= self._settings.limits.tables:
            raise Refusal("too_many_tables", _("Every table on this server is in use. Try again later."))

    async def create(self, setup: Setup) -> Room:
        code = await self._database.transact(lambda connection: store.insert(connection, setup))
        return self.rooms.get(code) or self._open(code, setup, time.time(), [])

    async def find(self, code: str, address: str, caller: Caller) -> Room:
        """The table with a code, as typed. An address that keeps guessing finds only tables where it sits."""
        code = "".join(code.split()).upper()
        room = self.rooms.get(code) or await self._load(code)
        if room is None or not room.table.setup.seats_of(caller):
            self.wrong_codes.check(address)
        if room is None:
            self.wrong_codes.spend(address)
            raise Refusal("no_table", _("No table has that code."))
        room.table.last_used = time.monotonic()
        return room

    @contextmanager
    def socket(self, room: Room, address: str, *, seated: bool) -> Iterator[None]:
        """Count an open socket against the limits. Spectators cannot use up the players' share."""
        limits = self._settings.limits
        if (
            self._sockets.total() >= limits.sockets
            or len(room.listeners) >= limits.sockets_per_table // (1 if seated else 2)
            or (self._settings.rate_limit and self._sockets[address] >= limits.sockets_per_address)
        ):
            raise Refusal("too_many_sockets", _("Too many connections are open."))
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    @asynccontextmanager
    async def rewriting(self, device: str) -> AsyncIterator[None]:
        """Hold a browser's games still while they are changed in the store. Those in memory then follow."""
        async with self._loading, AsyncExitStack() as locks:
            tables = [room.table for room in self.rooms.values() if device in room.table.setup.devices]
            for table in tables:
                await locks.enter_async_context(table.lock)
            yield
            for table in (table for table in tables if table.playing):
                if (found := await store.load(self._database, table.code)) and found[0].setup != table.setup:
                    table.reload(found[0].setup, found[1])

    async def keep_house(self) -> None:
        """Notice what changes with time alone, for as long as the server runs."""
        idle = self._settings.patience.idle_table
        prune_at = 0.0
        while True:
            if time.time() >= prune_at and not await self.prune():
                prune_at = time.time() + _PRUNING_SECONDS
            await asyncio.sleep(min(2, idle))
            self._drop(room for room in self.rooms.values() if time.monotonic() - room.table.last_used > idle)
            for count, room in enumerate(tuple(self.rooms.values())):
                room.refresh()
                if count % 100 == 99:
                    await asyncio.sleep(0)

    async def prune(self) -> int:
        """Delete a batch of the tables that are past `keep_days` and not in use, and say how many."""
        if days := self._settings.keep_days:
            async with self._loading:
                before, spared = time.time() - days * 86_400, set(self.rooms)
                with suppress(Refusal):  # the database has logged why it cannot write
                    return await self._database.transact(partial(store.prune, before=before, spared=spared))
        return 0

    def close(self) -> None:
        self._driver.close()
        for room in self.rooms.values():
            room.autoplayer.close()

    async def _load(self, code: str) -> Room | None:
        if len(code) != store.CODE_LENGTH or code.strip(CODE_LETTERS):
            return None
        async with self._loading:
            if code not in self.rooms and (found := await store.load(self._database, code)):
                listing, history = found
                return self.rooms.get(code) or self._open(code, listing.setup, listing.created, history)
        return self.rooms.get(code)

    def _open(self, code: str, setup: Setup, created: float, history: list[SavedMove]) -> Room:
        patience = self._settings.patience
        table = Table(
            code, setup, created, history, store.StoredTable(self._database, code), patience.absent_host
        )
        room = self.rooms[code] = Room(table, Autoplayer(table, self._driver, patience.failed_write))
        room.autoplayer.notice()
        return room

    def _drop(self, rooms: Iterator[Room]) -> None:
        for room in [room for room in rooms if room.is_idle]:
            room.autoplayer.close()
            room.table.observers.clear()
            del self.rooms[room.table.code]
