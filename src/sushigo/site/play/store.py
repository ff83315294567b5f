"""Tables in the database."""

import json
import secrets
import sqlite3
import time
from collections.abc import Container, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sushigo.site.core.database import Database, Statement
from sushigo.site.core.identity import CODE_LETTERS
from sushigo.site.players.filing import file_tables
from sushigo.tables.setup import Setup
from sushigo.tables.store import SavedMove, Store

CODE_LENGTH = 5
_PRUNED_AT_ONCE = 100  # few, since moves wait meanwhile
_UNHURRIED_SECONDS = 30 * 86_400  # the least that such a table is kept after a move
_DATING_SECONDS = 3600
"""How often a table in play renews its date, which is too dear to write with every move."""


@dataclass(frozen=True)
class Listing:
    code: str
    setup: Setup
    created: float
    result: dict[str, Any] | None


class StoredTable(Store):
    def __init__(self, database: Database, code: str) -> None:
        self._database, self._code = database, code
        self._dated = 0.0

    async def save_setup(self, setup: Setup, undone_from: int | None = None) -> None:
        statements = saving_setup(self._code, setup)
        if undone_from is not None:
            statements.append(("DELETE FROM moves WHERE code = ? AND step >= ?", (self._code, undone_from)))
        await self._database.write(*statements)

    async def save_moves(self, moves: Sequence[SavedMove], result: dict[str, Any] | None) -> None:
        code, now = self._code, time.time()
        statements: list[Statement] = [
            ("REPLACE INTO moves VALUES (?, ?, ?, ?)", (code, step, seat, json.dumps(move)))
            for step, seat, move in moves
        ]
        if result:
            statements.append(("UPDATE tables SET result = ? WHERE code = ?", (json.dumps(result), code)))
        if dating := now - self._dated > _DATING_SECONDS:
            statements.append(("UPDATE tables SET played = ? WHERE code = ?", (now, code)))
        await self._database.write(*statements)
        if dating:
            self._dated = now

    async def save_rematch(self, setup: Setup, again: Setup) -> str:
        def link(connection: sqlite3.Connection) -> str:
            rematch = insert(connection, again)
            for statement in saving_setup(self._code, setup.model_copy(update={"rematch": rematch})):
                connection.execute(*statement)
            return rematch

        return await self._database.transact(link)


def insert(connection: sqlite3.Connection, setup: Setup) -> str:
    """Store a new table under a free code."""
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))
        row = (code, time.time())
        if connection.execute("INSERT OR IGNORE INTO tables VALUES (?, '', ?, NULL, 0)", row).rowcount:
            for statement in saving_setup(code, setup):
                connection.execute(*statement)
            return code


def saving_setup(code: str, setup: Setup) -> list[Statement]:
    devices = setup.devices.difference(setup.unlisted)
    return [
        ("UPDATE tables SET setup = ? WHERE code = ?", (json.dumps(setup.model_dump()), code)),
        ("DELETE FROM table_devices WHERE code = ?", (code,)),
        *(("INSERT INTO table_devices VALUES (?, ?)", (code, device)) for device in devices),
    ]


def prune(connection: sqlite3.Connection, before: float, spared: Container[str]) -> int:
    """Delete some tables that were last played at before a moment, and say how many."""
    query = (
        "SELECT code FROM tables WHERE max(created, played) < ?"
        " AND (max(created, played) < ? OR json_extract(setup, '$.unhurried') IS NOT 1)"
    )
    with closing(connection.execute(query, (before, time.time() - _UNHURRIED_SECONDS))) as old:
        codes = list(islice(((code,) for (code,) in old if code not in spared), _PRUNED_AT_ONCE))
    file_tables(connection, [code for (code,) in codes])
    for rows in ("moves", "table_devices", "tables"):
        connection.executemany(f"DELETE FROM {rows} WHERE code = ?", codes)
    return len(codes)


async def load(database: Database, code: str) -> tuple[Listing, list[SavedMove]] | None:
    tables = await database.read("SELECT * FROM tables WHERE code = ?", (code,))
    if not tables:
        return None
    moves = await database.read("SELECT * FROM moves WHERE code = ? ORDER BY step, seat", (code,))
    return listing_of(tables[0]), [
        SavedMove(m["step"], m["seat"], tuple(json.loads(m["move"]))) for m in moves
    ]


async def listings(
    database: Database, device: str, *, finished: bool, count: int, skip: int
) -> list[Listing]:
    """A browser's tables, the newest first."""
    rows = await database.read(
        "SELECT tables.* FROM table_devices JOIN tables USING (code)"
        " WHERE device = ? AND (result IS NOT NULL) = ? ORDER BY created DESC LIMIT ? OFFSET ?",
        (device, finished, count, skip),
    )
    return [listing_of(row) for row in rows]


def listing_of(row: sqlite3.Row) -> Listing:
    setup = Setup.model_validate(json.loads(row["setup"]))
    return Listing(row["code"], setup, row["created"], json.loads(row["result"] or "null"))
