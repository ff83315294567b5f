"""What the store keeps of a player's practice. Every `keep` joins, so a repeat or a merge loses nothing."""

from sqlite3 import Connection
from typing import Annotated

from pydantic import ConfigDict, Field

from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.tables.bodies import Body

MOST_ROWS = 50_000
"""In any one table, for one player."""

Label = Annotated[str, Field(max_length=400)]
Moment = Annotated[float, Field(ge=0, lt=32e9)]
"""In seconds."""


class Entry(Body):
    """A row without its player, as a request or a file has it."""

    model_config = ConfigDict(defer_build=True, strict=False, allow_inf_nan=False)


def require_room(connection: Connection, player: str) -> None:
    """After a `keep`, so that the transaction is undone."""
    for table in ("progress", "puzzle_tries", "reviews"):
        (count,) = connection.execute(f"SELECT count(*) FROM {table} WHERE player = ?", (player,)).fetchone()
        if count > MOST_ROWS:
            raise Refusal("full", _("There is no room for more of this player's progress."))
