"""The learning pages."""

from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import Field

from sushigo.learn import reference
from sushigo.learn.examples import RIVALS, names, score_tables
from sushigo.learn.library import library
from sushigo.learn.schema import Edition, Lesson
from sushigo.rules import Rules
from sushigo.rules.cards import KINDS, name_of
from sushigo.rules.menus import COURSES, MENUS, choices
from sushigo.rules.setup import PLAYERS
from sushigo.site.core.bodies import read
from sushigo.site.core.faces import picture
from sushigo.site.core.pages import add_pages, found, render, templates
from sushigo.site.learn import lookup
from sushigo.tables.bodies import Body

router = APIRouter(prefix="/learn")
add_pages(
    router,
    {
        "": "learn/hub.html",
        "/first-game": "learn/first-game.html",
        "/mistakes": "learn/mistakes.html",
        "/phones": "learn/phones.html",
        "/questions": "learn/questions.html",
    },
)

templates.globals["learn"] = {
    "library": library,
    "reference": reference,
    "lookup": lookup,
    "score_tables": score_tables,
    "names": names,
    "rivals": RIVALS,
    "picture": picture,
    "name_of": name_of,
    "choices": choices,
    "Rules": Rules,
    "COURSES": COURSES,
    "KINDS": KINDS,
    "MENUS": MENUS,
}


def lesson_context(lesson: Lesson) -> dict[str, Any]:
    """A lesson, its place in its course and the one that follows."""
    course = library().course(lesson.course)
    number = course.index(lesson) + 1
    return {"lesson": lesson, "number": number, "course": course, "following": course[number : number + 1]}


@router.get("/start")
async def quick_start(request: Request) -> HTMLResponse:
    return await scene_page(request, library().course("start")[0].id)


@router.get("/lesson/{id}")
async def lesson_page(request: Request, id: str) -> HTMLResponse:
    """A lesson with nothing to read, as in the quick start, opens at the table."""
    lesson = found(library().lessons, id)
    if not lesson.sections:
        return await scene_page(request, id)
    return render(request, "learn/lesson.html", **lesson_context(lesson))


@router.get("/lesson/{id}/table")
async def scene_page(request: Request, id: str) -> HTMLResponse:
    lesson = found(library().lessons, id)
    return render(request, "learn/scene.html", code="lesson", **lesson_context(lesson))


@router.get("/rules")
async def rules(request: Request) -> HTMLResponse:
    return render(request, "learn/rules.html", article=library().articles["rules"])


@router.get("/party")
async def party(request: Request) -> HTMLResponse:
    return render(request, "learn/party.html", article=library().articles["party"])


@router.get("/summary")
async def summary(request: Request, edition: Edition = "base") -> HTMLResponse:
    return render(request, "learn/summary.html", article=library().articles["summary"], edition=edition)


@router.get("/cards")
async def cards(request: Request, edition: Edition = "base") -> HTMLResponse:
    return render(request, "learn/cards.html", edition=edition, most_players=PLAYERS[edition][-1])


class Tables(Body):
    edition: Edition
    tables: Annotated[list[list[str]], Field(min_length=1, max_length=PLAYERS["party"][-1])]


@router.post("/cards/score")
async def try_cards(request: Request) -> list[dict[str, Any]]:
    asked = await read(request, Tables)
    return [
        {"points": scored.points, "lines": [line.to_json() for line in scored.lines]}
        for scored in score_tables(asked.tables, asked.edition)
    ]
