"""The reasons for a puzzle's picks. This route serves the page and is internal."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query

from sushigo.coach.choice import why
from sushigo.coach.puzzles.collection import shipped
from sushigo.coach.puzzles.marking import answer_to
from sushigo.i18n import language
from sushigo.learn.examples import names
from sushigo.site.core.deps import Run, Shared
from sushigo.site.core.pages import found

router = APIRouter()


@router.get("/coach/puzzles/{id}/why")
async def reason(
    id: str, move: Annotated[list[str], Query()], runner: Run, shared: Shared, secret: bool = False
) -> dict[str, Any]:
    """A wrong pick against the answer, which `secret` keeps back, or the answer against the runner-up."""
    puzzle = found(shipped(), id)
    view, players = puzzle.view(), puzzle.rules.players
    this = answer_to(puzzle, view, tuple(move))
    that = next(other for other in puzzle.chances if other != this)
    seated = [names(players)[(seat - puzzle.seat) % players] for seat in range(players)]
    chances = puzzle.chances[this], puzzle.chances[that]
    think = partial(runner.search, why, view, this, that, chances, puzzle.exact, seated, secret)
    return await shared.get((id, this, secret, language()), think)
