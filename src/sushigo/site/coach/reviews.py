"""Reviews of whole games. These routes serve the pages and are internal."""

import json
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, Query, Request
from starlette.responses import HTMLResponse, StreamingResponse

from sushigo.coach.review import REVIEW_WORK, Assessment, Decision, decisions, judge, reason_for
from sushigo.hosting.refusal import Refusal
from sushigo.rules import InputError
from sushigo.rules.errors import quote
from sushigo.rules.record import cut_record, names_in
from sushigo.site.coach import jobs
from sushigo.site.coach.hints import question
from sushigo.site.core.deps import Run, Shared
from sushigo.site.core.pages import add_pages, render
from sushigo.site.play.visits import AtTable, FinishedRecord
from sushigo.tables.names import NAME_LENGTH

T = TypeVar("T")

router = APIRouter()
add_pages(router, {"/review": "coach/review.html"}, game=None)


async def _uploaded(request: Request, runner: Run, shared: Shared) -> dict[str, Any]:
    return await _in_worker(runner, shared, jobs.tidied, await request.body(), NAME_LENGTH)


Upload = Annotated[dict[str, Any], Depends(_uploaded)]
Words = Annotated[list[str], Query()]


@router.get("/review/{code}")
async def review_page(request: Request, visit: AtTable, game: FinishedRecord) -> HTMLResponse:
    return render(request, "coach/review.html", game=game, mine=visit.table.setup.seats_of(visit.caller))


@router.post("/review/upload/check")
async def check(record: Upload) -> dict[str, Any]:
    """A record as it was uploaded, tidied: the page sends this form back for the review itself."""
    return record


@router.post("/review/upload/before")
async def before(record: Upload, round: int, turn: int) -> dict[str, Any]:
    return cut_record(record, round, turn)


@router.post("/review/upload/why")
async def why(
    record: Upload, runner: Run, shared: Shared, seat: int, pick: int, move: Words
) -> dict[str, Any]:
    """The reason for or against one move, given once for each of its words, at one of a review's picks."""
    game, made = await _in_worker(runner, shared, decisions, record, seat)
    if not 0 <= pick < len(made):
        raise InputError(f"pick: {pick} is not one of 0 to {len(made) - 1}")
    view, names = made[pick].view, names_in(record, game.rules)
    if tuple(move) not in view.legal:
        raise InputError(f"move: {quote(move)} is not a legal move")
    assessment = await _judged(runner, shared, made[pick])
    return await shared.alone(
        partial(runner.search, reason_for, view, assessment, tuple(move), names, lane="reviews")
    )


@router.post("/review/upload/run")
async def run(record: Upload, runner: Run, shared: Shared, seat: int) -> StreamingResponse:
    """Events: progress as each pick is judged, and last the review or an error."""
    game, made = await _in_worker(runner, shared, decisions, record, seat)

    async def events() -> AsyncIterator[dict[str, Any]]:
        assessments = []
        for done, decision in enumerate(made):
            yield {"done": done, "of": len(made)}
            assessments.append(await _judged(runner, shared, decision))
        yield {"review": await _in_worker(runner, shared, jobs.illustrated, game, record, made, assessments)}

    return StreamingResponse(_stream(events()), media_type="text/event-stream")


async def _judged(runner: Run, shared: Shared, decision: Decision) -> Assessment:
    """Without reasons, which the page asks for as it shows them."""
    think = partial(runner.search, judge, decision, 0, REVIEW_WORK, 0, lane="reviews")
    return await shared.get(question(decision.view, decision.move), think)


async def _in_worker(runner: Run, shared: Shared, function: Callable[..., T], *arguments: object) -> T:
    return await shared.alone(partial(runner.run, function, *arguments, lane="reviews"))


async def _stream(events: AsyncIterator[dict[str, Any]]) -> AsyncIterator[str]:
    try:
        async for event in events:
            yield f"data: {json.dumps(event)}\n\n"
    except (Refusal, InputError) as error:
        yield f"data: {json.dumps({'error': str(error)})}\n\n"
