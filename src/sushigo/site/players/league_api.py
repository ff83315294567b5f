"""What a league's pages ask for. These routes are internal."""

import json
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Request
from pydantic import Field

from sushigo.site.core.bodies import read
from sushigo.site.core.deps import Run
from sushigo.site.players import leagues
from sushigo.site.players.api import Naming
from sushigo.site.players.current import Home
from sushigo.site.players.filing import catch_up
from sushigo.site.players.leagues import Leagues
from sushigo.site.players.results import looks_of
from sushigo.tables.bodies import Body

T = TypeVar("T")

router = APIRouter(prefix="/api/leagues")

_BEHIND = """
    SELECT DISTINCT device FROM league_members JOIN player_devices USING (player)
    WHERE league = ? AND EXISTS (SELECT 1 FROM unfiled WHERE unfiled.device = player_devices.device)"""


class Entrants(Body):
    players: Annotated[list[str], Field(min_length=1, max_length=leagues.MOST_MEMBERS)]


class NewLeague(Naming, Entrants):
    pass


class Season(Body):
    season: int


async def edit(home: Home, change: Callable[[Leagues], T]) -> T:
    return await home.db.transact(lambda connection: change(Leagues(connection, home.device)))


async def _up_to_date(id: str, home: Home, runner: Run) -> Any:
    league = leagues.league_in(await home.db.read(leagues.OF_DEVICE, (home.device,)), id)
    for (device,) in await home.db.read(_BEHIND, (id,)):
        await catch_up(home.db, runner, device)
    return league


@router.get("")
async def mine(home: Home) -> list[dict[str, Any]]:
    rows = await home.db.read(leagues.OF_DEVICE, (home.device,))
    return [
        {"id": row["id"], "name": row["name"], "season": len(json.loads(row["past"])) + 1} for row in rows
    ]


@router.post("")
async def create(request: Request, home: Home) -> dict[str, str]:
    asked = await read(request, NewLeague)
    return {"id": await edit(home, lambda held: held.create(asked.name, asked.players))}


@router.get("/{id}")
async def show(id: str, home: Home, runner: Run) -> dict[str, Any]:
    league = await _up_to_date(id, home, runner)
    members = await home.db.read(leagues.MEMBERS, (id,))
    entries = await home.db.read(leagues.ENTRIES, (id, league["since"]))
    [(screens,)] = await home.db.read("SELECT count(*) FROM league_screens WHERE league = ?", (id,))
    past = json.loads(league["past"])
    looks = await looks_of(home.db, {line.get("player") for season in past for line in season["table"]})
    for season in past:
        season["table"] = [line | looks.get(line.get("player"), {}) for line in season["table"]]
    return {
        "name": league["name"],
        "belongs": bool(league["belongs"]),
        "screens": screens,
        "season": len(past) + 1,
        "table": await runner.offload(leagues.standings, members, entries),
        "past": past,
    }


@router.put("/{id}")
async def rename(request: Request, id: str, home: Home) -> None:
    name = (await read(request, Naming)).name
    await edit(home, lambda held: held.rename(id, name))


@router.post("/{id}/members")
async def enter(request: Request, id: str, home: Home) -> None:
    players = (await read(request, Entrants)).players
    await edit(home, lambda held: held.enter(held.get(id)["id"], players))


@router.delete("/{id}/members/{player}")
async def remove(id: str, player: str, home: Home) -> None:
    await edit(home, lambda held: held.remove(id, player))


@router.delete("/{id}/screens")
async def disconnect(id: str, home: Home) -> None:
    await edit(home, lambda held: held.disconnect(id))


@router.post("/{id}/seasons")
async def end_season(request: Request, id: str, home: Home, runner: Run) -> None:
    number = (await read(request, Season)).season
    await _up_to_date(id, home, runner)
    await edit(home, lambda held: held.end_season(id, number))
