"""Keeps leagues. A browser belongs to one while it has a member, and may watch one that it was invited to."""

import json
import secrets
import time
from collections.abc import Sequence
from itertools import groupby
from sqlite3 import Connection, Row
from typing import Any

from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.players.games import Finish
from sushigo.players.league import Entry, table
from sushigo.site.players.roster import Roster

MOST_MEMBERS, MOST_LEAGUES, MOST_SEASONS = 40, 20, 500

_BELONGS = "SELECT league FROM league_members JOIN player_devices USING (player) WHERE device = ?1"
OF_DEVICE = f"""
    SELECT *, id IN ({_BELONGS}) AS belongs FROM leagues
    WHERE id IN ({_BELONGS} UNION SELECT league FROM league_screens WHERE device = ?1) ORDER BY rowid"""
MEMBERS = (
    "SELECT id, name, face FROM league_members JOIN players ON id = player WHERE league = ? ORDER BY name"
)
ENTRIES = f"""
    SELECT id, player, min(seat), json_extract(seats, '$[' || seat || '][{Finish._fields.index("place")}]')
    FROM league_members JOIN result_players USING (player) JOIN results ON id = result
    WHERE league = ? AND finished >= ? GROUP BY id, player ORDER BY finished, id"""


def league_in(rows: Sequence[Row], id: str, *, to_change: bool = False) -> Row:
    """From the rows of `OF_DEVICE`."""
    for row in rows:
        if row["id"] == id and (row["belongs"] or not to_change):
            return row
    raise Refusal("no_league", _("This device is not in that league. Ask a member for a code."))


def standings(members: Sequence[Row], entries: Sequence[Row]) -> list[dict[str, Any]]:
    looks = {id: {"name": name, "face": face} for id, name, face in members}
    rows = (row for row in entries if row["player"] in looks)
    games = ([Entry(*row[1:]) for row in game] for _id, game in groupby(rows, key=lambda row: row["id"]))
    return [vars(line) | looks[line.player] for line in table([*looks], games)]


class Leagues:
    """A browser's leagues, within a transaction."""

    def __init__(self, db: Connection, device: str) -> None:
        self._db, self._device = db, device

    def all(self) -> list[Row]:
        return self._db.execute(OF_DEVICE, (self._device,)).fetchall()

    def get(self, id: str) -> Row:
        return league_in(self.all(), id, to_change=True)

    def create(self, name: str, players: Sequence[str]) -> str:
        id = secrets.token_hex(8)
        self._db.execute("INSERT INTO leagues (id, name) VALUES (?, ?)", (id, name))
        self.enter(id, players)
        return id

    def enter(self, id: str, players: Sequence[str]) -> None:
        """The caller has checked that this browser may. It can enter only its own players."""
        roster = Roster(self._db, self._device)
        rows = [(id, roster.get(player).id) for player in players]
        self._db.executemany("INSERT OR IGNORE INTO league_members VALUES (?, ?)", rows)
        if len(self.members(id)) > MOST_MEMBERS:
            raise Refusal("full", _("A league has at most {limit} members.").format(limit=MOST_MEMBERS))
        self._require_room()

    def members(self, id: str) -> list[Row]:
        return self._db.execute(MEMBERS, (id,)).fetchall()

    def watch(self, id: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO league_screens VALUES (?, ?)", (self._device, id))
        self._require_room()

    def remove(self, id: str, player: str) -> None:
        self.get(id)
        self._db.execute("DELETE FROM league_members WHERE league = ? AND player = ?", (id, player))
        self._end_invitation(id)

    def disconnect(self, id: str) -> None:
        """A member disconnects every screen, and a screen only itself."""
        if league_in(self.all(), id)["belongs"]:
            self._db.execute("DELETE FROM league_screens WHERE league = ?", (id,))
            self._end_invitation(id)
        else:
            self._db.execute("DELETE FROM league_screens WHERE device = ? AND league = ?", (self._device, id))

    def rename(self, id: str, name: str) -> None:
        self._db.execute("UPDATE leagues SET name = ? WHERE id = ?", (name, self.get(id)["id"]))

    def end_season(self, id: str, number: int) -> None:
        """Two phones that end the same season end it once."""
        league = self.get(id)
        past = json.loads(league["past"])
        if number != len(past) + 1:
            return
        lines = standings(self.members(id), self._db.execute(ENTRIES, (id, league["since"])).fetchall())
        if not lines[0]["games"]:
            raise Refusal("not_started", _("No game has been played in this season yet."))
        if len(past) >= MOST_SEASONS:
            raise Refusal("full", _("A league has at most {limit} seasons.").format(limit=MOST_SEASONS))
        now = time.time()
        self.set_seasons(id, now, [*past, {"ended": now, "table": [line for line in lines if line["games"]]}])

    def set_seasons(self, id: str, since: float, past: Sequence[Any]) -> None:
        self._db.execute("UPDATE leagues SET since = ?, past = ? WHERE id = ?", (since, json.dumps(past), id))

    def _end_invitation(self, id: str) -> None:
        """So that whoever was put out cannot come back with the same code."""
        self._db.execute("DELETE FROM invitations WHERE league = ?", (id,))

    def _require_room(self) -> None:
        if len(self.all()) > MOST_LEAGUES:
            raise Refusal("full", _("A device can be in at most {limit} leagues.").format(limit=MOST_LEAGUES))
