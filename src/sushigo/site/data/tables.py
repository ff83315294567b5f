"""A browser's tables as records, and back.

A record lists the cards that were dealt and no others, so later rounds stay secret. It does show the hands of
the round in play. A game under way therefore leaves only if nobody on another device is in it, and on a
server its table is first marked as a known deal.
"""

import json
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection, Row
from typing import Any, Literal

from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.rules import Game, InputError
from sushigo.scorekeeper import fields
from sushigo.site.core.database import Statement
from sushigo.site.core.identity import digest, new_secret
from sushigo.site.core.moves import MOVES, moves_in
from sushigo.site.data.file import CarriedTable, Player
from sushigo.site.play import store
from sushigo.tables import games
from sushigo.tables.names import free_name
from sushigo.tables.setup import Seat, Setup, secret_seed

MOST_IN_A_BROWSER = 10_000
MOST_ON_A_SERVER = 200_000

_MINE = f"SELECT tables.*, {MOVES} AS moves FROM table_devices JOIN tables USING (code) WHERE device = ?"
LATEST = f"{_MINE} ORDER BY result IS NOT NULL, created DESC LIMIT ?"
COUNT = "SELECT count(*) FROM table_devices WHERE device = ?"


class Held:
    """A table of this browser's, as it is stored."""

    def __init__(self, row: Row, device: str) -> None:
        listing, self._moves, self._device = store.listing_of(row), row["moves"], device
        self.code, self.setup = listing.code, listing.setup
        self.created, self.result = listing.created, listing.result

    @property
    def may_leave(self) -> bool:
        owners = (owner for seat in self.setup.seats for owner in (seat, *seat.taken_from) if owner.token)
        alone = all(owner.device == self._device for owner in owners)
        return bool(self.result) or (self.setup.started and alone)

    @property
    def is_secret(self) -> bool:
        return not (self.result or self.setup.known_deal)

    def marking(self) -> list[Statement]:
        """Saves that its deal is known."""
        return store.saving_setup(self.code, self.setup.model_copy(update={"known_deal": "record"}))

    def record(self) -> dict[str, Any]:
        moves = moves_in(self._moves)
        if self.result and self.setup.opening and not moves:
            return self.setup.opening
        return games.replay(self.setup, moves).record()

    def carried(self) -> dict[str, Any]:
        return {
            "created": self.created,
            "seats": [self._player(seat) for seat in self.setup.seats],
            "record": self.record(),
            "known_deal": bool(self.setup.known_deal),
            **self.setup.model_dump(include={"timer", "help", "tag"}),
        }

    def _player(self, seat: Seat) -> dict[str, Any]:
        mine = any(owner.device == self._device for owner in (seat, *seat.taken_from))
        return {"name": seat.name, "plays": "me" if mine else seat.bot or "someone", "helpers": seat.helpers}


@dataclass
class Arrival:
    """A table of a file, checked, with new secrets."""

    created: float
    setup: Setup
    result: dict[str, Any] | None
    course: str
    fate: Literal["new", "known", "replaces", "forks"] = "new"
    code: str = ""


def read_table(device: str, numbered: tuple[int, CarriedTable]) -> Arrival:
    number, table = numbered
    with fields.at(_("game {n}").format(n=number)):
        seed = secret_seed()
        game = Game.replay(table.record, seed)
        roles = [player.plays for player in table.seats]
        if len(roles) != game.rules.players or "me" not in roles:
            raise InputError(_("it needs a seat for each player, and one of them must be yours"))
        if "someone" in roles and not game.over:
            raise InputError(_("a game under way cannot have people on other devices"))
    seats, token = list[Seat](), digest(new_secret())
    for player in table.seats:
        seats.append(_seat(player, [seat.name for seat in seats], token, device))
    for seat, points in zip(seats, game.rules.head_start, strict=False):
        seat.head_start = points
    seats[roles.index("me")].host = True
    record = game.record()
    setup = Setup(
        rules={key: value for key, value in record["rules"].items() if key != "head_start"},
        seats=seats,
        seed=seed,
        known_deal="record" if table.known_deal or not game.over else None,
        opening=record,
        started=True,
        **table.model_dump(include={"timer", "help", "tag"}),
    )
    result = json.loads(json.dumps(games.result_of(game))) if game.over else None  # as it is stored
    return Arrival(table.created, setup, result, _course(record))


