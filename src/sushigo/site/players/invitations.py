"""Short-lived codes that bring a player, or a league, to another device. These routes are internal."""

import secrets
import time
from sqlite3 import Connection, Row
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field

from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.site.core.bodies import read
from sushigo.site.core.deps import Config
from sushigo.site.core.identity import CODE_LETTERS, digest
from sushigo.site.core.sharing import SEVERAL_DEVICES, is_loopback, public_url, qr_data_url
from sushigo.site.core.throttle import address_of
from sushigo.site.players import leagues
from sushigo.site.players.current import Home
from sushigo.site.players.league_api import edit
from sushigo.site.players.roster import Player, Roster, find
from sushigo.tables.bodies import Body

router = APIRouter(prefix="/api", dependencies=SEVERAL_DEVICES)

_LENGTH = 8
_OFFERED = """
    SELECT player, league, coalesce(players.name, leagues.name) AS name, face FROM invitations
    LEFT JOIN players ON players.id = player LEFT JOIN leagues ON leagues.id = league
    WHERE code = ? AND until > ?"""


class Answer(Body):
    code: Annotated[str, Field(max_length=40)]
    merge: bool = False
    """That a player of the same name on this device is the same person."""
    players: Annotated[list[str], Field(max_length=leagues.MOST_MEMBERS)] = Field([])
    """Who joins the league. With nobody, this device only shows its table."""

    @property
    def hash(self) -> str:
        return digest("".join(filter(str.isalnum, self.code)).upper())


@router.post("/players/{id}/invitation")
async def offer_player(request: Request, id: str, home: Home, settings: Config) -> dict[str, Any]:
    return await _offer(request, home, settings, home.get(id).id, None)


@router.post("/leagues/{id}/invitation")
async def offer_league(request: Request, id: str, home: Home, settings: Config) -> dict[str, Any]:
    await edit(home, lambda held: held.get(id))
    return await _offer(request, home, settings, None, id)


@router.post("/invitations/look")
async def look(request: Request, home: Home) -> dict[str, Any]:
    offered = await _offered(request, home, await read(request, Answer))
    namesake = offered["player"] and _namesake(home.players, offered)
    return {
        "kind": "player" if offered["player"] else "league",
        "name": offered["name"],
        "face": offered["face"],
        "namesake": bool(namesake),
    }


@router.post("/invitations/accept")
async def accept(request: Request, home: Home) -> dict[str, str]:
    answer = await read(request, Answer)
    offered = await _offered(request, home, answer)
    if league := offered["league"]:
        await edit(
            home, lambda held: held.enter(league, answer.players) if answer.players else held.watch(league)
        )
        return {"address": f"/leagues/{league}{'' if answer.players else '/tv'}"}

    def take_up(connection: Connection) -> None:
        if not connection.execute("DELETE FROM invitations WHERE code = ?", (answer.hash,)).rowcount:
            raise _expired()
        roster = Roster(connection, home.device)
        namesake = _namesake(roster.players, offered)
        if namesake and not answer.merge:
            raise Refusal(
                "name_taken", _("This device has a player called {name} already.").format(name=namesake.name)
            )
        player = roster.take_up(offered["player"])
        roster.choose(roster.merge(namesake, player) if namesake else player)
        roster.require_room()

    await home.db.transact(take_up)
    return {"address": f"/players/{offered['player']}"}


async def _offer(
    request: Request, home: Home, settings: Config, player: str | None, league: str | None
) -> dict[str, Any]:
    """A new code ends the last one. In a link it is the fragment, which no log sees."""
    code = "".join(secrets.choice(CODE_LETTERS) for _letter in range(_LENGTH))
    now, seconds = time.time(), settings.patience.hand_over_link
    await home.db.write(
        ("DELETE FROM invitations WHERE until < ? OR player = ? OR league = ?", (now, player, league)),
        ("INSERT INTO invitations VALUES (?, ?, ?, ?)", (digest(code), player, league, now + seconds)),
    )
    page = public_url(request, "/code")
    return {
        "code": code,
        "page": page,
        "qr": qr_data_url(f"{page}#{code}"),
        "minutes": round(seconds / 60),
        "unreachable": is_loopback(request.url.hostname or "") and not settings.public_url,
    }


async def _offered(request: Request, home: Home, answer: Answer) -> Row:
    guesses = request.app.state.tables.wrong_codes
    guesses.spend(address_of(request))  # before the wait for the database, so that a burst is counted
    if not (rows := await home.db.read(_OFFERED, (answer.hash, time.time()))):
        raise _expired()
    return rows[0]


def _namesake(players: list[Player], offered: Row) -> Player | None:
    return find([each for each in players if each.id != offered["player"]], offered["name"], former=False)


def _expired() -> Refusal:
    return Refusal("old_link", _("That code is wrong, used or too old. Make a new one on the other device."))
