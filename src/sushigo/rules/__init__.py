"""The rules of both editions, in the standard library alone. Only `__all__` is public."""

from sushigo.rules.errors import IllegalMove, InputError, MalformedMove
from sushigo.rules.game import Game
from sushigo.rules.scoring import Line, Result
from sushigo.rules.setup import Practice, Rules
from sushigo.rules.state import Move
from sushigo.rules.view import View

__all__ = [
    "Game",
    "IllegalMove",
    "InputError",
    "Line",
    "MalformedMove",
    "Move",
    "Practice",
    "Result",
    "Rules",
    "View",
]
