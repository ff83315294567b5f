"""Reviews finished games while nobody waits, one pick at a time, and keeps what it finds."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from sushigo.coach.accuracy import SLIPS, accuracy
from sushigo.coach.review import Decision, decisions
from sushigo.hosting.refusal import Refusal
from sushigo.hosting.runner import Runner
from sushigo.players.games import Played
from sushigo.site.core.database import Database
from sushigo.site.core.settings import Settings
from sushigo.site.play import store
from sushigo.site.play.registry import Registry
from sushigo.site.players.results import games_of
from sushigo.site.study import jobs
from sushigo.site.study.kept import blunders, reviews
from sushigo.tables.games import replay

T = TypeVar("T")

_PUZZLES_A_GAME, _TRIES_A_GAME = 2, 4
_PAUSE_SECONDS = 1
GAMES_SEARCHED = 200
"""How far back in a history, which holds games with real cards too, those at a table are looked for."""


class Reviewer:
    def __init__(self, settings: Settings, database: Database, runner: Runner, tables: Registry) -> None:
        self._settings, self._database, self._runner, self._tables = settings, database, runner, tables
        self._queue: dict[str, None] = {}  # of players, who take turns game by game
        self._failed: set[int] = set()  # games, which are left until the next start
        self._task: asyncio.Task[None] | None = None

    async def catch_up(self, player: str) -> int:
        """Set about a player's games that have no review, and say how many there are."""
        if backlog := await self._backlog(player):
            self._queue[player] = None
            if not self._task or self._task.done():
                self._task = asyncio.create_task(self._work())
        return len(backlog)

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _backlog(self, player: str) -> list[Played]:
        """The newest first."""
        rows = await self._database.read("SELECT played FROM reviews WHERE player = ?", (player,))
        done, games = {played for (played,) in rows}, await games_of(self._database, player, GAMES_SEARCHED)
        own = [one for one in games if one.source == "table" and one.code and one.mine.unrated != "stand_in"]
        return [
            game for game in own[: reviews.CHARTED] if game.played not in done and game.id not in self._failed
        ]

    async def _work(self) -> None:
        while self._queue:
            del self._queue[player := next(iter(self._queue))]
            try:
                if backlog := await self._backlog(player):
                    await self._review(player, backlog[0])
                    self._queue[player] = None
            except Refusal:  # the runner or the disk cannot now, and the next visit asks again
                continue

    async def _review(self, player: str, game: Played) -> None:
        try:
            summary, found = await self._findings(game)
        except Refusal:
            raise
        except Exception:  # one game that cannot be reviewed must not hold up the rest for ever
            logging.getLogger(__name__).exception("Cannot review the game at table %s", game.code)
            self._failed.add(game.id)
            return

        def keep(connection: Connection) -> None:
            if connection.execute("SELECT 1 FROM players WHERE id = ?", (player,)).fetchone():
                reviews.keep(connection, player, [summary])
                blunders.keep(connection, player, found)

        await self._database.transact(keep)

    async def _findings(self, game: Played) -> tuple[reviews.Reviewed, list[blunders.Scheduled]]:
        record, made = await self._decisions(game)
        verdicts = [await self._think(jobs.verdict, decision) for decision in made]
        summary = reviews.Reviewed(
            played=game.played,
            accuracy=accuracy(one.mark for one in verdicts) if verdicts else None,
            slips=[(one.habit, round(one.mark.cost, 3)) for one in verdicts if one.habit],
        )
        found: list[blunders.Scheduled] = []
        worst = sorted(zip(verdicts, made, strict=True), key=lambda pair: -pair[0].chance_lost)
        for verdict, decision in worst[:_TRIES_A_GAME]:
            if verdict.chance_lost < SLIPS["blunder"] or len(found) == _PUZZLES_A_GAME:
                break
            if line := await self._think(jobs.puzzle, record, decision):
                found.append(
                    blunders.Scheduled(puzzle=line, move="+".join(decision.move), played=game.played)
                )
        return summary, found

    async def _decisions(self, game: Played) -> tuple[dict[str, Any], Sequence[Decision]]:
        """Only those made at this table, which may have played on from a record, or have gone meanwhile."""
        if not (stored := await store.load(self._database, game.code or "")):
            return {}, []
        listing, moves = stored
        record = (await self._runner.offload(replay, listing.setup, moves)).record()
        _game, made = await self._think(decisions, record, game.seat)
        first = moves[0].step if moves else 0  # a game that was imported whole has only its record
        return record, [decision for decision in made if decision.view.step >= first]

    async def _think(self, job: Callable[..., T], *arguments: object) -> T:
        """Where one Python does all the thinking, a game in play has it to itself."""
        while self._settings.one_device and any(
            room.listeners and room.table.playing for room in self._tables.rooms.values()
        ):
            await asyncio.sleep(_PAUSE_SECONDS)
        return await self._runner.search(job, *arguments, lane="idle")


async def _reviewer(request: Request) -> Reviewer:
    reviewer: Reviewer = request.app.state.reviewer
    return reviewer


Reviewing = Annotated[Reviewer, Depends(_reviewer)]
