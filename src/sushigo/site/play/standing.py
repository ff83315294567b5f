"""What a game at a table means for its players' ratings. These routes are internal."""

from typing import Any

from fastapi import APIRouter

from sushigo.players.rating import SETTLING
from sushigo.site.core.deps import Db
from sushigo.site.play.visits import OK, AtTable, HelpedView
from sushigo.site.players.current import Home
from sushigo.site.players.results import finishes_in
from sushigo.site.players.standing import steps_of

router = APIRouter(prefix="/api/tables/{code}")

_SEATED = """
    SELECT id, seats, seat, player FROM results JOIN result_players ON result = id
    WHERE code = ? AND device = ? ORDER BY seat"""


@router.post("/hinted")
async def hinted(visit: AtTable, view: HelpedView, db: Db) -> dict[str, bool]:
    """The page says when it shows a hint, since it also fetches some that nobody sees."""
    await db.write(
        ("INSERT OR IGNORE INTO hinted_picks VALUES (?, ?, ?)", (visit.table.code, view.seat, view.step))
    )
    return OK


@router.get("/ratings")
async def ratings(visit: AtTable, home: Home) -> list[dict[str, Any]]:
    """For each of this device's players in a finished game."""
    held, lines = {player.id: player for player in home.players}, []
    for result, seats, seat, id in await home.db.read(_SEATED, (visit.table.code, home.device)):
        if id in held:
            steps = await steps_of(home.db, held[id])
            step = next((step for step in steps if step.game.id == result), None)
            lines.append(
                {
                    "player": held[id].to_json(),
                    "unrated": finishes_in(seats)[seat].unrated,
                    "rating": step and step.rating,
                    "change": step and step.change,
                    "settled": len(steps) >= SETTLING,
                }
            )
    return lines
