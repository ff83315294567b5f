"""Reads finished games. `filing.py` writes them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from sqlite3 import Row
from typing import Any

from sushigo.players.games import Finish, Played
from sushigo.site.core.database import Database

# A pad's names are each browser's own to read, while a table's seat has one owner.
_SEATED = """
    FROM result_players AS other
    WHERE other.result = id AND (source = 'table' OR other.device = mine.device)"""
_PLAYERS = f"(SELECT json_group_object(seat, player) {_SEATED} AND player NOT NULL)"
_COLUMNS = f"id, source, code, played, typed, finished, edition, seats, {_PLAYERS}, mine.seat"
_GAMES = "FROM result_players AS mine JOIN results ON id = mine.result"
_NEWEST = "GROUP BY id ORDER BY played DESC, id DESC"
_RATED = f"json_extract(seats, '$[' || mine.seat || '][{Finish._fields.index('unrated')}]') IS NULL"

# The `max` has SQLite take each game's row from this browser, where it has one.
OF_DEVICE = f"""
    SELECT {_COLUMNS}, (SELECT json_group_array(seat) {_SEATED} AND erased) AS erased, max(mine.device = ?1)
    {_GAMES} WHERE mine.player IN (SELECT player FROM player_devices WHERE device = ?1)
        OR (mine.player IS NULL AND mine.device = ?1 AND NOT mine.erased) {_NEWEST}"""


async def games_of(
    db: Database, player: str, most: int | None = None, skip: int = 0, *, rated: bool = False
) -> list[Played]:
    """Newest first."""
    wanted = f"mine.player = ? AND {_RATED if rated else 1}"
    query = f"SELECT {_COLUMNS} {_GAMES} WHERE {wanted} {_NEWEST} LIMIT ? OFFSET ?"
    return [played(row) for row in await db.read(query, (player, most or -1, skip))]


def appearances(rows: Sequence[Row]) -> Iterator[Played]:
    """From the rows of `OF_DEVICE`: each game once for each person in it who is not deleted, oldest first."""
    for row in reversed(rows):
        game, erased = played(row), json.loads(row["erased"])
        for seat, finish in enumerate(game.seats):
            if not finish.bot and seat not in erased:
                yield game._replace(seat=seat)


async def looks_of(db: Database, players: Iterable[str | None]) -> dict[str | None, dict[str, Any]]:
    """The present name and face of players, which is all that those who played with them learn."""
    query = "SELECT id, name, face FROM players WHERE id IN (SELECT value FROM json_each(?))"
    return {
        id: {"name": name, "face": face} for id, name, face in await db.read(query, (json.dumps([*players]),))
    }


def played(row: Row) -> Played:
    id, source, code, began, typed, finished, edition, seats, players, seat = row[:10]
    by_seat = {int(seat): player for seat, player in json.loads(players).items()}
    return Played(id, source, code, began, typed, finished, edition, finishes_in(seats), by_seat, seat)


def finishes_in(seats: str) -> list[Finish]:
    return [Finish(*seat) for seat in json.loads(seats)]


def stored(seats: Sequence[Finish]) -> str:
    return json.dumps(seats, separators=(",", ":"))
