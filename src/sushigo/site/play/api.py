"""The public HTTP interface (docs/http.md), but for its socket."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from sushigo.site.core.bodies import read
from sushigo.site.core.sharing import require_several_devices
from sushigo.site.core.throttle import address_of
from sushigo.site.play import messages
from sushigo.site.play.visits import AtTable, FinishedRecord, faces_of, newcomer, registry_of, visit_of
from sushigo.tables import bodies, seating
from sushigo.tables.setup import Setup

router = APIRouter(prefix="/api/tables")

MOVES = router.prefix + "/{code}/moves"


async def move(request: Request) -> Response:
    """The busiest route. The app lists it first, bare, to spare it FastAPI's nested routing and injection."""
    body = await read(request, bodies.Moving)
    visit = await visit_of(request)
    await visit.table.play(visit.caller, body.step, tuple(body.move), body.seat)
    return Response(b'{"ok":true}', media_type="application/json")


@router.get("/{code}/view")
async def view(request: Request) -> Response:
    visit = await visit_of(request)
    return Response(messages.seat_view(visit.table, visit.seat), media_type="application/json")


@router.post("")
async def create(request: Request) -> dict[str, Any]:
    registry, asked = registry_of(request), await read(request, bodies.NewTable)
    registry.admit_table(address_of(request))
    token, host = newcomer(request)
    setup = seating.new_setup(asked, host)
    face_of = await faces_of(request)
    for seat in setup.people:
        setup.seats[seat].face = face_of(setup.seats[seat].name)
    if not setup.started:
        await require_several_devices(request)
    room = await registry.create(setup)
    return {"code": room.table.code, "seat": asked.seat, "token": token}


@router.post("/{code}/seats")
async def join(request: Request, visit: AtTable) -> dict[str, Any]:
    body = await read(request, bodies.Joining)
    token, person = newcomer(request)
    face = (await faces_of(request))(body.name)

    def sit(setup: Setup) -> dict[str, Any]:
        if body.once and (mine := setup.seats_of(visit.caller)):
            return {"seat": mine[0]}
        seat = seating.join(setup, body.name, person)
        setup.seats[seat].face = face
        return {"seat": seat, "token": token}

    return await visit.table.edit(sit)


@router.post("/{code}/start")
async def start(request: Request, visit: AtTable) -> dict[str, bool]:
    body = await read(request, bodies.Starting)
    return await visit.edit(lambda setup: seating.start(setup, body.bots), as_host=True)


@router.get("/{code}/record")
async def record(visit: AtTable, game: FinishedRecord) -> Response:
    download = {"Content-Disposition": f'attachment; filename="sushigo-{visit.table.code}.json"'}
    return JSONResponse(game, headers=download)


@router.post("/{code}/rematch")
async def rematch(request: Request, visit: AtTable) -> dict[str, str]:
    visit.table.setup.seat_of(visit.caller)
    if not visit.table.setup.rematch:
        registry_of(request).admit_table(address_of(request))
    return {"code": await visit.table.link_rematch()}
