"""Lessons, stars and drills."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import Annotated, Any

from pydantic import Field

from sushigo.site.core.database import Database
from sushigo.site.study.kept import Entry, Label, Moment

_DRILLS = "drills:"  # each sitting has a name of its own, so that the counts of two devices add up


class Tick(Entry):
    name: Label
    value: Annotated[int, Field(ge=0, le=10**9)]
    changed: Moment


def keep(connection: Connection, player: str, ticks: Iterable[Tick]) -> None:
    connection.executemany(
        "INSERT INTO progress VALUES (:player, :name, :value, :changed) ON CONFLICT DO UPDATE"
        " SET value = :value, changed = :changed WHERE (:changed, :value) > (changed, value)",
        ({**dict(tick), "player": player} for tick in ticks),
    )


async def progress_of(database: Database, player: str) -> dict[str, Any]:
    """`changed` lets a device with a slow clock date its next change after all of these."""
    rows = await database.read("SELECT * FROM progress WHERE player = ? ORDER BY changed", (player,))
    return {
        "values": {row["name"]: row["value"] for row in rows if row["value"]},
        "changed": rows[-1]["changed"] if rows else 0,
    }


def tally(values: dict[str, int]) -> dict[str, int]:
    return {
        "lessons": sum(name.startswith("lesson:") for name in values),
        "stars": sum(name.startswith("kids:") for name in values),
        "drills": sum(count for name, count in values.items() if name.startswith(_DRILLS)),
    }
