"""Preset reactions and the nudge. They pass through the table's pages, and are stored nowhere."""

from dataclasses import replace

from fastapi import APIRouter, Request

from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.site.core.bodies import read
from sushigo.site.core.sharing import SEVERAL_DEVICES
from sushigo.site.play.schema import Reaction, ReactionId
from sushigo.site.play.visits import AtTable, Visit
from sushigo.tables.bodies import Body, SeatNumber

router = APIRouter(prefix="/api/tables/{code}")


class Reacting(Body):
    reaction: ReactionId
    seat: SeatNumber | None = None


@router.post("/reactions", dependencies=SEVERAL_DEVICES)
async def react(request: Request, visit: AtTable) -> dict[str, list[int]]:
    body, setup = await read(request, Reacting), visit.table.setup
    seat = setup.seat_of(visit.caller if body.seat is None else replace(visit.caller, seat=body.seat))
    waiting = visit.table.game.waiting
    if body.reaction == "nudge":
        nudged = _nudge(visit, [other for other in waiting if other not in setup.sharing(seat)])
    else:
        nudged = []
        visit.room.reactions.spend(str(setup.sharing(seat)[0]))
    visit.room.relay(Reaction(seat=seat, id=body.reaction, nudged=nudged))
    return {"nudged": nudged}


def _nudge(visit: Visit, awaited: list[int]) -> list[int]:
    """Those of the awaited whom it can reach. The table shares one allowance, so nobody is mobbed."""
    seats, presence = visit.table.setup.seats, visit.table.presence
    nudged = [seat for seat in awaited if presence.is_connected(seats[seat]) and not seats[seat].stand_in]
    if not nudged:
        raise Refusal("no_person", _("The table is not waiting for anyone who is here."))
    visit.room.nudges.spend("")
    return nudged
