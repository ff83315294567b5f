"""Keeps score pads in the database. Knowing a pad's code is what lets a phone fill it in."""

import json
import secrets
import time
from collections.abc import Callable, Sequence
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

from sushigo.hosting.refusal import Refusal
from sushigo.hosting.runner import Runner
from sushigo.i18n import _
from sushigo.scorekeeper.draft import MOST_GAMES
from sushigo.scorekeeper.kept import Kept, Summary, new_uid, when_text
from sushigo.scorekeeper.merge import Arrival, match
from sushigo.scorekeeper.pad import Pad
from sushigo.site.core.database import Database
from sushigo.site.core.summaries import columns, summarise

MOST_PADS = 200_000  # on one server; a browser's history holds as many as one file

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_CODE_LENGTH = 12
_SAVED = "code, pad, played, version, rematch, typed"
_KEPT = "summary, played, typed, uid, changed, code"
_BY_CODE = f"SELECT {_SAVED} FROM score_pads WHERE code = ?"
_MINE = "FROM score_devices JOIN score_pads USING (code) WHERE device = ?"
# CROSS JOIN makes SQLite start from an index of the pads, and not walk through the device's history.
_SOUGHT = "FROM score_pads CROSS JOIN score_devices USING (code) WHERE device = ?"
_AMONG = "IN (SELECT value FROM json_each(?))"
_COPIES = f"fingerprint {_AMONG} AND (+played {_AMONG} OR +fingerprint {_AMONG})"  # + keeps to one index
_ALIKE = f"SELECT {_KEPT} {_SOUGHT} AND (uid {_AMONG} OR ({_COPIES}) OR played {_AMONG})"
_CONTENTS = "pad = ?, fingerprint = ?, summary = ?, changed = ?, version = version + 1"
_KEEP = "INSERT OR IGNORE INTO score_devices (device, code) SELECT ?, code FROM score_pads WHERE code = ?"


class Saved(NamedTuple):
    code: str
    text: str
    played: float
    version: int
    rematch: str | None
    typed: str | None

    @property
    def pad(self) -> Pad:
        return Pad.from_json(json.loads(self.text))

    @property
    def when(self) -> str:
        return when_text(self.played, self.typed)


