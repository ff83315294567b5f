"""How strong a player is."""

from typing import Any

from sushigo.players.rating import REMEMBERED, SETTLING, Step, ratings, suggestion
from sushigo.site.core.database import Database
from sushigo.site.players.results import games_of
from sushigo.site.players.roster import Player


async def steps_of(db: Database, player: Player) -> list[Step]:
    return ratings(reversed(await games_of(db, player.id, REMEMBERED, rated=True)))


async def level_of(db: Database, player: Player | None, steps: list[Step] | None = None) -> dict[str, Any]:
    if steps is None:
        steps = await steps_of(db, player) if player else []
    suggested = suggestion(steps, await games_of(db, player.id, 2) if player else [])
    return {
        "rating": steps[-1].rating if steps else None,
        "games": len(steps),
        "settled": len(steps) >= SETTLING,
        "level": suggested.level,
        "suggested": suggested.id,
    }
