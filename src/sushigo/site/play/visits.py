"""What a route with `{code}` in its path can ask for by annotating a parameter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection

from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.rules import InputError, View
from sushigo.site.core.identity import device_of, digest, new_secret, token_of
from sushigo.site.core.throttle import address_of
from sushigo.site.play.feed import Room
from sushigo.site.play.registry import Registry
from sushigo.site.players.current import players_of
from sushigo.site.players.roster import find
from sushigo.tables.setup import Caller, Setup
from sushigo.tables.table import Table

OK = {"ok": True}


@dataclass(frozen=True)
class Visit:
    """One caller at one table."""

    room: Room
    table: Table
    caller: Caller

    @property
    def seat(self) -> int:
        return self.table.setup.seat_of(self.caller)

    def require_host(self) -> None:
        self.table.setup.seat_of(self.caller)
        if not self.room.is_host(self.caller):
            raise Refusal("not_host", _("Only the host can do that."))

    async def edit(self, change: Callable[[Setup], None], *, as_host: bool = False) -> dict[str, bool]:
        def checked(draft: Setup) -> None:
            if as_host:
                self.require_host()
            change(draft)

        await self.table.edit(checked)
        return OK


def registry_of(connection: HTTPConnection) -> Registry:
    registry: Registry = connection.app.state.tables
    return registry


def caller_of(connection: HTTPConnection) -> Caller:
    seat = connection.query_params.get("seat")
    if seat is not None and not (len(seat) == 1 and seat.isdecimal()):
        raise InputError("seat: expected a seat's number, from 0")
    token = token_of(connection)
    return Caller(token, None if token else device_of(connection), None if seat is None else int(seat))


def newcomer(connection: HTTPConnection) -> tuple[str, Caller]:
    """A new token, and the secrets by which its owner will be known."""
    token = new_secret()
    return token, Caller(digest(token), device_of(connection))


async def faces_of(connection: HTTPConnection) -> Callable[[str], str | None]:
    """The face that a name has on the caller's device."""
    device = device_of(connection)
    players = await players_of(connection.app.state.database, device) if device else []
    return lambda name: player.face if (player := find(players, name)) and player.named else None


async def visit_of(connection: HTTPConnection) -> Visit:
    caller = caller_of(connection)
    room = await registry_of(connection).find(connection.path_params["code"], address_of(connection), caller)
    if connection.scope["type"] == "http":
        room.table.presence.saw(caller, room.table.setup)
    return Visit(room, room.table, caller)


AtTable = Annotated[Visit, Depends(visit_of)]


async def _helped_view(visit: AtTable) -> View:
    if not visit.table.setup.is_helped(visit.seat):
        raise Refusal("help_off", _("Help is off at this table. The host can turn it on."))
    return visit.table.view(visit.seat)


async def _finished(visit: AtTable) -> dict[str, Any]:
    visit.table.require_over()
    setup = visit.table.setup
    return {**visit.table.game.record(), "names": setup.names, "bots": [seat.bot for seat in setup.seats]}


HelpedView = Annotated[View, Depends(_helped_view)]
"""The caller's view as the step began: `legal` is full even after a pick, since that can be changed."""
FinishedRecord = Annotated[dict[str, Any], Depends(_finished)]
