"""The strategy pages, with the measurements behind their advice."""

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse

from sushigo.coach.advice import results, verdicts
from sushigo.coach.advice.trials import TRIALS
from sushigo.coach.puzzles.themes import LEVELS, THEMES
from sushigo.i18n import language
from sushigo.learn.library import library
from sushigo.site.core.pages import found, render, templates

router = APIRouter(prefix="/learn")


def _number(value: float) -> str:
    from babel.numbers import format_decimal

    return format_decimal(value, locale=language())


templates.globals["study"] = {
    "results": results.shipped,
    "finding": verdicts.finding,
    "caveat": verdicts.caveat,
    "number": _number,
    "TRIALS": TRIALS,
    "THEMES": THEMES,
    "LEVELS": LEVELS,
}


@router.get("/strategy")
async def strategy(request: Request) -> HTMLResponse:
    return render(request, "learn/strategy.html", levels=library().levels.values(), only=None)


@router.get("/strategy/{level}")
async def strategy_level(request: Request, level: str) -> HTMLResponse:
    only = found(library().levels, level)
    return render(request, "learn/strategy.html", levels=[only], only=only)
