"""Choosing, renaming, merging and deleting a device's players. These routes are internal."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from pydantic import AfterValidator
from pydantic_core import PydanticCustomError

from sushigo.i18n import _
from sushigo.site.core.bodies import read
from sushigo.site.players.current import Home, MaybePlayer
from sushigo.site.players.faces import FACES, face_names
from sushigo.site.players.roster import Player, Roster
from sushigo.site.players.standing import level_of
from sushigo.tables.bodies import Body, Name

router = APIRouter(prefix="/api/players")


def _given(name: str) -> str:
    if not name:
        raise PydanticCustomError("name", _("a name is needed"))
    return name


GivenName = Annotated[Name, AfterValidator(_given)]
Face = Literal[FACES]  # type: ignore[valid-type]


class Naming(Body):
    name: GivenName


class Look(Naming):
    face: Face


class Other(Body):
    player: str


def here(home: Home, player: Player | None = None) -> dict[str, Any]:
    """Every change answers with this. `player` is the one that it was about."""
    return {
        "current": home.current and home.current.to_json(),
        "players": [each.to_json() for each in home.players],
        "player": player and player.to_json(),
        "faces": face_names(),
    }


@router.get("")
async def everybody(home: Home) -> dict[str, Any]:
    return here(home)


@router.get("/level")
async def level(home: Home, player: MaybePlayer) -> dict[str, Any]:
    return await level_of(home.db, player)


@router.post("")
async def add(request: Request, home: Home) -> dict[str, Any]:
    look = await read(request, Look)
    return here(home, await home.edit(lambda roster: roster.choose(roster.add(look.name, look.face))))


@router.post("/me")
async def play_as(request: Request, home: Home) -> dict[str, Any]:
    name = (await read(request, Naming)).name
    return here(home, await home.edit(lambda roster: roster.play_as(name)))


@router.post("/named")
async def named(request: Request, home: Home) -> dict[str, Any]:
    name = (await read(request, Naming)).name
    return here(home, await home.edit(lambda roster: roster.named(name)))


@router.post("/{id}/choose")
async def choose(id: str, home: Home) -> dict[str, Any]:
    return here(home, await home.edit(lambda roster: roster.choose(roster.get(id))))


@router.put("/{id}")
async def change(request: Request, id: str, home: Home) -> dict[str, Any]:
    look = await read(request, Look)
    return here(home, await home.edit(lambda roster: roster.change(roster.get(id), look.name, look.face)))


@router.post("/{id}/merge")
async def merge(request: Request, id: str, home: Home) -> dict[str, Any]:
    """The other player is taken into this one."""
    other = (await read(request, Other)).player
    return here(home, await home.edit(lambda roster: roster.merge(roster.get(other), roster.get(id))))


@router.delete("/{id}")
async def delete(id: str, home: Home, everywhere: bool = True) -> dict[str, Any]:
    remove = Roster.delete if everywhere else Roster.let_go
    await home.edit(lambda roster: remove(roster, roster.get(id)))
    return here(home)
