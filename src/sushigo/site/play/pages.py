"""The front page, the page for a new game, and the breakdowns of past rounds."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from sushigo.i18n import _
from sushigo.site.core.deps import Db, Device
from sushigo.site.core.pages import add_pages, render
from sushigo.site.play.display.breakdowns import breakdowns
from sushigo.site.play.turns import unfinished
from sushigo.site.play.visits import AtTable, registry_of

_TURNS_SHOWN = 3

router = APIRouter()
add_pages(router, {"/new": "play/new.html"})


@router.get("/")
async def front_page(request: Request, database: Db, device: Device) -> HTMLResponse:
    games = await unfinished(database, registry_of(request).rooms, device)
    due = [game for game in games if game.keeps_waiting][:_TURNS_SHOWN]
    return render(
        request, "play/front.html", unfinished=due + [game for game in games[:1] if game not in due]
    )


@router.get("/t/{code}/bills")
async def past_breakdowns(visit: AtTable) -> list[Any]:
    table = visit.table
    return breakdowns(table.game, [*table.setup.names, _("Dummy")]) if table.setup.started else []
