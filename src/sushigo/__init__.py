"""Learn, play, score and study the card game Sushi Go! An unofficial fan project.

The public API is `__all__` here and in the packages that have one. Everything else is internal.
"""

TYPE_CHECKING = False  # importing `typing` for this would slow every command's start
if TYPE_CHECKING:
    from sushigo.rules import Game, IllegalMove, InputError, MalformedMove, Move, Result, Rules, View

__all__ = ["Game", "IllegalMove", "InputError", "MalformedMove", "Move", "Result", "Rules", "View"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'sushigo' has no attribute {name!r}")
    from sushigo import rules

    return getattr(rules, name)