class Pads:
    """The pads as one browser may use them."""

    def __init__(self, db: Database, runner: Runner, device: str) -> None:
        self._db, self._runner, self._device = db, runner, device

    async def get(self, code: str) -> Saved:
        return _only(await self._db.read(_BY_CODE, (code,)))

    async def page(self, most: int, skip: int) -> list[Saved]:
        """Newest first."""
        query = f"SELECT {_SAVED} {_MINE} ORDER BY played DESC, score_pads.rowid DESC LIMIT ? OFFSET ?"
        return [Saved(*row) for row in await self._db.read(query, (self._device, most, skip))]

    async def history(self) -> list[Kept]:
        """Oldest first."""
        await self.summarise()
        query = f"SELECT {_KEPT} {_MINE} ORDER BY played, score_pads.rowid"
        return await self._runner.offload(_kept, await self._db.read(query, (self._device,)))

    async def kept(self, code: str) -> Kept:
        """Any pad, in this history or not."""
        rows = await self._db.read(f"SELECT {_SAVED}, uid, changed FROM score_pads WHERE code = ?", (code,))
        saved = _only([row[:-2] for row in rows])
        return Kept(Summary.of(saved.pad), saved.played, saved.typed, *rows[0][-2:])

    async def create(self, pad: Pad) -> str:
        return await self._db.transact(lambda db: self._insert(db, [_begun(pad)])[0])

    async def compare(self, arrivals: Sequence[Arrival]) -> None:
        """Find what would become of a file's games, and store nothing."""
        await self.summarise()
        rows = await self._db.read(_ALIKE, self._likeness(arrivals))
        await self._runner.offload(lambda: match(arrivals, _kept(rows)))

    async def merge(self, arrivals: Sequence[Arrival]) -> list[str]:
        """Store a file's games, all or none. Returns the codes of those that were added or replaced."""

        def merge(db: Connection) -> list[str]:
            self.match(db, arrivals)
            codes = zip(self.store(db, arrivals), arrivals, strict=True)
            return [code for code, arrival in codes if arrival.fate in ("new", "replaces")]

        await self.summarise()
        return await self._db.transact(merge)

    def match(self, db: Connection, arrivals: Sequence[Arrival]) -> None:
        """Settle each arrival's fate. The history must have been summarised."""
        match(arrivals, _kept(db.execute(_ALIKE, self._likeness(arrivals)).fetchall()))

    def store(self, db: Connection, arrivals: Sequence[Arrival]) -> list[str]:
        """Add and replace as their fates say. Returns the code that each arrival has here."""
        added = iter(self._insert(db, [(each.pad, each.game) for each in arrivals if each.fate == "new"]))
        update = f"UPDATE score_pads SET {_CONTENTS}, played = ?, typed = ?, uid = ? WHERE code = ?"
        for each in arrivals:
            if each.twin and each.fate == "replaces":
                db.execute(update, (*_values(each.pad, each.game), each.twin.code))
        return [each.twin.code if each.twin and each.fate != "new" else next(added) for each in arrivals]

    def give_up_if_shared(self, db: Connection, code: str) -> bool:
        """Take a pad out of this history if it is in another, and say whether it was."""
        shared = "EXISTS (SELECT 1 FROM score_devices WHERE code = :code AND device != :device)"
        give_up = f"DELETE FROM score_devices WHERE code = :code AND device = :device AND {shared}"
        return db.execute(give_up, {"code": code, "device": self._device}).rowcount > 0

    async def change(self, code: str, edit: Callable[[Pad], Pad]) -> Saved:
        """Edit a pad in one transaction, so that two phones' edits both count."""

        def change(db: Connection) -> Saved:
            saved = saved_in(db, code)
            if (text := _text(pad := edit(saved.pad))) == saved.text:
                return saved
            (changed,) = db.execute("SELECT changed FROM score_pads WHERE code = ?", (code,)).fetchone()
            values = (text, *columns(Summary.of(pad)), max(changed + 1, _milliseconds()), code)
            db.execute(f"UPDATE score_pads SET {_CONTENTS} WHERE code = ?", values)
            return saved._replace(text=text, version=saved.version + 1)

        return await self._db.transact(change)

    async def rematch(self, code: str) -> str:
        """The same new game for everybody who asks."""

        def rematch(db: Connection) -> str:
            saved = saved_in(db, code)
            if saved.rematch:
                return saved.rematch
            (new,) = self._insert(db, [_begun(saved.pad.blank())])
            db.execute("UPDATE score_pads SET rematch = ?, version = version + 1 WHERE code = ?", (new, code))
            return new

        return await self._db.transact(rematch)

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

    async def summarise(self) -> None:
        await summarise(self._db, self._runner, self._device)

    def _likeness(self, arrivals: Sequence[Arrival]) -> list[str]:
        """The parameters of `_ALIKE`."""
        sought = (
            [each.game.uid for each in arrivals],
            [each.game.summary.fingerprint for each in arrivals],
            [each.game.played for each in arrivals],
            [each.game.summary.fingerprint for each in arrivals if each.read.when is None],
            [each.game.played for each in arrivals if each.may_have_no_id_elsewhere],
        )
        return [self._device, *map(json.dumps, sought)]

    def _insert(self, db: Connection, pads: Sequence[tuple[Pad, Kept]]) -> list[str]:
        (mine,) = db.execute(
            "SELECT count(*) FROM score_devices WHERE device = ?", (self._device,)
        ).fetchone()
        if mine + len(pads) > MOST_GAMES:
            message = _("A history holds at most {limit} games. Export it, then remove some.")
            raise Refusal("history_full", message.format(limit=MOST_GAMES))
        if db.execute("SELECT count(*) FROM score_pads").fetchone()[0] + len(pads) > MOST_PADS:
            raise Refusal("pads_full", _("This server has no room for more games."))
        codes = ["".join(secrets.choice(_LETTERS) for _letter in range(_CODE_LENGTH)) for _pad in pads]
        names = "pad, fingerprint, summary, changed, played, typed, uid, code"
        for code, (pad, game) in zip(codes, pads, strict=True):
            values = (*_values(pad, game), code)
            db.execute(f"INSERT INTO score_pads ({names}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)
            db.execute(_KEEP, (self._device, code))
        return codes


def saved_in(db: Connection, code: str) -> Saved:
    return _only(db.execute(_BY_CODE, (code,)).fetchall())


def _only(rows: Sequence[Sequence[Any]]) -> Saved:
    if not rows:
        raise Refusal("no_pad", _("There is no score pad at this address. It may have been removed."))
    return Saved(*rows[0])


def _text(pad: Pad) -> str:
    return json.dumps(pad.to_json(), separators=(",", ":"))


def _begun(pad: Pad) -> tuple[Pad, Kept]:
    return pad, Kept(Summary.of(pad), int(time.time()), None, new_uid(), _milliseconds())


def _milliseconds() -> int:
    return int(1000 * time.time())


def _values(pad: Pad, game: Kept) -> tuple[object, ...]:
    return _text(pad), *columns(game.summary), game.changed, game.played, game.typed, game.uid


def _kept(rows: Sequence[Row]) -> list[Kept]:
    return [Kept(Summary(*json.loads(summary)), *rest) for summary, *rest in rows if summary]
