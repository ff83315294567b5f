"""The file's format. It holds no code, token, cookie or seed, so it opens nothing and can plant nothing."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, ValidationError
from pydantic_core import from_json

from sushigo.hosting.runner import Runner
from sushigo.i18n import _
from sushigo.rules import InputError
from sushigo.scorekeeper.draft import MOST_GAMES
from sushigo.site.core.errors import invalid_input
from sushigo.site.data.part import Part
from sushigo.site.data.players import People
from sushigo.tables.bodies import Name, Seconds
from sushigo.tables.setup import Level

T = TypeVar("T")
U = TypeVar("U")

FORMAT = "sushigo-data/1"
_BATCH = 10


class Player(Part):
    name: Name
    plays: Literal["me", "someone"] | Level
    helpers: bool = False


class CarriedTable(Part):
    created: Annotated[float, Field(ge=0, lt=32e9)]
    """In seconds. It is the same in every copy of a game."""
    seats: Annotated[list[Player], Field(max_length=8)]
    record: dict[str, Any]
    known_deal: bool = False
    timer: Seconds | None = None
    help: bool = False
    tag: Annotated[str, Field(pattern=r"^[\w:./-]{1,64}$")] | None = None


class Stored(Part):
    """A value of the browser's storage, as `core/scripts/store.js` keeps it."""

    version: int
    value: Any


Storage = Annotated[dict[str, Stored], Field(max_length=200)]


class Browser(Part):
    """What the page adds to a request: the storage of the browser that asks."""

    here: Storage = Field({})


class File(Browser, People):
    tables: Annotated[list[CarriedTable], Field(max_length=MOST_GAMES)]
    pads: Annotated[list[dict[str, Any]], Field(max_length=MOST_GAMES)]
    storage: Storage


def read_file(body: bytes) -> File:
    try:
        data = from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise InputError(_("This is not a whole JSON file: {cause}").format(cause=error)) from None
    format = str(data.get("format")) if isinstance(data, dict) else ""
    if format.startswith("sushigo-data/") and format != FORMAT:
        raise InputError(_("This file was saved by a newer release. Update this one, and try again."))
    if format != FORMAT:
        message = _(
            "This file was not saved by this page. Score sheets are imported from the scorekeeper's history,"
            " and a game's record is opened from Games."
        )
        raise InputError(message)
    try:
        return File.model_validate(data)
    except ValidationError as error:
        raise invalid_input(error) from None


async def map_slowly(runner: Runner, function: Callable[[T], U], items: Iterable[T]) -> list[U]:
    """In batches, so that a host with one thread answers others meanwhile."""
    rest, done = iter(items), list[U]()
    while batch := list(islice(rest, _BATCH)):
        done += await runner.offload(list, map(function, batch))
        await asyncio.sleep(0)
    return done
