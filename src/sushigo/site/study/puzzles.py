"""Choosing a puzzle. These routes serve the pages and are internal."""

import time
from collections.abc import Callable
from datetime import date
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, RedirectResponse

from sushigo.coach.puzzles.collection import in_rotation, of_the_day, shipped
from sushigo.coach.puzzles.puzzle import Puzzle
from sushigo.coach.puzzles.rating import next_for
from sushigo.site.core.deps import Db
from sushigo.site.core.pages import render
from sushigo.site.players.current import MaybePlayer
from sushigo.site.study.kept import blunders, tries
from sushigo.site.study.reviewer import Reviewing

router = APIRouter(prefix="/puzzles")

# For each filter in a query, the values that let a puzzle through.
_FILTERS: dict[str, Callable[[Puzzle], tuple[str, ...]]] = {
    "difficulty": lambda puzzle: (puzzle.difficulty,),
    "theme": lambda puzzle: puzzle.themes,
    "players": lambda puzzle: (str(puzzle.rules.players),),
    "edition": lambda puzzle: (puzzle.rules.edition,),
}
_LATEST = 12


@router.get("")
async def front_page(request: Request, db: Db, player: MaybePlayer, reviewer: Reviewing) -> HTMLResponse:
    solver, matching = await tries.solver_of(db, player and player.id), _matching(request)
    numbers = {id: number for number, id in enumerate(shipped(), start=1)}
    return render(
        request,
        "study/puzzles/list.html",
        player=player,
        solver=solver,
        reviewing=await reviewer.catch_up(player.id) if player else 0,
        own=await blunders.agenda(db, player and player.id, time.time()),
        today=of_the_day(date.today()),
        matching=len(matching),
        unsolved=sum(solver.standings.get(id, "tried") == "tried" for id in matching),
        latest=[(id, numbers[id]) for id in reversed(solver.standings) if id in numbers][:_LATEST],
        chosen=_filters_in(request),
        query=query_of(request),
        sizes=sorted({puzzle.rules.players for puzzle in in_rotation()}),
    )


@router.get("/today")
async def todays_puzzle() -> RedirectResponse:
    return _go_to(of_the_day(date.today()).id, "")


@router.get("/next")
async def at_my_level(request: Request, db: Db, player: MaybePlayer, after: str = "") -> RedirectResponse:
    """Any but the one that it comes `after`."""
    solver, ratings = await tries.solver_of(db, player and player.id), await tries.puzzle_ratings(db)
    offered = {id: ratings[id] for id in _matching(request) if id != after}
    return _go_to(next_for(solver.form.rating, offered, solver.standings), query_of(request))


@router.get("/mine")
async def from_my_games(request: Request, db: Db, player: MaybePlayer) -> RedirectResponse:
    due = (await blunders.agenda(db, player and player.id, time.time()))["due"]
    return _go_to(due[0] if due else None, query_of(request))


def query_of(request: Request, **more: str) -> str:
    """The filters and the player that an address names, to hand on to the next."""
    kept = {name: value for name in (*_FILTERS, "player") if (value := request.query_params.get(name))} | more
    return f"?{urlencode(kept)}" if kept else ""


def _go_to(id: str | None, query: str) -> RedirectResponse:
    return RedirectResponse(f"/puzzles{f'/{id}' if id else ''}{query}", 302, {"Cache-Control": "no-store"})


def _filters_in(request: Request) -> dict[str, str]:
    return {name: value for name in _FILTERS if (value := request.query_params.get(name))}


def _matching(request: Request) -> list[str]:
    chosen = _filters_in(request).items()
    return [one.id for one in in_rotation() if all(value in _FILTERS[name](one) for name, value in chosen)]