def merge(db: Connection, device: str, arrivals: Sequence[Arrival], *, one_device: bool) -> None:
    """Settle each one's fate and code, and store it. One that took another course is kept beside its twin."""
    twins = _twins(db, device, arrivals, one_device)
    for arrival in arrivals:
        alike = twins[arrival.created]
        if same := next((twin for twin in alike if _covers(twin, arrival)), None):
            arrival.fate, arrival.code = "known", same.code
            continue
        if earlier := next((twin for twin in alike if not twin.result and _covers(arrival, twin)), None):
            arrival.fate, arrival.code = "replaces", earlier.code
            arrival.setup.seats = _with_secrets_of(earlier.setup, arrival.setup)
            db.execute("DELETE FROM moves WHERE code = ?", (arrival.code,))
            for statement in store.saving_setup(arrival.code, arrival.setup):
                db.execute(*statement)
            alike.remove(earlier)
        else:
            arrival.fate, arrival.code = "forks" if alike else "new", store.insert(db, arrival.setup)
        values = (arrival.created, time.time(), arrival.result and json.dumps(arrival.result), arrival.code)
        db.execute("UPDATE tables SET created = ?, played = ?, result = ? WHERE code = ?", values)
        alike.append(arrival)
    if any(arrival.fate in ("new", "forks") for arrival in arrivals):
        _require_room(db, device)


def _twins(
    db: Connection, device: str, arrivals: Sequence[Arrival], one_device: bool
) -> dict[float, list[Arrival]]:
    """By date, the games here that may have left. To compare any other would confirm guesses at its hands."""
    unfinished = {arrival.created for arrival in arrivals if not arrival.result}
    twins: dict[float, list[Arrival]] = defaultdict(list, {arrival.created: [] for arrival in arrivals})
    dates = "SELECT code, created FROM table_devices JOIN tables USING (code) WHERE device = ?"
    for code, created in db.execute(dates, (device,)).fetchall():
        if created in twins:
            held = Held(db.execute(f"{_MINE} AND code = ?", (device, code)).fetchone(), device)
            if held.may_leave and (one_device or not held.is_secret):
                course = "" if held.result and created not in unfinished else _course(held.record())
                twins[created].append(Arrival(created, held.setup, held.result, course, code=code))
    return twins


def _covers(game: Arrival, other: Arrival) -> bool:
    """Whether a game has all that happened in the other. Finished ones are told apart by their scores."""
    if game.result and other.result:
        return game.result == other.result
    return game.course.startswith(other.course)


def _course(record: dict[str, Any]) -> str:
    """A record as text that only grows at its end as the game goes on."""
    events = [record["rules"]]
    for round in record["rounds"]:
        events.append(round["hands"])
        for turn, picks in enumerate(round["turns"]):
            events.append([picks, [action for action in round.get("actions", ()) if action["turn"] == turn]])
    return json.dumps(events, sort_keys=True)[:-1]


def _seat(player: Player, taken: Sequence[str], token: str, device: str) -> Seat:
    """Nobody is given the tokens: this browser's cookie opens its seats, and nothing opens the others."""
    seat = Seat(name=free_name(player.name, taken), helpers=player.helpers)
    if player.plays == "me":
        seat.give_to(token, device)
    elif player.plays == "someone":
        seat.give_to(digest(new_secret()), None)
    else:
        seat.bot = player.plays
    return seat


def _with_secrets_of(held: Setup, arriving: Setup) -> list[Seat]:
    """So that a program which has this browser's token keeps its seat."""
    return [
        new.model_copy(update={"token": old.token}) if new.device and old.token else new
        for old, new in zip(held.seats, arriving.seats, strict=True)
    ]


def _require_room(db: Connection, device: str) -> None:
    if db.execute(COUNT, (device,)).fetchone()[0] > MOST_IN_A_BROWSER:
        message = _("An import cannot take your list past {limit} games.")
        raise Refusal("history_full", message.format(limit=MOST_IN_A_BROWSER))
    if db.execute("SELECT count(*) FROM tables").fetchone()[0] > MOST_ON_A_SERVER:
        raise Refusal("disk_full", _("This server has no room for more games."))
