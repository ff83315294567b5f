"""The controls of the lobby and the table's menu. They serve the site's own pages and may change."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request

from sushigo.site.core.bodies import B, read
from sushigo.site.core.deps import Config
from sushigo.site.core.identity import digest, new_secret
from sushigo.site.core.sharing import SEVERAL_DEVICES, public_url, qr_data_url
from sushigo.site.play.visits import OK, AtTable, Visit, newcomer
from sushigo.tables import bodies, handover, seating
from sushigo.tables.setup import Setup

router = APIRouter(prefix="/api/tables/{code}")


def _for_host(address: str, kind: type[B], change: Callable[[Setup, B, Visit], None]) -> None:
    @router.post(address)
    async def control(request: Request, visit: AtTable) -> dict[str, bool]:
        body = await read(request, kind)
        return await visit.edit(lambda setup: change(setup, body, visit), as_host=True)


_for_host(
    "/options", bodies.TableOptions, lambda setup, body, visit: seating.set_options(setup, body, visit.caller)
)
_for_host("/bot", bodies.NewBot, lambda setup, body, _: seating.add_bot(setup, body.bot))
_for_host("/swap", bodies.Swap, lambda setup, body, _: seating.swap(setup, body.seat, body.other))
_for_host(
    "/host", bodies.OneSeat, lambda setup, body, visit: seating.pass_host(setup, body.seat, visit.caller)
)
_for_host(
    "/seat",
    bodies.SeatOptions,
    lambda setup, body, visit: seating.set_seat(setup, body, visit.caller, visit.table.presence),
)


@router.post("/hand-over", dependencies=SEVERAL_DEVICES)
async def hand_over(request: Request, visit: AtTable, settings: Config) -> dict[str, str]:
    """A link that moves a seat to the device that opens it. Its key is a fragment, which no log sees."""
    body, key = await read(request, bodies.OneSeat), new_secret()
    seconds = settings.patience.hand_over_link

    def offer(setup: Setup) -> None:
        if body.seat not in setup.seats_of(visit.caller):
            visit.require_host()
        handover.offer(setup, body.seat, visit.caller, visit.table.presence, digest(key), seconds)

    await visit.table.edit(offer)
    link = public_url(request, f"/t/{visit.table.code}/claim#{key}")
    return {"link": link, "qr": qr_data_url(link)}


@router.post("/claim", dependencies=SEVERAL_DEVICES)
async def claim(request: Request, visit: AtTable) -> dict[str, Any]:
    body = await read(request, bodies.Claim)
    token, person = newcomer(request)
    seat = await visit.table.edit(
        lambda setup: handover.claim(setup, digest(body.key), visit.caller, person, visit.table.presence)
    )
    return {"seat": seat, "token": token}


@router.post("/name")
async def rename(request: Request, visit: AtTable) -> dict[str, bool]:
    body = await read(request, bodies.Renaming)
    caller = replace(visit.caller, seat=body.seat)
    return await visit.edit(lambda setup: seating.rename(setup, setup.seat_of(caller), body.name))


@router.post("/leave")
async def leave(visit: AtTable) -> dict[str, bool]:
    return await visit.edit(lambda setup: seating.leave(setup, visit.caller))


@router.post("/back")
async def come_back(visit: AtTable) -> dict[str, bool]:
    def back(setup: Setup) -> None:
        handover.take_back(setup, visit.caller)
        seating.come_back(setup, setup.seat_of(visit.caller))

    return await visit.edit(back)


@router.post("/unlist")
async def unlist(visit: AtTable) -> dict[str, bool]:
    return await visit.edit(lambda setup: seating.unlist(setup, visit.caller, over=visit.table.over))


@router.post("/undo")
async def undo(visit: AtTable) -> dict[str, bool]:
    await visit.table.undo(visit.caller)
    return OK
