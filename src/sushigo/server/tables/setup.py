"""All that is stored about a table besides its moves. Old ones must still load: give new fields defaults."""

import secrets
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from sushigo.i18n import _
from sushigo.server.errors import Refusal

Level = Literal["random", "gentle", "easy", "medium", "hard", "expert"]
"""The only bots that a request can name. The other kinds run code, which is for the command line alone."""

STAND_IN: Level = "medium"


@dataclass(frozen=True)
class Caller:
    """The hashes of a request's secrets, and which of a shared device's seats it means."""

    token: str | None = None
    device: str | None = None
    seat: int | None = None


class Seat(BaseModel):
    """A person has a token and a bot has a level. A seat with neither is open."""

    name: str = ""
    bot: Level | None = None
    token: str | None = None
    device: str | None = None
    host: bool = False
    stand_in: bool = False
    helpers: bool = False
    head_start: int = 0
    hand_over_key: str | None = None
    hand_over_until: float = 0

    @property
    def kind(self) -> Literal["person", "bot", "open"]:
        return "person" if self.token else "bot" if self.bot else "open"

    def belongs_to(self, caller: Caller) -> bool:
        if caller.token:
            return caller.token == self.token
        return caller.device is not None and caller.device == self.device


class Setup(BaseModel):
    version: Literal[1] = 1
    rules: dict[str, Any]
    seats: list[Seat]
    seed: int
    known_deal: Literal["seed", "record", "undo"] | None = None
    """Why someone may know cards that their seat has not seen. Everyone at the table is told."""
    opening: dict[str, Any] | None = None
    """The record that the game plays on from."""
    lobby: bool = False
    """Whether the table waits for its host to start, even when it is full."""
    started: bool = False
    timer: int | None = None
    help: bool = False
    tag: str | None = None
    rematch: str | None = None

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def people(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.token]

    def seats_of(self, caller: Caller) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.belongs_to(caller)]

    def seat_of(self, caller: Caller) -> int:
        """The seat that the caller acts for."""
        if not (caller.token or caller.device):
            challenge = {"WWW-Authenticate": "Bearer"}
            raise Refusal(401, "no_token", _("This needs a seat's token."), challenge)
        mine = self.seats_of(caller)
        if not mine or caller.seat not in (None, *mine):
            raise Refusal(403, "not_your_seat", _("That seat at this table is not yours."))
        return mine[0] if caller.seat is None else caller.seat

    def is_helped(self, seat: int) -> bool:
        return self.help or self.seats[seat].helpers


def secret_seed() -> int:
    return secrets.randbits(256)
