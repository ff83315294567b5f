"""Learn, play, score and study the card game Sushi Go! An unofficial fan project.

The public API is `__all__` here and in the packages that have one. Everything else is internal.
"""

TYPE_CHECKING = False  # importing `typing` for this would slow every command's start
if TYPE_CHECKING:
    from sushigo.rules import Game, IllegalMove, InputError, MalformedMove, Move, Result, Rules, View
    from sushigo.toolkit import analyse, evaluate, hint, read_position, review, rollouts

    __version__: str

__all__ = [
    "Game",
    "IllegalMove",
    "InputError",
    "MalformedMove",
    "Move",
    "Result",
    "Rules",
    "View",
    "analyse",
    "evaluate",
    "hint",
    "read_position",
    "review",
    "rollouts",
]

_PACKAGES = ("arena", "bots", "envs", "rules", "scorekeeper")


def __getattr__(name: str) -> object:
    """Import on first use, so that `import sushigo` is quick and is enough for `sushigo.envs.env()`."""
    from importlib import import_module

    if name in _PACKAGES:
        return import_module(f"sushigo.{name}")
    if name in __all__:
        return getattr(import_module("sushigo.toolkit" if name.islower() else "sushigo.rules"), name)
    if name == "__version__":
        return import_module("importlib.metadata").version("sushigo")
    raise AttributeError(f"module 'sushigo' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, *_PACKAGES, "__version__"})
