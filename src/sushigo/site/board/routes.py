"""The analysis board. These routes serve its page and are internal. They store nothing."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Request
from pydantic import Field, ValidationError

from sushigo.coach import choice, odds
from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _, language
from sushigo.rules import InputError, View, lines
from sushigo.rules.position import thinned
from sushigo.site.board import display, jobs
from sushigo.site.board.board import Board, Words
from sushigo.site.coach import jobs as coach_jobs
from sushigo.site.coach.hints import while_connected
from sushigo.site.core.board_link import damaged, read_link
from sushigo.site.core.bodies import read
from sushigo.site.core.deps import Run, Shared
from sushigo.site.core.pages import add_pages
from sushigo.site.core.throttle import address_of
from sushigo.tables.bodies import Body, SeatNumber

T = TypeVar("T")

router = APIRouter()
add_pages(router, {"/board": "board/board.html"})


class Opening(Body):
    fragment: str


class Stepping(Body):
    """Either the `cards` that were seen, or the moves `chosen`. The coach supplies whatever is missing."""

    board: Board
    cards: Words | None = None
    chosen: Annotated[tuple[tuple[SeatNumber, Words], ...], Field(max_length=8)] = ()
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0


class Questioning(Body):
    board: Board
    move: Words


class _Work:
    """One caller's work. Its searches go one at a time, and are dropped if it leaves before they begin."""

    def __init__(self, request: Request, runner: Run, shared: Shared) -> None:
        self._request, self._shared, self.runner = request, shared, runner

    async def search(self, job: Callable[..., T], *arguments: object) -> T:
        work, queue = partial(self.runner.search, job, *arguments), ("board", address_of(self._request))
        found = self._shared.get((job, arguments, language()), work, queue)
        return await while_connected(self._request, found)

    async def hint(self, view: View) -> dict[str, Any]:
        if not view.legal:
            raise Refusal("no_hint", _("There is nothing to advise on now."))
        return await self.search(coach_jobs.hint, thinned(view), None)


async def _work(request: Request, runner: Run, shared: Shared) -> _Work:
    return _Work(request, runner, shared)


Work = Annotated[_Work, Depends(_work)]


@router.post("/board/open")
async def open_link(request: Request, runner: Run) -> dict[str, Any]:
    try:
        board = Board.model_validate_json(read_link((await read(request, Opening)).fragment))
    except ValidationError:
        raise damaged() from None
    return await runner.offload(display.shown, board)


@router.post("/board/show")
async def show(request: Request, runner: Run) -> dict[str, Any]:
    return await runner.offload(display.shown, await read(request, Board))


@router.post("/board/step")
async def step(request: Request, work: Work) -> dict[str, Any]:
    asked = await read(request, Stepping)
    view, chosen = await work.runner.offload(asked.board.view), dict(asked.chosen)
    if view.over:
        raise InputError(_("the game is over"))
    if len(view.legal) > 1 and view.seat not in chosen:
        chosen[view.seat] = tuple((await work.hint(view))["moves"][0]["move"])
    made = (asked.cards,) if asked.cards else await work.runner.offload(lines.settled, view, chosen)
    if guessed := not made:
        made = await work.search(jobs.guess, view, tuple(sorted(chosen.items())), asked.seed)
        guessed = lines.is_guess(view, made, chosen)
    return await work.runner.offload(display.shown, asked.board.after(made, guessed))


@router.post("/board/hint")
async def hint(request: Request, work: Work) -> dict[str, Any]:
    view = await work.runner.offload((await read(request, Board)).view)
    return {**await work.hint(view), "assumption": odds.assumption((), view.seat)}


@router.post("/board/why")
async def why(request: Request, work: Work) -> dict[str, Any]:
    """For a move that the hint left without a reason."""
    asked = await read(request, Questioning)
    view = await work.runner.offload(asked.board.view)
    found = await work.hint(view)
    chances = {tuple(one["move"]): one["win_chance"] for one in found["moves"]}
    best = next(iter(chances))
    if asked.move not in chances or asked.move == best:
        raise InputError(_("There is nothing to advise on now."))
    both = (chances[asked.move], chances[best])
    return await work.search(choice.why, thinned(view), asked.move, best, both, found["exact"])


@router.post("/board/outcome")
async def outcome(request: Request, work: Work) -> dict[str, Any]:
    """How a line stands where the board is."""
    view = await work.runner.offload((await read(request, Board)).view)
    if view.over:
        found = {"win_chance": jobs.share(view), "exact": True}
    elif view.legal:
        found = await work.hint(view)
    else:
        found = {"win_chance": await work.search(jobs.chance, view), "exact": False}
    return {"win_chance": found["win_chance"], "exact": found["exact"], "tables": display.tables(view)}
