"""The pages around a table: joining, the lobby, the big screen and the list of games."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import RedirectResponse, Response

from sushigo.site.core.deps import Db, Device
from sushigo.site.core.pages import render
from sushigo.site.core.sharing import SEVERAL_DEVICES, is_loopback, public_url, qr_svg
from sushigo.site.core.throttle import address_of
from sushigo.site.play import store
from sushigo.site.play.listing import summarise
from sushigo.site.play.turns import turns_first, unfinished
from sushigo.site.play.visits import AtTable, Visit, caller_of, registry_of
from sushigo.tables.names import NAME_LENGTH

router = APIRouter()

GAMES_A_PAGE = 30


@router.get("/join", dependencies=SEVERAL_DEVICES)
async def join(request: Request, code: str = "") -> Response:
    if not code.strip():
        return render(request, "room/join.html")
    room = await registry_of(request).find(code, address_of(request), caller_of(request))
    return RedirectResponse(f"/t/{room.table.code}", 303)


@router.get("/t/{code}")
async def table(request: Request, visit: AtTable) -> Response:
    return _table_page(request, visit, tv=False)


@router.get("/t/{code}/tv", dependencies=SEVERAL_DEVICES)
async def big_screen(request: Request, visit: AtTable) -> Response:
    return _table_page(request, visit, tv=True)


@router.get("/t/{code}/claim", dependencies=SEVERAL_DEVICES)
async def claim(request: Request, visit: AtTable) -> Response:
    return render(request, "room/claim.html", code=visit.table.code)


@router.get("/t/{code}/qr.svg", dependencies=SEVERAL_DEVICES)
async def qr_code(request: Request, visit: AtTable) -> Response:
    return Response(qr_svg(public_url(request, f"/t/{visit.table.code}")), media_type="image/svg+xml")


@router.get("/games")
async def games(
    request: Request, database: Db, device: Device, page: Annotated[int, Query(ge=1, le=100_000)] = 1
) -> Response:
    skip = (page - 1) * GAMES_A_PAGE
    going = await unfinished(database, registry_of(request).rooms, device, skip + GAMES_A_PAGE + 1)
    over = await store.listings(database, device, finished=True, count=GAMES_A_PAGE + 1, skip=skip)
    lists = {"unfinished": turns_first(going)[skip:], "finished": [summarise(each, device) for each in over]}
    shown = {name: found[:GAMES_A_PAGE] for name, found in lists.items()}
    more = any(len(found) > GAMES_A_PAGE for found in lists.values())
    return render(request, "room/games.html", status=200, page=page, more=more, **shown)


def _table_page(request: Request, visit: Visit, *, tv: bool) -> Response:
    code, setup = visit.table.code, visit.table.setup
    if setup.started:
        return render(request, "play/table.html", code=code, tag=setup.tag, tv=tv)
    return render(
        request,
        "room/lobby.html",
        code=code,
        tv=tv,
        link=public_url(request, f"/t/{code}"),
        seated=bool(setup.seats_of(visit.caller)),
        alone=is_loopback(request.url.hostname or "") and not request.app.state.settings.public_url,
        name_length=NAME_LENGTH,
    )
