"""The players of one browser. There, a name is a player; across browsers, only an invitation joins two."""

import json
import secrets
import time
from collections import Counter
from contextlib import suppress
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.players.names import UNNAMED, is_stand_in, key_of
from sushigo.site.players.belongings import BELONGINGS
from sushigo.site.players.faces import FACES
from sushigo.tables.names import NAME_LENGTH, seat_name

MOST_ON_A_DEVICE = 200
MOST_ON_A_SERVER = 1_000_000
MOST_FORMER_NAMES = 20

HELD = """
    SELECT id, name, face, named, former, chosen, sat FROM player_devices JOIN players ON id = player
    WHERE device = ? ORDER BY chosen DESC, sat DESC, players.rowid"""
_LEFT_TO_NOBODY = """
    DELETE FROM results WHERE id IN (SELECT result FROM result_players WHERE player = ?1) AND code IS NULL
    AND NOT EXISTS (SELECT 1 FROM result_players WHERE result = id AND player != ?1)"""
_MET = """
    SELECT 1 FROM result_players AS one JOIN result_players AS other USING (result)
    WHERE one.player = ? AND other.player = ? AND one.seat != other.seat"""


class Player(NamedTuple):
    id: str
    name: str
    face: str
    named: bool
    former: list[str]
    chosen: float = 0
    sat: float = 0

    @classmethod
    def of(cls, row: Row) -> "Player":
        id, name, face, named, former, *use = row
        return cls(id, name, face, bool(named), json.loads(former), *use)

    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, "name": self.name, "face": self.face, "named": self.named}


def current_of(players: list[Player]) -> Player | None:
    return next((player for player in players if player.chosen or player.sat), None)


def held_in(players: list[Player], id: str) -> Player:
    """Says the same of another browser's player as of one who does not exist."""
    for player in players:
        if player.id == id:
            return player
    raise Refusal("no_player", _("That player is not on this device."))


def find(players: list[Player], name: str, *, former: bool = True) -> Player | None:
    key = key_of(name)
    present = next((player for player in players if key_of(player.name) == key), None)
    return present or next((player for player in players if former and key in player.former), None)


