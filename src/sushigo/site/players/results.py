"""Reads finished games. `filing.py` writes them."""

import json
from collections.abc import Sequence
from sqlite3 import Row

from sushigo.players.games import Finish, Played
from sushigo.site.core.database import Database

# A pad's names are each browser's own to read, while a table's seat has one owner.
_SEEN = "other.result = id AND (source = 'table' OR other.device = mine.device)"
_PLAYERS = (
    f"SELECT json_group_object(seat, player) FROM result_players AS other WHERE {_SEEN} AND player NOT NULL"
)
_ERASED = f"SELECT json_group_array(seat) FROM result_players AS other WHERE {_SEEN} AND erased"
_COLUMNS = f"id, source, code, played, typed, finished, edition, seats, ({_PLAYERS}), min(mine.seat)"
_GAMES = "FROM result_players AS mine JOIN results ON id = mine.result"
_NEWEST = "GROUP BY id ORDER BY played DESC, id DESC"
_RATED = "json_extract(seats, '$[' || mine.seat || '][6]') IS NULL"
_HELD = "mine.player IN (SELECT player FROM player_devices WHERE device = ?1)"
OF_DEVICE = f"""
    SELECT {_COLUMNS}, ({_ERASED}) AS erased {_GAMES}
    WHERE {_HELD} OR (mine.player IS NULL AND mine.device = ?1 AND NOT mine.erased) {_NEWEST}"""


async def games_of(
    db: Database, player: str, most: int | None = None, skip: int = 0, *, rated: bool = False
) -> list[Played]:
    """Newest first."""
    query = f"""
        SELECT {_COLUMNS} {_GAMES} WHERE mine.player = ? AND {_RATED if rated else "1"} {_NEWEST} LIMIT ? OFFSET ?"""
    return [played(row) for row in await db.read(query, (player, most or -1, skip))]


def played(row: Row) -> Played:
    id, source, code, began, typed, finished, edition, seats, players, seat = row[:10]
    by_seat = {int(seat): player for seat, player in json.loads(players).items()}
    return Played(id, source, code, began, typed, finished, edition, finishes_in(seats), by_seat, seat)


def finishes_in(seats: str) -> list[Finish]:
    return [Finish(*seat) for seat in json.loads(seats)]


def stored(seats: Sequence[Finish]) -> str:
    return json.dumps(seats, separators=(",", ":"))
