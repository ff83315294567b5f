"""A player's own blunders as puzzles, and when each comes back."""

import json
from collections.abc import Iterable
from sqlite3 import Connection, Row
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from sushigo.coach.puzzles.collection import read_puzzles
from sushigo.coach.puzzles.leitner import days_until, rescheduled
from sushigo.coach.puzzles.puzzle import Puzzle
from sushigo.coach.puzzles.themes import THEMES
from sushigo.i18n import _
from sushigo.rules import InputError, Move
from sushigo.site.core.database import Database
from sushigo.site.study.kept import Entry, Label, Moment

MOST = 200
"""For one player. Past that, the oldest go: those learned first, then those never tried."""


class Scheduled(Entry):
    puzzle: Annotated[str, Field(max_length=30_000)]
    move: Label
    played: Moment
    box: Annotated[int, Field(ge=0, le=100)] = 0
    due: Moment | None = 0
    changed: Moment = 0

    @property
    def parsed(self) -> Puzzle:
        (puzzle,) = read_puzzles([self.puzzle.encode()])
        return puzzle


class Carried(Scheduled):
    """One from a file, which may hold anything."""

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        try:
            puzzle = self.parsed
            view = puzzle.view()
            answers = {puzzle.answer_to(view, move) for move in (*view.legal, tuple(self.move.split("+")))}
            sound = answers == puzzle.chances.keys() and all(0 <= one <= 1 for one in puzzle.chances.values())
            if sound and view.phase == "pick" and puzzle.themes and set(puzzle.themes) <= THEMES.keys():
                return self
        except (InputError, ValueError, LookupError, StopIteration):
            pass
        raise ValueError(_("this is not a puzzle that can be played"))


class Blunder(NamedTuple):
    puzzle: Puzzle
    move: Move
    played: float


def keep(connection: Connection, player: str, blunders: Iterable[Scheduled]) -> None:
    """Of two schedules for one puzzle, that of the later try stands."""
    connection.executemany(
        "INSERT INTO blunders VALUES (:player, :id, :puzzle, :move, :played, :box, :due, :changed)"
        " ON CONFLICT DO UPDATE SET box = :box, due = :due, changed = :changed WHERE :changed > changed",
        ({"player": player, "id": one.parsed.id, **dict(one)} for one in blunders),
    )
    connection.execute(
        "DELETE FROM blunders WHERE rowid IN (SELECT rowid FROM blunders WHERE player = ?"
        " ORDER BY due IS NULL, changed = 0, played DESC LIMIT -1 OFFSET ?)",
        (player, MOST),
    )


def note(connection: Connection, player: str, id: str, right: bool, now: float) -> int | None:
    """Only a try at one that is due moves it. Answers the days until it is back, or None if it is learned."""
    which = "WHERE player = ? AND id = ?"
    box, due = connection.execute(f"SELECT box, due FROM blunders {which}", (player, id)).fetchone() or (
        0,
        None,
    )
    if due is not None and due <= now:
        box, due = rescheduled(box, right, now)
        update = f"UPDATE blunders SET box = ?, due = ?, changed = ? {which}"
        connection.execute(update, (box, due, now, player, id))
    return None if due is None else days_until(due, now)


async def find(database: Database, player: str | None, id: str) -> Blunder | None:
    rows = await database.read("SELECT * FROM blunders WHERE player = ? AND id = ?", (player, id))
    return _blunder(rows[0]) if rows else None


async def agenda(database: Database, player: str | None, now: float) -> dict[str, Any]:
    """The ids that are due, those met before and then the latest games' first, and how the rest stand."""
    rows = await database.read(
        "SELECT id, due FROM blunders WHERE player = ? ORDER BY changed = 0, played DESC, rowid", (player,)
    )
    waiting = [(id, due) for id, due in rows if due is not None]
    later = [due for _id, due in waiting if due > now]
    return {
        "due": [id for id, due in waiting if due <= now],
        "days": days_until(min(later), now) if later else None,
        "learned": len(rows) - len(waiting),
    }


def _blunder(row: Row) -> Blunder:
    return Blunder(Puzzle.from_json(json.loads(row["puzzle"])), tuple(row["move"].split("+")), row["played"])