class Roster:
    """Works within a transaction."""

    def __init__(self, db: Connection, device: str) -> None:
        self.db, self.device = db, device
        self._seated: dict[str, Player | None] = {}
        self._read()

    @property
    def current(self) -> Player | None:
        return current_of(self.players)

    def get(self, id: str) -> Player:
        return held_in(self.players, id)

    def named(self, name: str) -> Player:
        return find(self.players, name) or self.add(name)

    def someone(self) -> Player:
        return self.current or self.choose(self.named(UNNAMED))

    def seated(self, name: str) -> Player | None:
        """Whom a game's seat counts for. Somebody who is known only from games is spelt as in the latest."""
        if name not in self._seated:
            player = find(self.players, name)
            if not (player or is_stand_in(name)):
                player = self._add_from_a_game(name)
            elif (
                player
                and not (player.chosen or player.former)
                and player.name != name
                and len(name) <= NAME_LENGTH
            ):
                self._update(player, name=name)
            self._seated[name] = player
        return self._seated[name]

    def add(self, name: str, face: str | None = None) -> Player:
        self._require_free(name)
        (everybody,) = self.db.execute("SELECT ifnull(max(rowid), 0) FROM players").fetchone()
        self.require_room(1, server_is_full=everybody >= MOST_ON_A_SERVER)
        worn = Counter(player.face for player in self.players)
        face = face or min(FACES, key=lambda each: (worn[each], secrets.randbits(8)))
        id = secrets.token_hex(8)
        self.db.execute("INSERT INTO players VALUES (?, ?, ?, ?, '[]')", (id, name, face, name != UNNAMED))
        return self.take_up(id)

    def require_room(self, more: int = 0, *, server_is_full: bool = False) -> None:
        if len(self.players) + more > MOST_ON_A_DEVICE or server_is_full:
            raise Refusal("full", _("There is no room for more players. Delete or merge some."))

    def take_up(self, id: str) -> Player:
        self.db.execute("INSERT OR IGNORE INTO player_devices VALUES (?, ?, 0, 0)", (self.device, id))
        self._read()
        return self.get(id)

    def choose(self, player: Player) -> Player:
        now = max(time.time(), self.players[0].chosen + 0.001)  # a browser's clock is coarse
        choose = "UPDATE player_devices SET chosen = ? WHERE device = ? AND player = ?"
        self.db.execute(choose, (now, self.device, player.id))
        self._read()
        return self.get(player.id)

    def play_as(self, name: str) -> Player:
        """Somebody says who they are. What was done here without a name becomes theirs."""
        player = find(self.players, name)
        unnamed = next((each for each in self.players if not each.named), None)
        if unnamed and (unnamed == self.current or not self.players[0].chosen):
            if player in (None, unnamed):
                player = self.change(unnamed, name, unnamed.face)
            elif player and not self._have_met(unnamed, player):
                player = self.merge(unnamed, player)
        return self.choose(player or self.add(name))

    def change(self, player: Player, name: str, face: str) -> Player:
        self._require_free(name, player)
        return self._update(self.also_called(player, key_of(player.name)), name=name, face=face, named=True)

    def also_called(self, player: Player, *keys: str) -> Player:
        former = list(dict.fromkeys([*player.former, *keys]))[-MOST_FORMER_NAMES:]
        return self._update(player, former=json.dumps(former))

    def merge(self, gone: Player, kept: Player) -> Player:
        """All that was the one's becomes the other's, on every device that has either."""
        if gone.id == kept.id or self._have_met(gone, kept):
            message = _("{one} and {other} have played each other, so they are two people.")
            raise Refusal("two_people", message.format(one=gone.name, other=kept.name))
        for belonging in BELONGINGS.values():
            belonging.merge(self.db, kept.id, gone.id)
        for statement in (
            "UPDATE result_players SET player = :kept WHERE player = :gone",
            "UPDATE OR IGNORE league_members SET player = :kept WHERE player = :gone",
            "INSERT INTO player_devices SELECT device, :kept, chosen, sat FROM player_devices"
            " WHERE player = :gone ON CONFLICT (device, player) DO UPDATE"
            " SET chosen = max(chosen, excluded.chosen), sat = max(sat, excluded.sat)",
            "DELETE FROM players WHERE id = :gone",
        ):
            self.db.execute(statement, {"gone": gone.id, "kept": kept.id})
        return self.also_called(kept, *gone.former, key_of(gone.name))

    def delete(self, player: Player) -> None:
        """Their games stay in the histories of the others who played them."""
        self.db.execute(_LEFT_TO_NOBODY, (player.id,))
        self.db.execute("UPDATE result_players SET player = NULL, erased = 1 WHERE player = ?", (player.id,))
        self.db.execute("DELETE FROM players WHERE id = ?", (player.id,))
        self._read()

    def let_go(self, player: Player) -> None:
        """Take a player off this device, and leave them whole on the others."""
        elsewhere = "SELECT 1 FROM player_devices WHERE player = ? AND device != ?"
        if not self.db.execute(elsewhere, (player.id, self.device)).fetchone():
            raise Refusal("only_device", _("{name} is on no other device.").format(name=player.name))
        self.db.execute(
            "DELETE FROM player_devices WHERE player = ? AND device = ?", (player.id, self.device)
        )
        self._read()

    def _add_from_a_game(self, name: str) -> Player | None:
        """A pad takes longer names than a table does. If no player can be made, the name stays a name."""
        with suppress(ValueError, Refusal):
            player = self.add(seat_name(name[:NAME_LENGTH]))
            return player if player.name == name else self.also_called(player, key_of(name))
        return None

    def _read(self) -> None:
        self.players = [Player.of(row) for row in self.db.execute(HELD, (self.device,))]
        self._seated.clear()

    def _update(self, player: Player, **values: object) -> Player:
        columns = ", ".join(f"{column} = ?" for column in values)
        self.db.execute(f"UPDATE players SET {columns} WHERE id = ?", (*values.values(), player.id))
        self._read()
        return self.get(player.id)

    def _have_met(self, one: Player, other: Player) -> bool:
        return self.db.execute(_MET, (one.id, other.id)).fetchone() is not None

    def _require_free(self, name: str, owner: Player | None = None) -> None:
        others = [player for player in self.players if not owner or player.id != owner.id]
        if holder := find(others, name, former=False):
            message = _("This device has a player called {name} already.").format(name=holder.name)
            raise Refusal("name_taken", message)
