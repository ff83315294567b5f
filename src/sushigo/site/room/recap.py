"""What happened while someone was away. It is made of public events and finished rounds, and of no hand."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

from fastapi import APIRouter, Query

from sushigo.i18n import _
from sushigo.rules import Game
from sushigo.site.play.display.breakdowns import breakdowns
from sushigo.site.play.display.news import revealed, surprises
from sushigo.site.play.schema import RoundRecap
from sushigo.site.play.visits import AtTable

router = APIRouter()


@router.get("/t/{code}/recap", response_model=None)
async def since(visit: AtTable, step: Annotated[int | None, Query(ge=0)] = None) -> list[RoundRecap]:
    """From `step` on. A browser that has forgotten its step is told from its seat's latest move on."""
    table = visit.table
    start = table.last_step_of(visit.seat) if step is None else step
    return [] if start is None else recap(table.game, table.setup.names, start)


def recap(game: Game, names: Sequence[str], step: int) -> list[RoundRecap]:
    """Each round in which something has happened from a step on, and then the desserts, if they are in."""
    names = [*names, _("Dummy")][: game.rules.places]
    points = [[seat["points"] for seat in bill["seats"]] for bill in breakdowns(game, names)]
    rounds: list[RoundRecap] = []
    unseen = (event for event in game.events if event.step >= step)
    for number, some in groupby(unseen, key=lambda event: event.round):
        events = list(some)
        rounds.append(
            {
                "title": _("Round {n}").format(n=number + 1),
                "revealed": revealed(events, len(names)),
                "news": surprises(events, names),
                "points": points[number] if number < len(points) else None,
            }
        )
    for desserts in points[game.rules.rounds :] if rounds else ():
        rounds.append({"title": _("Desserts"), "revealed": [], "news": [], "points": desserts})
    return rounds
