"""What other features keep for a player, so that a merge and the file of everything carry it.

Their rows refer to `players` with ON DELETE CASCADE, which is all that deleting a player needs.
"""

from collections.abc import Callable, Mapping
from sqlite3 import Connection
from typing import Any, NamedTuple


class Belonging(NamedTuple):
    """Each function runs in its caller's transaction."""

    name: str
    merge: Callable[[Connection, str, str], None]
    """Takes the id of the player who stays, then that of the one who goes."""
    export: Callable[[Connection, str, Mapping[str, str]], Any]
    """Takes a player's id and what the file calls each table's code. Answers JSON."""
    absorb: Callable[[Connection, str, Any, Mapping[str, str]], None]
    """Takes a player's id, a file's unchecked JSON and the codes of its tables. A repeat changes nothing."""


BELONGINGS: dict[str, Belonging] = {}


def register(belonging: Belonging) -> None:
    BELONGINGS[belonging.name] = belonging
