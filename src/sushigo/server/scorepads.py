"""Keeps score pads in the database. Knowing a pad's code is what lets a phone fill it in."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from sqlite3 import Connection, Row
from typing import NamedTuple, TypeVar

from sushigo.i18n import _, language, speaking
from sushigo.scorekeeper.draft import MOST_GAMES, Played
from sushigo.scorekeeper.pad import Pad
from sushigo.server.database import Database
from sushigo.server.errors import Refusal

T = TypeVar("T")

MOST_PADS = 200_000  # on one server; a browser's history holds as many as one file

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 12
_BY_CODE = "SELECT * FROM score_pads WHERE code = ?"
_MINE = "SELECT score_pads.* FROM score_devices JOIN score_pads USING (code) WHERE device = ?"
_KEEP = "INSERT OR IGNORE INTO score_devices (device, code) SELECT ?, code FROM score_pads WHERE code = ?"


class Saved(NamedTuple):
    code: str
    text: str
    played: float
    version: int
    rematch: str | None

    @property
    def pad(self) -> Pad:
        return Pad.from_json(json.loads(self.text))

    def game(self) -> Played:
        return Played(self.pad.sheet(), datetime.fromtimestamp(self.played, UTC))


class Pads:
    """The pads as one browser may use them."""

    def __init__(self, db: Database, device: str) -> None:
        self._db, self._device = db, device

    async def get(self, code: str) -> Saved:
        return _only(await self._db.read(_BY_CODE, (code,)))

    async def history(self, most: int = -1, skip: int = 0) -> list[Saved]:
        """Newest first."""
        query = f"{_MINE} ORDER BY played DESC, score_pads.rowid DESC LIMIT ? OFFSET ?"
        return [Saved(*row) for row in await self._db.read(query, (self._device, most, skip))]

    async def create(self, pad: Pad) -> str:
        return await self._transact(lambda db: self._insert(db, [(_text(pad), None)])[0])

    async def add(self, games: Sequence[tuple[Pad, datetime | None]]) -> list[str]:
        """Add games, all or none. Returns their codes."""
        written = await asyncio.to_thread(
            lambda: [(_text(pad), when.timestamp() if when else None) for pad, when in games]
        )
        return await self._transact(lambda db: self._insert(db, written))

    async def change(self, code: str, edit: Callable[[Pad], Pad]) -> Saved:
        """Edit a pad in one transaction, so that two phones' edits both count."""

        def change(db: Connection) -> Saved:
            saved = _only(db.execute(_BY_CODE, (code,)).fetchall())
            if (text := _text(edit(saved.pad))) == saved.text:
                return saved
            db.execute("UPDATE score_pads SET pad = ?, version = version + 1 WHERE code = ?", (text, code))
            return saved._replace(text=text, version=saved.version + 1)

        return await self._transact(change)

    async def rematch(self, code: str) -> str:
        """The same new game for everybody who asks."""

        def rematch(db: Connection) -> str:
            saved = _only(db.execute(_BY_CODE, (code,)).fetchall())
            if saved.rematch:
                return saved.rematch
            (new,) = self._insert(db, [(_text(saved.pad.blank()), None)])
            db.execute("UPDATE score_pads SET rematch = ?, version = version + 1 WHERE code = ?", (new, code))
            return new

        return await self._transact(rematch)

    async def keep(self, code: str) -> None:
        await self._db.write((_KEEP, (self._device, code)))

    async def forget(self, code: str) -> None:
        unwanted = "NOT EXISTS (SELECT 1 FROM score_devices WHERE code = ?)"
        unlink = "UPDATE score_pads SET rematch = NULL, version = version + 1 WHERE rematch = ?"
        await self._db.write(
            ("DELETE FROM score_devices WHERE device = ? AND code = ?", (self._device, code)),
            (f"{unlink} AND {unwanted}", (code, code)),
            (f"DELETE FROM score_pads WHERE code = ? AND {unwanted}", (code, code)),
        )

    async def _transact(self, job: Callable[[Connection], T]) -> T:
        """The database's thread does not know the reader's language by itself."""
        code = language()

        def spoken(db: Connection) -> T:
            with speaking(code):
                return job(db)

        return await self._db.transact(spoken)

    def _insert(self, db: Connection, pads: Sequence[tuple[str, float | None]]) -> list[str]:
        (mine,) = db.execute(
            "SELECT count(*) FROM score_devices WHERE device = ?", (self._device,)
        ).fetchone()
        if mine + len(pads) > MOST_GAMES:
            message = _("A history holds at most {limit} games. Export it, then remove some.")
            raise Refusal(409, "history_full", message.format(limit=MOST_GAMES))
        if db.execute("SELECT count(*) FROM score_pads").fetchone()[0] + len(pads) > MOST_PADS:
            raise Refusal(507, "pads_full", _("This server has no room for more games."))
        codes = ["".join(secrets.choice(_LETTERS) for _letter in range(_CODE_LENGTH)) for _pad in pads]
        for code, (text, played) in zip(codes, pads, strict=True):
            values = (code, text, int(time.time()) if played is None else played)
            db.execute("INSERT INTO score_pads (code, pad, played) VALUES (?, ?, ?)", values)
            db.execute(_KEEP, (self._device, code))
        return codes


def _only(rows: Sequence[Row]) -> Saved:
    if not rows:
        raise Refusal(404, "no_pad", _("There is no score pad at this address. It may have been removed."))
    return Saved(*rows[0])


def _text(pad: Pad) -> str:
    return json.dumps(pad.to_json(), separators=(",", ":"))
