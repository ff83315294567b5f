"""How a player's practice follows a merge, and travels in the file of everything."""

import json
from collections.abc import Mapping
from sqlite3 import Connection, Row
from typing import Annotated, Any

from pydantic import Field

from sushigo.site.players.belongings import Belonging
from sushigo.site.study.kept import MOST_ROWS, Entry, blunders, progress, reviews, tries

_MOST_ROWS = Field(max_length=MOST_ROWS)


class _Practice(Entry):
    """By the tables' names."""

    progress: Annotated[list[progress.Tick], _MOST_ROWS]
    puzzle_tries: Annotated[list[tries.Tried], _MOST_ROWS]
    reviews: Annotated[list[reviews.Reviewed], _MOST_ROWS]
    blunders: Annotated[list[blunders.Carried], Field(max_length=blunders.MOST)]


def _export(connection: Connection, player: str, _places: Mapping[str, str]) -> dict[str, Any]:
    return {
        table: list(map(_entry, connection.execute(f"SELECT * FROM {table} WHERE player = ?", (player,))))
        for table in _Practice.model_fields
    }


def _entry(row: Row) -> dict[str, Any]:
    entry = {column: value for column, value in dict(row).items() if column not in ("player", "id")}
    return entry | {"slips": json.loads(entry["slips"])} if "slips" in entry else entry


def _absorb(connection: Connection, player: str, data: object, _codes: Mapping[str, str]) -> None:
    practice = _Practice.model_validate(data)
    progress.keep(connection, player, practice.progress)
    tries.keep(connection, player, practice.puzzle_tries)
    reviews.keep(connection, player, practice.reviews)
    blunders.keep(connection, player, practice.blunders)


def _merge(connection: Connection, into: str, gone: str) -> None:
    _absorb(connection, into, _export(connection, gone, {}), {})


PRACTICE = Belonging(name="practice", merge=_merge, export=_export, absorb=_absorb)
