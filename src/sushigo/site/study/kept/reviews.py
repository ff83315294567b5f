"""What reviews found in a player's games: accuracy, and the habits behind the slips."""

import json
from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Annotated, Any

from pydantic import Field

from sushigo.coach.habits import HABITS
from sushigo.learn.library import library
from sushigo.site.core.database import Database
from sushigo.site.study.kept import Entry, Label, Moment

CHARTED = 30
"""The latest games that are reviewed and drawn."""
_RECENT = 10  # the games whose habits count, so that one that is broken drops out
_HABITS_SHOWN = 2


class Reviewed(Entry):
    played: Moment
    accuracy: Annotated[float, Field(ge=0, le=100)] | None
    slips: Annotated[list[tuple[Label, Annotated[float, Field(ge=0, le=100)]]], Field(max_length=200)]


def keep(connection: Connection, player: str, reviews: Iterable[Reviewed]) -> None:
    connection.executemany(
        "INSERT OR IGNORE INTO reviews VALUES (?, ?, ?, ?)",
        ((player, one.played, one.accuracy, json.dumps(one.slips)) for one in reviews),
    )


async def findings(database: Database, player: str) -> dict[str, Any]:
    """Accuracy game by game, the earliest first, and the habits that have lately cost most."""
    rows = await database.read(
        "SELECT * FROM reviews WHERE player = ? AND accuracy NOT NULL ORDER BY played DESC LIMIT ?",
        (player, CHARTED),
    )
    recent, costs = rows[:_RECENT], defaultdict[str, list[float]](list)
    for row in recent:
        for habit, cost in json.loads(row["slips"]):
            costs[habit].append(cost)
    dearest = sorted((id for id in costs if id in HABITS), key=lambda id: -sum(costs[id]))[:_HABITS_SHOWN]
    return {
        "accuracy": [{"played": row["played"], "value": row["accuracy"]} for row in reversed(rows)],
        "recent": len(recent),
        "habits": [_habit(id, len(costs[id])) for id in dearest],
    }


def _habit(id: str, times: int) -> dict[str, Any]:
    name, advice, lesson = HABITS[id]
    words = {"name": name, "advice": advice, "title": library().lessons[lesson].title}
    return {"lesson": lesson, "times": times, **{key: str(text) for key, text in words.items()}}
