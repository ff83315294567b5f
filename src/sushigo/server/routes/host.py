"""The controls of the lobby and the table's menu. They serve the site's own pages and may change."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request

from sushigo.server.deps import Config
from sushigo.server.identity import digest, new_secret
from sushigo.server.routes.api import OK, newcomer
from sushigo.server.sharing import public_url, qr_data_url
from sushigo.server.tables import bodies, seating
from sushigo.server.tables.deps import AtTable

router = APIRouter(prefix="/api/tables/{code}")


@router.post("/options")
async def set_options(request: Request, visit: AtTable) -> dict[str, bool]:
    body = await bodies.read(request, bodies.Options)
    await visit.edit_as_host(lambda setup: seating.set_options(setup, body))
    return OK


@router.post("/seat")
async def set_seat(request: Request, visit: AtTable) -> dict[str, bool]:
    body = await bodies.read(request, bodies.SeatOptions)
    await visit.edit_as_host(lambda setup: seating.set_seat(setup, body))
    return OK


@router.post("/swap")
async def swap_seats(request: Request, visit: AtTable) -> dict[str, bool]:
    body = await bodies.read(request, bodies.Swap)
    await visit.edit_as_host(lambda setup: seating.swap(setup, body.seat, body.other))
    return OK


@router.post("/host")
async def make_host(request: Request, visit: AtTable) -> dict[str, bool]:
    body = await bodies.read(request, bodies.OneSeat)
    await visit.edit_as_host(lambda setup: seating.make_host(setup, body.seat))
    return OK


@router.post("/hand-over")
async def hand_over(request: Request, visit: AtTable, settings: Config) -> dict[str, str]:
    """A link that moves a seat to the device that opens it. Its key is a fragment, which no log sees."""
    body, key = await bodies.read(request, bodies.OneSeat), new_secret()
    own = body.seat in visit.table.setup.seats_of(visit.caller)
    edit = visit.table.edit if own else visit.edit_as_host
    await edit(lambda setup: seating.offer(setup, body.seat, digest(key), settings.patience.hand_over_link))
    link = public_url(request, f"/t/{visit.table.code}/claim#{key}")
    return {"link": link, "qr": qr_data_url(link)}


@router.post("/claim")
async def claim(request: Request, visit: AtTable) -> dict[str, Any]:
    body = await bodies.read(request, bodies.Claim)
    token, person = newcomer(request)
    seat = await visit.table.edit(lambda setup: seating.claim(setup, digest(body.key), person))
    return {"seat": seat, "token": token}


@router.post("/name")
async def rename(request: Request, visit: AtTable) -> dict[str, bool]:
    body = await bodies.read(request, bodies.Renaming)
    caller = replace(visit.caller, seat=body.seat)
    await visit.table.edit(lambda setup: seating.rename(setup, setup.seat_of(caller), body.name))
    return OK


@router.post("/leave")
async def leave(visit: AtTable) -> dict[str, bool]:
    await visit.table.edit(lambda setup: seating.leave(setup, visit.caller))
    return OK


@router.post("/back")
async def come_back(visit: AtTable) -> dict[str, bool]:
    await visit.table.edit(lambda setup: seating.come_back(setup, setup.seat_of(visit.caller)))
    return OK


@router.post("/undo")
async def undo(visit: AtTable) -> dict[str, bool]:
    await visit.table.undo(visit.caller)
    return OK
