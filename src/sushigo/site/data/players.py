"""Players travel with their results, their leagues and whatever other features keep for them.

A file names a player by place in its list. It can add only to the players of the browser that imports it.
"""

import json
from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, ValidationError

from sushigo.i18n import _
from sushigo.players.games import Finish, Played, Source, Unrated
from sushigo.players.names import key_of
from sushigo.rules import InputError
from sushigo.rules.cards import KINDS
from sushigo.scorekeeper import fields
from sushigo.site.core.errors import invalid_input
from sushigo.site.data.part import Part
from sushigo.site.players import results
from sushigo.site.players.api import Face, GivenName
from sushigo.site.players.belongings import BELONGINGS
from sushigo.site.players.filing import Outcome, insert
from sushigo.site.players.leagues import MOST_LEAGUES, MOST_MEMBERS, MOST_SEASONS, Leagues
from sushigo.site.players.roster import MOST_FORMER_NAMES, MOST_ON_A_DEVICE, Player, Roster, find
from sushigo.tables.setup import Level

MOST_RESULTS = 4000
MOST_IN_A_BROWSER = 20_000

_WAITING = """
    SELECT 1 FROM unfiled WHERE device = ? AND code = ? AND source = ?
    AND NOT EXISTS (SELECT 1 FROM results WHERE code = unfiled.code)"""
_RESTORE = """
    UPDATE result_players SET player = ?, erased = 0
    WHERE result = ? AND seat = ? AND device = ? AND erased"""

