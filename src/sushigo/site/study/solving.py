"""One puzzle, whether shipped or a player's own blunder. These routes serve the page and are internal."""

import time
from datetime import date
from functools import partial
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from starlette.responses import HTMLResponse

from sushigo.coach.choice import why
from sushigo.coach.naming import move_name
from sushigo.coach.puzzles.collection import of_the_day, shipped
from sushigo.coach.puzzles.marking import mark
from sushigo.coach.puzzles.puzzle import Puzzle
from sushigo.i18n import language
from sushigo.learn.examples import names
from sushigo.learn.library import library
from sushigo.rules import Move
from sushigo.site.core.board_link import board_link
from sushigo.site.core.bodies import read
from sushigo.site.core.database import Database
from sushigo.site.core.deps import Db, Run, Shared
from sushigo.site.core.pages import render
from sushigo.site.play.display.position import position
from sushigo.site.players.current import CurrentPlayer, MaybePlayer
from sushigo.site.players.results import games_of
from sushigo.site.study.kept import blunders, tries
from sushigo.site.study.puzzles import query_of
from sushigo.site.study.reviewer import GAMES_SEARCHED
from sushigo.tables.bodies import Body

router = APIRouter(prefix="/puzzles/{id}")


class Answer(Body):
    move: list[str] | None  # none gives up


class _Posed(NamedTuple):
    puzzle: Puzzle
    names: list[str]
    own: blunders.Blunder | None = None
    review: str | None = None  # the address of its game's


async def _posed(id: str, db: Db, player: MaybePlayer) -> _Posed:
    if id in shipped():
        return _Posed(shipped()[id], _made_up_names(shipped()[id]))
    if not (player and (own := await blunders.find(db, player.id, id))):
        raise HTTPException(404)
    for game in await games_of(db, player.id, GAMES_SEARCHED):
        if game.played == own.played and len(game.seats) == own.puzzle.rules.players:
            review = game.code and f"/review/{game.code}?seat={game.seat}"
            return _Posed(own.puzzle, [seat.name for seat in game.seats], own, review)
    return _Posed(own.puzzle, _made_up_names(own.puzzle), own)


def _made_up_names(puzzle: Puzzle) -> list[str]:
    players = puzzle.rules.players
    return [names(players)[(seat - puzzle.seat) % players] for seat in range(players)]


Posed = Annotated[_Posed, Depends(_posed)]


@router.get("")
async def page(request: Request, id: str, posed: Posed, db: Db, player: MaybePlayer) -> HTMLResponse:
    puzzle, own = posed.puzzle, posed.own
    view = puzzle.view()
    asked = player.id if own and player else request.query_params.get("player")
    data = {
        "id": id,
        "player": asked,
        "position": position(view, posed.names),
        "moves": [{"move": move, "name": move_name(view, move)} for move in view.legal],
    }
    return render(
        request,
        "study/puzzles/puzzle.html",
        **posed._asdict(),
        number=None if own else list(shipped()).index(id) + 1,
        rating=None if own or puzzle.retired else round((await tries.puzzle_ratings(db))[id]),
        view=view,
        data=data,
        neighbour=posed.names[(view.seat + view.rules.direction(view.round)) % view.rules.players],
        is_todays=of_the_day(date.today()) is puzzle,
        lessons=[library().lessons[theme] for theme in puzzle.themes],
        board=board_link(view),
        query=query_of(request),
        onward=query_of(request, after=id),
    )


@router.post("/answer")
async def answer(request: Request, posed: Posed, db: Db, player: CurrentPlayer) -> dict[str, Any]:
    move = (await read(request, Answer)).move
    puzzle = posed.puzzle

    def ask(move: Move, secret: bool) -> str:
        query = {"move": move, "secret": int(secret), **({"player": player.id} if posed.own else {})}
        return f"/puzzles/{puzzle.id}/why?{urlencode(query, doseq=True)}"

    marked = mark(puzzle, None if move is None else tuple(move), ask)
    if posed.own:
        marked["in_game"] = puzzle.answer_to(puzzle.view(), posed.own.move)
    return marked | await _note(db, player.id, posed, marked["right"])


@router.post("/clue")
async def clue(posed: Posed, db: Db, player: CurrentPlayer) -> dict[str, Any]:
    """It costs the first try."""
    return await _note(db, player.id, posed, False)


async def _note(db: Database, player: str, posed: _Posed, right: bool) -> dict[str, Any]:
    """What came of a try: when one's own blunder is back, or else the rating."""
    now, id = time.time(), posed.puzzle.id
    if posed.own:
        days = await db.transact(lambda connection: blunders.note(connection, player, id, right, now))
        return {"back": {"days": days, "due": len((await blunders.agenda(db, player, now))["due"])}}
    before, after = await db.transact(lambda connection: tries.note(connection, player, id, right, now))
    rating = round(after.rating)
    form = {"rating": rating, "change": rating - round(before.rating), "streak": after.streak}
    return {"form": None if after == before else form}


@router.get("/why")
async def reason(
    posed: Posed, move: Annotated[list[str], Query()], runner: Run, shared: Shared, secret: bool = False
) -> dict[str, Any]:
    """A pick against the answer, which `secret` hides; the answer against the blunder or the runner-up."""
    puzzle, view = posed.puzzle, posed.puzzle.view()
    this = puzzle.answer_to(view, tuple(move))
    rivals = [puzzle.best, *([puzzle.answer_to(view, posed.own.move)] if posed.own else []), *puzzle.chances]
    that = next(other for other in rivals if other != this)
    chances = puzzle.chances[this], puzzle.chances[that]
    think = partial(runner.search, why, view, this, that, chances, puzzle.exact, posed.names, secret)
    return await shared.get((puzzle.id, this, that, chances, *posed.names, secret, language()), think)
