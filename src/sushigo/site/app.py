"""The one ASGI application. Its host hands it a database and a runner, and carries its requests."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib import import_module

from fastapi import FastAPI
from fastapi.middleware import Middleware

from sushigo.hosting.runner import Runner
from sushigo.site.core.database import Database
from sushigo.site.core.errors import handle_errors
from sushigo.site.core.pages import in_readers_language
from sushigo.site.core.settings import Settings
from sushigo.site.core.shared_work import SharedWork
from sushigo.site.core.throttle import Throttle
from sushigo.site.play import api
from sushigo.site.play.registry import Registry
from sushigo.site.study.reviewer import Reviewer

ROUTERS = (
    "play.api", "play.live", "room.controls", "room.pages", "core.words", "core.menus", "play.pages",
    "learn.pages", "learn.kids", "learn.lessons", "score.api", "score.history", "score.pages",
    "coach.hints", "coach.reviews", "study.puzzles", "study.solving", "study.practice",
    "study.strategy", "data.routes",
    "board.routes", "play.standing", "players.api", "players.profile", "players.league_api",
    "players.invitations", "players.pages", "room.reactions", "room.recap",
)  # fmt: skip


def create_site(
    settings: Settings, database: Database, runner: Runner, middleware: Sequence[Middleware] = ()
) -> FastAPI:
    """All but the static files. The database and the runner are closed when its lifespan ends."""
    middleware = [Middleware(in_readers_language), *middleware]
    app = FastAPI(title="sushigo", openapi_url=None, lifespan=_lifespan, middleware=middleware)
    app.state.settings, app.state.database, app.state.runner = settings, database, runner
    app.state.shared, app.state.tables = SharedWork(), Registry(settings, database, runner)
    app.state.reviewer = Reviewer(settings, database, runner, app.state.tables)
    rate, burst = settings.limits.new_players_per_minute / 60, settings.limits.new_player_burst
    app.state.new_players = Throttle(rate, burst, enabled=settings.rate_limit)
    app.add_route(api.MOVES, api.move, ["POST"])
    for name in ROUTERS:
        app.include_router(import_module(f"sushigo.site.{name}").router)
    handle_errors(app)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    housekeeping = asyncio.create_task(app.state.tables.keep_house())
    try:
        yield
    finally:
        housekeeping.cancel()
        app.state.shared.stop()
        for part in (app.state.reviewer, app.state.tables, app.state.runner, app.state.database):
            part.close()