Text = Annotated[str, Field(min_length=1, max_length=200)]
Points = Annotated[int, Field(ge=-(10**9), le=10**9)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Moment = Annotated[float, Field(ge=-62135596800, le=253402300799)]  # the years 1 to 9999


class CarriedPlayer(Part):
    name: GivenName
    face: Face
    named: bool
    former: Annotated[list[Text], Field(max_length=MOST_FORMER_NAMES)]
    current: bool
    kept: dict[str, Any]


class _Seat(Part):
    name: Text
    total: Points
    place: Annotated[int, Field(ge=0, le=7)]
    best_round: Points | None = None
    sources: dict[Literal[tuple(KINDS)], Points]  # type: ignore[valid-type]
    bot: Level | None = None
    unrated: Unrated | None = None
    player: Count | Literal["deleted"] | None = None


class _Result(Part):
    source: Source
    game: str | None
    """Its table or pad, if the file has that."""
    played: Moment
    typed: Annotated[str, Field(pattern=r"^\d{4}-\d\d-\d\d(T[\d:.]{5,15})?$")] | None
    finished: Moment
    edition: Literal["base", "party"]
    seats: Annotated[list[_Seat], Field(min_length=1, max_length=8)]


class _Line(Part):
    name: GivenName
    face: Face
    games: Count
    wins: Count
    points: Count
    rank: Count


class _Season(Part):
    ended: Moment
    table: Annotated[list[_Line], Field(max_length=MOST_MEMBERS)]


class _League(Part):
    name: GivenName
    since: Moment
    members: Annotated[list[Count], Field(min_length=1, max_length=MOST_MEMBERS)]
    past: Annotated[list[_Season], Field(max_length=MOST_SEASONS)]


class People(Part):
    """The keys of a file that are about players. An older file has none."""

    players: Annotated[list[CarriedPlayer], Field(max_length=MOST_ON_A_DEVICE)] = Field([])
    results: Annotated[list[_Result], Field(max_length=MOST_RESULTS)] = Field([])
    leagues: Annotated[list[_League], Field(max_length=MOST_LEAGUES)] = Field([])


class Carried(NamedTuple):
    """The file's keys, and what did not fit."""

    keys: dict[str, Any]
    older_results: int
    further_leagues: list[str]


def checked(numbered: tuple[int, CarriedPlayer]) -> CarriedPlayer:
    """With each belonging that this release knows as its feature has read it."""
    number, player = numbered
    with fields.at(_("player {n}").format(n=number)):
        try:
            kept = {
                name: BELONGINGS[name].check(player.kept[name]) for name in player.kept.keys() & BELONGINGS
            }
        except ValidationError as error:
            raise InputError(invalid_input(error).message) from None
    return player.model_copy(update={"kept": player.kept | kept})


def carried(db: Connection, device: str, places: Mapping[str, str]) -> Carried:
    """`places` is by code. Players who come from other devices can bring more leagues than a file takes."""
    roster = Roster(db, device)
    players = sorted(roster.players, key=lambda player: key_of(player.name))
    numbers = {player.id: number for number, player in enumerate(players)}
    rows = db.execute(results.OF_DEVICE, (device,)).fetchall()
    leagues = _leagues(Leagues(db, device), numbers)
    keys = {
        "players": [_player(db, player, player == roster.current) for player in players],
        "results": [
            _result(results.played(row), json.loads(row["erased"]), numbers, places)
            for row in reversed(rows[:MOST_RESULTS])
        ],
        "leagues": leagues[:MOST_LEAGUES],
    }
    return Carried(keys, max(0, len(rows) - MOST_RESULTS), [each["name"] for each in leagues[MOST_LEAGUES:]])


def merge(db: Connection, device: str, file: People, codes: Mapping[str, str]) -> dict[str, Any]:
    """Once the file's players are `checked`, and its tables and pads stored. Answers what was added."""
    roster = Roster(db, device)
    numbers = [seat.player for result in file.results for seat in result.seats]
    numbers += [member for league in file.leagues for member in league.members]
    if any(isinstance(number, int) and number >= len(file.players) for number in numbers):
        raise InputError(_("a result or a league names a player who is not in the file"))

    def state() -> Any:
        players = {player.id: _player(db, player, False) for player in roster.players}
        return players, [tuple(league) for league in Leagues(db, device).all()]

    before, had = state(), len(roster.players)
    ids = _merge_players(db, roster, file)
    added, restored = _merge_results(db, device, file.results, ids, codes)
    _merge_leagues(Leagues(db, device), file.leagues, ids)
    after = state()
    unread = sorted({name[:40] for player in file.players for name in player.kept.keys() - BELONGINGS.keys()})
    return {
        "new": len(roster.players) - had,
        "results": added,
        "leagues": len(after[1]) - len(before[1]),
        "changed": restored or after != before,
        "unread": unread,
    }


def _player(db: Connection, player: Player, current: bool) -> dict[str, Any]:
    return {
        **{name: getattr(player, name) for name in ("name", "face", "named", "former")},
        "current": current,
        "kept": {name: belonging.export(db, player.id) for name, belonging in BELONGINGS.items()},
    }


def _result(
    game: Played, erased: Sequence[int], numbers: Mapping[str, int], places: Mapping[str, str]
) -> dict[str, Any]:
    def seat(number: int, finish: Finish) -> dict[str, Any]:
        player = "deleted" if number in erased else numbers.get(game.players.get(number, ""))
        return {
            name: value
            for name, value in (finish._asdict() | {"player": player}).items()
            if value is not None
        }

    return {
        **{name: getattr(game, name) for name in ("source", "played", "typed", "finished", "edition")},
        "game": places.get(game.code or ""),
        "seats": [seat(*each) for each in enumerate(game.seats)],
    }


def _leagues(held: Leagues, numbers: Mapping[str, int]) -> list[dict[str, Any]]:
    """Members on other devices stay behind, but for their lines in past seasons."""
    return [
        {
            "name": league["name"],
            "since": league["since"],
            "members": [
                numbers[member["id"]] for member in held.members(league["id"]) if member["id"] in numbers
            ],
            "past": [_Season.model_validate(season).model_dump() for season in json.loads(league["past"])],
        }
        for league in held.all()
        if league["belongs"]
    ]


def _merge_players(db: Connection, roster: Roster, file: People) -> list[str]:
    """A player is the one here of that name, or else one whom a former name on either side leads to."""
    ids, nobody_chosen = list[str](), not any(player.named and player.chosen for player in roster.players)
    namesakes = {key_of(arrival.name) for arrival in file.players}
    for number, arrival in enumerate(file.players):
        free = [each for each in roster.players if each.id not in ids and key_of(each.name) not in namesakes]
        renamed = (find(free, arrival.name), *(find(free, name, former=False) for name in arrival.former))
        player = find(roster.players, arrival.name, former=False) or next(filter(None, renamed), None)
        player = player or _merged_since(roster.players, file, number)
        if not player:
            player = roster.add(arrival.name, arrival.face)
        elif arrival.named and not player.named:
            player = roster.change(player, arrival.name, arrival.face)
        player = roster.also_called(player, *map(key_of, arrival.former))
        if arrival.current and nobody_chosen:
            roster.choose(player)
        ids.append(player.id)
        for name in arrival.kept.keys() & BELONGINGS.keys():
            BELONGINGS[name].absorb(db, player.id, arrival.kept[name])
    return ids


def _merged_since(players: list[Player], file: People, number: int) -> Player | None:
    """The player here who has taken over this one's name, unless the file shows them to be two people."""
    name = file.players[number].name
    if not (heir := find(players, name)):
        return None
    rivals = {
        seat.player for result in file.results if any(seat.player == number for seat in result.seats)
        for seat in result.seats
    }  # fmt: skip
    for at, other in enumerate(file.players):
        if key_of(other.name) == key_of(heir.name):
            return None if at in rivals or key_of(name) in other.former else heir
    return None


def _merge_results(
    db: Connection, device: str, arrivals: Sequence[_Result], ids: Sequence[str], codes: Mapping[str, str]
) -> tuple[int, bool]:
    """Answers how many were added that have no table or pad in the file, and if any seat was restored."""
    held = [results.played(row) for row in db.execute(results.OF_DEVICE, (device,))]
    twins, alone, restored = {_likeness(game): game for game in held}, 0, 0
    for arrival in arrivals:
        code = codes.get(arrival.game or "")
        if code and not db.execute(_WAITING, (device, code, arrival.source)).fetchone():
            for (result,) in db.execute("SELECT id FROM results WHERE code = ?", (code,)).fetchall():
                restored += _restore(db, device, result, arrival, ids)
            continue
        seats = [Finish(**seat.model_dump(exclude={"player"})) for seat in arrival.seats]
        outcome = Outcome(
            arrival.source, code, arrival.played, arrival.typed, arrival.finished, arrival.edition, seats
        )
        if twin := twins.get(_likeness(outcome)):
            db.execute("UPDATE results SET code = ifnull(code, ?) WHERE id = ?", (code, twin.id))
            restored += _restore(db, device, twin.id, arrival, ids)
        else:
            result, alone = insert(db, outcome), alone + (code is None)
            for seat, who in enumerate(seat.player for seat in arrival.seats):
                if who is not None or arrival.source == "pad":
                    row = (result, seat, device, ids[who] if isinstance(who, int) else None, who == "deleted")
                    db.execute("INSERT INTO result_players VALUES (?, ?, ?, ?, ?)", row)
        # A pad is filed again, since the import may have filled its gaps.
        if twin or arrival.source == "table":
            db.execute("DELETE FROM unfiled WHERE code = ?", (code,))
    if alone and len(held) + alone > MOST_IN_A_BROWSER:
        raise InputError(
            _("An import cannot take your list past {limit} games.").format(limit=MOST_IN_A_BROWSER)
        )
    return alone, restored > 0


def _restore(db: Connection, device: str, result: int, arrival: _Result, ids: Sequence[str]) -> int:
    """A file from before a player was deleted gives them back their seats in this browser's games."""
    seats = ((seat, each.player) for seat, each in enumerate(arrival.seats))
    rows = [(ids[who], result, seat, device) for seat, who in seats if isinstance(who, int)]
    return db.executemany(_RESTORE, rows).rowcount


def _likeness(game: Played | Outcome) -> tuple[object, ...]:
    return game.source, game.played, *(seat[:2] for seat in game.seats)


def _merge_leagues(held: Leagues, arrivals: Sequence[_League], ids: Sequence[str]) -> None:
    """A league of that name takes the later seasons, unless it has members who are not in the file."""
    for arrival in arrivals:
        members = [ids[number] for number in arrival.members]
        twin = next(
            (league for league in held.all() if league["belongs"] and league["name"] == arrival.name), None
        )
        id = twin["id"] if twin else held.create(arrival.name, members)
        if all(member["id"] in ids for member in held.members(id)):
            held.enter(id, members)
            if not twin or twin["since"] < arrival.since:
                past = [season.model_dump() for season in arrival.past]
                held.set_seasons(id, arrival.since, past)
