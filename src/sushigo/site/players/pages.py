"""The pages of players and leagues."""

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from sushigo.site.core.pages import add_pages, render
from sushigo.site.core.sharing import SEVERAL_DEVICES
from sushigo.site.players import leagues
from sushigo.site.players.current import Home

router = APIRouter()
add_pages(router, {"/players": "players/players.html"})


@router.get("/players/me")
async def current_player(home: Home) -> Response:
    return RedirectResponse(f"/players/{home.current.id}" if home.current else "/players", 303)


@router.get("/players/{id}")
async def player(request: Request, id: str, home: Home) -> Response:
    return render(request, "players/player.html", player=home.get(id))


@router.get("/leagues/{id}")
@router.get("/leagues/{id}/tv")
async def league(request: Request, id: str, home: Home) -> Response:
    found = leagues.league_in(await home.db.read(leagues.OF_DEVICE, (home.device,)), id)
    return render(request, "players/league.html", league=found, tv=request.url.path.endswith("/tv"))


@router.get("/code", dependencies=SEVERAL_DEVICES)
async def code(request: Request) -> Response:
    return render(request, "players/code.html")
