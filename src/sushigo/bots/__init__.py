"""Computer players: a view in, a move out. Each is imported only when it is made.

>>> from sushigo import Game
>>> view = Game(seed=1).view(0)
>>> make("medium", seed=1).choose(view) in view.legal
True
"""

import json
import re
from collections.abc import Callable
from functools import partial
from importlib import import_module
from inspect import signature
from typing import Any, Protocol

from sushigo.bots.characters import BY_NAME, Character
from sushigo.rules import Game, InputError, Move, Rules, View
from sushigo.rules.errors import unknown

__all__ = ["NAMES", "Bot", "make"]

_CLASSES = {
    "random": "simple.players:RandomBot",
    "gentle": "simple.players:GentleBot",
    "easy": "simple.players:EasyBot",
    "medium": "simple.players:MediumBot",
    "hard": "hard:HardBot",
    "expert": "expert:ExpertBot",
    "ismcts": "ismcts:IsmctsBot",
}
NAMES = (*_CLASSES, *BY_NAME)


class Bot(Protocol):
    """Anything that can answer a view with one of its legal moves."""

    def choose(self, view: View) -> Move: ...


def split_settings(text: str) -> tuple[str, dict[str, Any]]:
    """Take `name,key=value,...` apart. A value is JSON, or else text."""
    name, *written = re.split(r",(?=\w+=)", text)
    return name, {key: _value(value) for key, _, value in (setting.partition("=") for setting in written)}


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def make(name: str, seed: int | None = None, **settings: Any) -> Bot:
    """The built-in bot of this name. With a seed, its random choices repeat.

    Settings are keywords, or follow the name as in the arena: `expert,work=1000`.
    """
    name, written = split_settings(str(name))
    settings = written | settings
    if "seed" in settings:
        raise InputError(f"bot {name!r}: give the seed as an argument, not after the name")
    if name not in NAMES:
        raise InputError(unknown("bot", name, NAMES))
    module, _, attribute = _CLASSES.get(name, "ladder:CharacterBot").partition(":")
    build: Callable[..., Bot] = getattr(import_module(f"{__name__}.{module}"), attribute)
    if name in BY_NAME:
        build = partial(build, BY_NAME[name])
    try:
        signature(build).bind(seed=seed, **settings)
    except TypeError as error:
        raise InputError(f"bot {name!r}: {error}") from None
    return build(seed=seed, **settings)


def rehearse(bot: Bot, rules: Rules) -> None:
    """Make a first pick and an endgame pick, which between them use all of a bot's compiled code."""
    if isinstance(character := getattr(bot, "character", None), Character) and character.compiled:
        bot = make(character.best_mind, 0)  # which it might not draw for these two picks
    game = Game(rules, 0)
    while not game.over:
        seat, moment = game.waiting[0], (game.round, game.turn)
        if seat == 0 and moment in ((0, 0), (rules.rounds - 1, rules.hand_size - 4)):
            bot.choose(game.view(seat))
        game.play(seat, game.options(seat)[0])
