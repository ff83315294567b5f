"""One live table. Every change takes the table's lock, goes to disk, and only then happens in memory."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from enum import Enum, auto
from typing import Any, TypeVar

from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.rules import Game, Move, View
from sushigo.tables import games
from sushigo.tables.presence import Presence
from sushigo.tables.seating import come_back, rematch_of
from sushigo.tables.setup import Caller, Setup
from sushigo.tables.store import SavedMove, Store

T = TypeVar("T")


class Change(Enum):
    PICK = auto()
    """A move is in, and others are still awaited."""
    STEP = auto()
    PRESENCE = auto()
    """Someone came or went."""
    TABLE = auto()
    """The people or the options changed."""


class Table:
    def __init__(
        self, code: str, setup: Setup, created: float, history: list[SavedMove], store: Store, grace: float
    ):
        self.code, self.setup, self.created = code, setup, created
        self.presence = Presence(grace)
        self.lock = asyncio.Lock()
        self.observers: list[Callable[[Change], None]] = []
        self.last_used = time.monotonic()
        self.cache: dict[object, Any] = {}
        """For anything that is worked out from this step; emptied when the step or the table changes."""
        self.missed: Counter[int] = Counter()
        """How many of each seat's latest moves the timer made."""
        self._store = store
        self._game = games.replay(setup, history) if setup.started else None
        self._history = history

    @property
    def game(self) -> Game:
        if self._game is None:
            raise Refusal("not_started", _("The game has not started yet."))
        return self._game

    @property
    def over(self) -> bool:
        return self._game is not None and self._game.over

    @property
    def playing(self) -> bool:
        return self._game is not None and not self._game.over

    @property
    def picks(self) -> dict[int, Move]:
        """This step's pending moves, by seat. Each is a secret of its seat."""
        recent, now = self._history[-len(self.setup.seats) :], self.game.step
        return {seat: move for step, seat, move in recent if step == now}

    @property
    def can_undo(self) -> bool:
        people = self.setup.people
        return self.playing and len(people) == 1 and any(played.seat in people for played in self._history)

    def last_step_of(self, seat: int) -> int | None:
        return max((played.step for played in self._history if played.seat == seat), default=None)

    def view(self, seat: int | None) -> View:
        """The view as the step began, so its `waiting` may be old."""
        if ("view", seat) not in self.cache:
            fresh = self.game.view(seat)
            if seat is not None and fresh.picked:
                fresh = replace(fresh, legal=tuple(self.game.options(seat)), picked=None)
            self.cache["view", seat] = fresh
        view: View = self.cache["view", seat]
        return view

    def require_over(self) -> None:
        if not self.over:
            raise Refusal("not_over", _("The game is not over yet."))

    def announce(self, change: Change) -> None:
        if change in (Change.STEP, Change.TABLE):
            self.cache.clear()
        for observer in tuple(self.observers):
            observer(change)

    def reload(self, setup: Setup, history: list[SavedMove]) -> None:
        """Take up a started game that was changed in the store. The caller holds the lock."""
        self.setup, self._game, self._history = setup, games.replay(setup, history), history
        self.announce(Change.TABLE)

    async def edit(self, change: Callable[[Setup], T]) -> T:
        """Let `change` edit a draft of the set-up. If it raises, or the save fails, nothing has changed."""
        async with self.lock:
            draft = self.setup.model_copy(deep=True)
            answer = change(draft)
            if draft != self.setup:
                game = self._game or (games.replay(draft, []) if draft.started else None)
                await self._store.save_setup(draft)
                self.setup, self._game = draft, game
                self.announce(Change.TABLE)
            return answer

    async def play(self, caller: Caller, step: int, move: Move, named_seat: int | None = None) -> None:
        async with self.lock:
            seat = self.setup.seat_of(caller if named_seat is None else replace(caller, seat=named_seat))
            if self.over:
                raise Refusal("stale", _("The game is over."))
            if step != self.game.step:
                message = _("That move is for step {sent}, but the game has reached step {now}.")
                raise Refusal("stale", message.format(sent=step, now=self.game.step))
            if self.picks.get(seat) != move:
                await self.commit({seat: move})
        if self.setup.seats[seat].stand_in or self.setup.seats[seat].expected:
            await self.edit(lambda setup: come_back(setup, seat))

    async def commit(self, moves: Mapping[int, Move], late: Collection[int] = ()) -> None:
        """Save and play moves for this step. The caller holds the lock."""
        step, after = self.game.step, self.game
        resolves = moves.keys() >= set(after.waiting)
        if resolves:  # the next step is tried on a copy; a pick that waits for others only needs checking
            after = after.copy()
        for seat, move in moves.items():
            (after.play if resolves else after.check)(seat, move)
        played = [SavedMove(step, seat, move) for seat, move in moves.items()]
        await self._store.save_moves(played, games.result_of(after) if after.over else None)
        for seat, move in moves.items():
            if not resolves:
                after.play(seat, move)
            self.missed[seat] = self.missed[seat] + 1 if seat in late else 0
        self._game = after
        earlier, recent = self._history[: -len(self.setup.seats)], self._history[-len(self.setup.seats) :]
        self._history = (
            earlier + [old for old in recent if old.step != step or old.seat not in moves] + played
        )
        self.announce(Change.PICK if after.step == step else Change.STEP)

    async def undo(self, caller: Caller) -> None:
        """Go back to before the caller's last real choice."""
        async with self.lock:
            seat = self.setup.seat_of(caller)
            kept = games.rewind(self.setup, self._history, seat) if self.can_undo else None
            if kept is None:
                raise Refusal("no_undo", _("Only your own picks in a game against bots can be undone."))
            game = games.replay(self.setup, kept)
            draft = self.setup.model_copy(update={"known_deal": self.setup.known_deal or "undo"})
            await self._store.save_setup(draft, undone_from=game.step)
            self.setup, self._game, self._history = draft, game, kept
            self.announce(Change.TABLE)

    async def link_rematch(self) -> str:
        """The code of this table's one rematch, made now if nobody has asked yet."""
        async with self.lock:
            self.require_over()
            if self.setup.rematch:
                return self.setup.rematch
            code = await self._store.save_rematch(self.setup, rematch_of(self.setup))
            self.setup = self.setup.model_copy(update={"rematch": code})
            self.announce(Change.TABLE)
            return code
