"""Asks bots for their moves. A bot that is slow, cold or broken never stalls a table: a quick one answers."""

import asyncio
import logging
from time import monotonic

from sushigo.bots.characters import CHARACTERS
from sushigo.hosting.runner import Runner
from sushigo.rules import Move, View
from sushigo.tables import bot_jobs
from sushigo.tables.setup import STAND_IN, Level

THINKERS = {"hard": "hard", "expert": "expert"} | {
    one.id: one.best_mind for one in CHARACTERS if one.compiled
}
"""The bots that go through the runner, each with the bot whose compiled code it needs."""

_LOADING_SECONDS = 5.0
_log = logging.getLogger(__name__)


class BotDriver:
    def __init__(self, runner: Runner, patience: float) -> None:
        self._runner, self._patience = runner, patience
        self._warm_ups: dict[tuple[Level, str], asyncio.Task[bool]] = {}
        self._begun: dict[tuple[Level, str], float] = {}

    async def choose(self, level: Level, view: View, seed: int | None) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        if level in THINKERS:
            able = not view.rules.practice and await self._is_soon_ready(level, view.rules.edition)
            if able and (move := await self._think(level, view, seed)):
                return move
            level = STAND_IN
        try:
            return bot_jobs.choose(level, view, seed)
        except Exception:
            _log.exception("The %s bot failed, so it played its first legal move", level)
            return view.legal[0]

    def is_ready(self, level: Level, edition: str) -> bool:
        """Whether the bot itself will play. The first call starts its compilation."""
        if level not in THINKERS:
            return True
        key = THINKERS[level], edition
        if key not in self._warm_ups:
            self._warm_ups[key] = asyncio.create_task(self._warm_up(*key))
            self._begun[key] = monotonic()
        warm_up = self._warm_ups[key]
        return warm_up.done() and not warm_up.cancelled() and warm_up.result()

    async def _is_soon_ready(self, level: Level, edition: str) -> bool:
        """Wait as long as loading compiled code takes, but not for a compilation."""
        if not self.is_ready(level, edition):
            key = THINKERS[level], edition
            left = self._begun[key] + min(_LOADING_SECONDS, self._patience) - monotonic()
            await asyncio.wait([self._warm_ups[key]], timeout=max(left, 0))
        return self.is_ready(level, edition)

    def close(self) -> None:
        for warm_up in self._warm_ups.values():
            warm_up.cancel()

    async def _think(self, level: Level, view: View, seed: int | None) -> Move | None:
        try:
            async with asyncio.timeout(self._patience):
                move = await self._runner.run(bot_jobs.choose, level, view, seed, lane="bots")
        except Exception as error:
            _log.warning("The %s bot gave no move (%s), so %s chose.", level, type(error).__name__, STAND_IN)
            return None
        return move if move in view.legal else None

    async def _warm_up(self, level: Level, edition: str) -> bool:
        notice = "Getting the %s bot ready, which is slow the first time. %s plays meanwhile."
        slow = asyncio.get_running_loop().call_later(_LOADING_SECONDS, _log.warning, notice, level, STAND_IN)
        try:
            await self._runner.warm_up(bot_jobs.rehearse, level, edition, lane="bots")
        except Exception as error:
            _log.error("The %s bot could not start: %r", level, error)
            asyncio.get_running_loop().call_later(60, self._warm_ups.pop, (level, edition))
            return False
        finally:
            slow.cancel()
        return True
