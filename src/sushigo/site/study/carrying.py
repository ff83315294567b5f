"""How a player's practice follows a merge, and travels in the file of everything."""

import json
from sqlite3 import Connection, Row
from typing import Annotated, Any, Generic, TypeVar

from pydantic import Field

from sushigo.site.players.belongings import Belonging
from sushigo.site.study.kept import MOST_ROWS, Entry, blunders, progress, require_room, reviews, tries

B = TypeVar("B", bound=blunders.Scheduled)

_MOST_ROWS = Field(max_length=MOST_ROWS)


class _Practice(Entry, Generic[B]):
    """By the tables' names."""

    progress: Annotated[list[progress.Tick], _MOST_ROWS]
    puzzle_tries: Annotated[list[tries.Tried], _MOST_ROWS]
    reviews: Annotated[list[reviews.Reviewed], _MOST_ROWS]
    blunders: Annotated[list[B], Field(max_length=blunders.MOST)]


def _export(connection: Connection, player: str) -> dict[str, Any]:
    return {
        table: list(map(_entry, connection.execute(f"SELECT * FROM {table} WHERE player = ?", (player,))))
        for table in _Practice.model_fields
    }


def _entry(row: Row) -> dict[str, Any]:
    entry = {column: value for column, value in dict(row).items() if column not in ("player", "id")}
    return entry | {"slips": json.loads(entry["slips"])} if "slips" in entry else entry


def _absorb(connection: Connection, player: str, practice: _Practice[Any]) -> None:
    progress.keep(connection, player, practice.progress)
    tries.keep(connection, player, practice.puzzle_tries)
    reviews.keep(connection, player, practice.reviews)
    blunders.keep(connection, player, practice.blunders)
    require_room(connection, player)


def _merge(connection: Connection, into: str, gone: str) -> None:
    _absorb(connection, into, _Practice[blunders.Scheduled].model_validate(_export(connection, gone)))


PRACTICE = Belonging(
    name="practice",
    merge=_merge,
    export=_export,
    check=_Practice[blunders.Carried].model_validate,
    absorb=_absorb,
)
