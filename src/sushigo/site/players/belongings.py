"""What other features keep for a player, so that a merge and the file of everything carry it.

Their rows refer to `players` with ON DELETE CASCADE, which is all that deleting a player needs.
"""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Any, NamedTuple


class Belonging(NamedTuple):
    """A function that takes a connection runs in its caller's transaction."""

    name: str
    merge: Callable[[Connection, str, str], None]
    """Takes the id of the player who stays, then that of the one who goes."""
    export: Callable[[Connection, str], Any]
    """Takes a player's id, and answers JSON."""
    check: Callable[[Any], Any]
    """Validates a file's JSON. That may be slow, so it is done while no table waits to save a move."""
    absorb: Callable[[Connection, str, Any], None]
    """Takes a player's id and what `check` answered. A repeat changes nothing."""


BELONGINGS: dict[str, Belonging] = {}


def register(belonging: Belonging) -> None:
    BELONGINGS[belonging.name] = belonging
