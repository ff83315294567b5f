"""Tries at the shipped puzzles, and the ratings that they make."""

from collections.abc import Iterable, Sequence
from sqlite3 import Connection, Row
from typing import Annotated, NamedTuple

from pydantic import Field

from sushigo.coach.puzzles.collection import in_rotation, shipped
from sushigo.coach.puzzles.rating import STANDINGS, Form, Standing, Try, first_rating, form_of, puzzle_change
from sushigo.site.core.database import Database
from sushigo.site.study.kept import Entry, Label, Moment

_TRIES = "SELECT * FROM puzzle_tries WHERE player = ? ORDER BY tried, puzzle"


class Tried(Entry):
    puzzle: Label
    standing: Annotated[int, Field(ge=0, lt=len(STANDINGS))]
    tried: Moment
    won: bool
    against: Annotated[float, Field(ge=-5000, le=5000)] | None


class Solver(NamedTuple):
    standings: dict[str, Standing]  # the earliest tried first
    form: Form
    rated: int

    @property
    def tally(self) -> dict[str, int]:
        """A puzzle that was solved still counts once it is retired."""
        solved = {id for id, standing in self.standings.items() if standing != "tried" and id in shipped()}
        return {"solved": len(solved), "total": len(solved.union(puzzle.id for puzzle in in_rotation()))}


def keep(connection: Connection, player: str, tries: Iterable[Tried]) -> None:
    """The best standing is kept, and the earliest first try."""
    connection.executemany(
        "INSERT INTO puzzle_tries VALUES (:player, :puzzle, :standing, :tried, :won, :against)"
        " ON CONFLICT DO UPDATE SET standing = max(standing, :standing), tried = min(tried, :tried),"
        " won = iif(:tried < tried, :won, won), against = iif(:tried < tried, :against, against)",
        ({"player": player, **dict(one)} for one in tries),
    )


def note(connection: Connection, player: str, id: str, right: bool, now: float) -> tuple[Form, Form]:
    """Note a right answer, or else a wrong one or a peek. Answers the player's form before and after."""
    before = _solver(connection.execute(_TRIES, (player,)).fetchall())
    if id not in before.standings:
        first_try(connection, player, id, "perfect" if right else "tried", now)
    elif right and before.standings[id] == "tried":
        solve = "UPDATE puzzle_tries SET standing = ? WHERE player = ? AND puzzle = ?"
        connection.execute(solve, (STANDINGS.index("solved"), player, id))
    return before.form, _solver(connection.execute(_TRIES, (player,)).fetchall()).form


def first_try(connection: Connection, player: str, id: str, standing: Standing, when: float) -> None:
    """It is rated if the puzzle is in rotation."""
    solver = _solver(connection.execute(_TRIES, (player,)).fetchall())
    puzzle, won, against = shipped().get(id), standing == "perfect", None
    if puzzle and not puzzle.retired:
        known = connection.execute("SELECT shift, tries FROM puzzle_ratings WHERE puzzle = ?", (id,))
        shift, count = known.fetchone() or (0, 0)
        against = first_rating(puzzle) + shift
        if id not in solver.standings:
            shift += puzzle_change(against, count, solver.form.rating, won)
            connection.execute("REPLACE INTO puzzle_ratings VALUES (?, ?, ?)", (id, shift, count + 1))
    tried = Tried(puzzle=id, standing=STANDINGS.index(standing), tried=when, won=won, against=against)
    keep(connection, player, [tried])


async def solver_of(database: Database, player: str | None) -> Solver:
    return _solver(await database.read(_TRIES, (player,)))


async def puzzle_ratings(database: Database) -> dict[str, float]:
    shifts = {row["puzzle"]: row["shift"] for row in await database.read("SELECT * FROM puzzle_ratings")}
    return {id: first_rating(puzzle) + shifts.get(id, 0) for id, puzzle in shipped().items()}


def _solver(rows: Sequence[Row]) -> Solver:
    rated = [Try(bool(row["won"]), row["against"]) for row in rows if row["against"] is not None]
    return Solver({row["puzzle"]: STANDINGS[row["standing"]] for row in rows}, form_of(rated), len(rated))
