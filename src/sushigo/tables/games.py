"""From what is stored about a table to its game."""

from collections.abc import Sequence
from typing import Any

from sushigo.rules import Game, InputError, Rules
from sushigo.rules.record import cut_after_step
from sushigo.tables.setup import Setup
from sushigo.tables.store import SavedMove


def rules_of(setup: Setup) -> Rules:
    """A head start is stored with its seat, so that it follows its owner when the seats are reordered."""
    return Rules.from_json({**setup.rules, "head_start": [seat.head_start for seat in setup.seats]})


def opening_of(record: object, step: int | None = None) -> dict[str, Any]:
    """A record to play on from, checked, and without anything else that came with it.

    With `step`, it ends with that step. Those moves are not played, but the cards of a menu come with them.
    """
    game = Game.replay(record)
    if step is not None:
        return cut_after_step(game.record(), step)
    if game.over:
        raise InputError("record: this game is over; cut the record at the turn to play on from")
    return game.record()


def replay(setup: Setup, history: Sequence[SavedMove]) -> Game:
    rules = rules_of(setup)
    if setup.opening:
        record = {**setup.opening, "rules": rules.to_json()}
        if setup.opening_step is None:
            game = Game.replay(record, setup.seed)
        else:
            game = next(then for then, _ in Game.steps(record, setup.seed) if then.step == setup.opening_step)
    else:
        game = Game(rules, setup.seed)
    for played in history:
        game.play(played.seat, played.move)
    return game


def rewind(setup: Setup, history: Sequence[SavedMove], seat: int) -> list[SavedMove] | None:
    """The moves before the step at which a seat last had a choice, if it has had one."""
    game, last_choice = replay(setup, []), None
    for played in history:
        if played.seat == seat and len(game.options(seat)) > 1:
            last_choice = played.step
        game.play(played.seat, played.move)
    return None if last_choice is None else [played for played in history if played.step < last_choice]


def result_of(game: Game) -> dict[str, Any]:
    result = game.result()
    return {name: getattr(result, name) for name in ("rounds", "dessert", "totals", "winners")}
