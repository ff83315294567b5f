"""Who is at a device, for a route to ask for by annotating a parameter."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import Depends, Request, Response

from sushigo.site.core.deps import Db, Device, Run
from sushigo.site.core.identity import remember_device
from sushigo.site.players.filing import catch_up
from sushigo.site.players.roster import HELD, Player, Roster, current_of, held_in

T = TypeVar("T")


class Household:
    """One browser's players, with all their finished games filed."""

    def __init__(self, db: Db, device: str, players: list[Player]) -> None:
        self.db, self.device, self.players = db, device, players

    @property
    def current(self) -> Player | None:
        return current_of(self.players)

    def get(self, id: str) -> Player:
        return held_in(self.players, id)

    async def edit(self, change: Callable[[Roster], T]) -> T:
        answer = await self.db.transact(lambda connection: change(Roster(connection, self.device)))
        self.players = await players_of(self.db, self.device)
        return answer


async def players_of(db: Db, device: str) -> list[Player]:
    return [Player.of(row) for row in await db.read(HELD, (device,))]


async def _household(request: Request, response: Response, db: Db, runner: Run, device: Device) -> Household:
    remember_device(request, response)
    await catch_up(db, runner, device)
    return Household(db, device, await players_of(db, device))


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
