"""Who is at a device, for a route to ask for by annotating a parameter."""

from collections.abc import Callable
from functools import partial
from sqlite3 import Connection
from typing import Annotated, TypeVar

from fastapi import Depends, Request, Response

from sushigo.site.core.deps import Db, Device, Run
from sushigo.site.core.identity import remember_device
from sushigo.site.core.throttle import address_of
from sushigo.site.players.filing import catch_up
from sushigo.site.players.roster import HELD, Player, Roster, current_of, held_in

T = TypeVar("T")


class Household:
    """One browser's players, with all their finished games filed."""

    def __init__(self, db: Db, device: str, players: list[Player], admit: Callable[[], None]) -> None:
        """`admit` is called for each player that an edit adds, and may refuse."""
        self.db, self.device, self.players, self._admit = db, device, players, admit

    @property
    def current(self) -> Player | None:
        return current_of(self.players)

    def get(self, id: str) -> Player:
        return held_in(self.players, id)

    async def edit(self, change: Callable[[Roster], T]) -> T:
        def admitted(connection: Connection) -> T:
            roster = Roster(connection, self.device)
            had, answer = len(roster.players), change(roster)
            for _player in roster.players[had:]:
                self._admit()
            return answer

        answer = await self.db.transact(admitted)
        self.players = await players_of(self.db, self.device)
        return answer


async def players_of(db: Db, device: str) -> list[Player]:
    return [Player.of(row) for row in await db.read(HELD, (device,))]


async def _household(request: Request, response: Response, db: Db, runner: Run, device: Device) -> Household:
    remember_device(request, response)
    await catch_up(db, runner, device)
    admit = partial(request.app.state.new_players.spend, address_of(request))
    return Household(db, device, await players_of(db, device), admit)


Home = Annotated[Household, Depends(_household)]


async def _maybe(request: Request, home: Home) -> Player | None:
    asked = request.query_params.get("player")
    return home.get(asked) if asked else home.current


MaybePlayer = Annotated[Player | None, Depends(_maybe)]
"""The player of this device that `?player=` names, or else its current one, if it has one."""


async def _surely(player: MaybePlayer, home: Home) -> Player:
    return player or await home.edit(Roster.someone)


CurrentPlayer = Annotated[Player, Depends(_surely)]
"""The same, but a device that has nobody gets a player without a name."""
