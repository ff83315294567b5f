"""The coach at a table. These routes serve the pages and are internal."""

import asyncio
import json
from collections.abc import Coroutine
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Request

from sushigo.coach.memory_aid import hands_seen, not_yet_out
from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _, language
from sushigo.rules import Move, View
from sushigo.rules.cards import CARDS, name_of
from sushigo.site.coach import jobs
from sushigo.site.core.deps import Run, Shared
from sushigo.site.core.faces import picture
from sushigo.site.play.visits import AtTable, HelpedView

T = TypeVar("T")

router = APIRouter()


@router.get("/coach/tables/{code}/hint")
async def hint(
    request: Request,
    code: str,
    visit: AtTable,
    view: HelpedView,
    runner: Run,
    shared: Shared,
    move: Annotated[list[str] | None, Query()] = None,
) -> dict[str, Any]:
    """`move`, given once for each of its words, is searched well however bad it looks."""
    no_hint = Refusal("no_hint", _("There is nothing to advise on now."))
    if view.rules.practice or not view.legal:
        raise no_hint
    played = tuple(move) if move else None
    names, levels = visit.table.setup.names, [seat.bot for seat in visit.table.setup.seats]

    async def think() -> dict[str, Any]:
        if visit.table.view(view.seat).step != view.step:  # the game went on while this waited its turn
            raise no_hint
        return await runner.search(jobs.hint, view, played, names, levels)

    found = shared.get((code, question(view, played), *names, *levels), think, queue=code)
    return {"step": view.step, **await while_connected(request, found)}


def question(view: View, move: Move | None) -> str:
    """All that the coach's answer depends on."""
    return json.dumps([view.to_json(), move, language()])


async def while_connected(request: Request, work: Coroutine[Any, Any, T]) -> T:
    async def departure() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    answer, left = asyncio.create_task(work), asyncio.create_task(departure())
    try:
        await asyncio.wait([answer, left], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise Refusal("left", "The connection was closed.")
        return answer.result()
    finally:
        answer.cancel()
        left.cancel()


@router.post("/coach/tables/{code}/ready")
async def get_ready(view: HelpedView, runner: Run, shared: Shared) -> dict[str, Any]:
    """Have the search compiled or loaded while the player looks at their cards, not at their first hint."""
    game = (view.rules.edition, view.rules.places == 2)
    shared.begin_once(game, partial(runner.search, jobs.prepare, *game))
    return {}


@router.get("/coach/tables/{code}/memory")
async def memory(view: HelpedView) -> dict[str, Any]:
    hidden = [
        {"card": name if name in CARDS else picture(name), "name": str(name_of(name)), "count": count}
        for name, count in not_yet_out(view).items()
    ]
    return {"step": view.step, "hands": hands_seen(view), "hidden": hidden}
