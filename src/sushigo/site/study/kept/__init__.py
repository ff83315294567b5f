"""What the store keeps of a player's practice. Every `keep` joins, so a repeat or a merge loses nothing."""

from typing import Annotated

from pydantic import ConfigDict, Field

from sushigo.tables.bodies import Body

MOST_ROWS = 50_000
"""In any one table, for one player."""

Label = Annotated[str, Field(max_length=400)]
Moment = Annotated[float, Field(ge=0, lt=32e9)]
"""In seconds."""


class Entry(Body):
    """A row without its player, as a request or a file has it."""

    model_config = ConfigDict(defer_build=True, strict=False, allow_inf_nan=False)
