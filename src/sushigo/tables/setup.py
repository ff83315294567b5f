"""All that is stored about a table besides its moves. Old ones must still load: give new fields defaults."""

import secrets
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel
from pydantic_core import PydanticCustomError

from sushigo.bots.characters import RATINGS, character
from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.rules.errors import unknown


def _table_bot(name: str) -> str:
    if name not in RATINGS:
        raise PydanticCustomError("bot", "{why}", {"why": unknown("bot", name, RATINGS)})
    return found.id if (found := character(name)) else name


Level = Annotated[str, AfterValidator(_table_bot)]
"""The only bots that a request can name. The other kinds run code, which is for the command line alone."""

STAND_IN: Level = "medium"


@dataclass(frozen=True)
class Caller:
    """The hashes of a request's secrets, and which of a shared device's seats it means."""

    token: str | None = None
    device: str | None = None
    seat: int | None = None


class Owner(BaseModel):
    """A person, as a seat knows them."""

    name: str = ""
    token: str | None = None
    device: str | None = None
    host: bool = False

    def belongs_to(self, caller: Caller) -> bool:
        if caller.token:
            return caller.token == self.token
        return caller.device is not None and caller.device == self.device


class Seat(Owner):
    """A person has a token and a bot has a level. A seat with neither is open."""

    bot: Level | None = None
    face: str | None = None
    stand_in: bool = False
    stepped_out: bool = False
    """The stand-in plays for one person of a shared device that stayed, so only that person ends it."""
    expected: bool = False
    """The person has not yet come over to this rematch."""
    helpers: bool = False
    head_start: int = 0
    hand_over_key: str | None = None
    hand_over_until: float = 0
    hand_over_by: str | None = None
    """The name of the host who made the link, unless it was the seat's owner."""
    taken_from: list[Owner] = []
    """Those who lost the seat while they were away and may take it back, the earliest first."""

    @property
    def kind(self) -> Literal["person", "bot", "open"]:
        return "person" if self.token else "bot" if self.bot else "open"

    @property
    def owner(self) -> Owner:
        return Owner(name=self.name, token=self.token, device=self.device, host=self.host)

    def give_to(self, token: str | None, device: str | None) -> None:
        """The one way that a seat changes owner, so that no link outlives the change."""
        self.token, self.device = token, device
        self.bot = self.hand_over_key = self.hand_over_by = None
        self.stand_in = self.stepped_out = False


class Handover(BaseModel):
    """A seat that changed device during the game, by a `link` or by being taken `back`."""

    number: int
    seat: int
    how: Literal["link", "back"]
    by: str | None
    also_holds: list[int]
    """The other seats that the receiving device is known to have."""

    def is_like(self, other: "Handover") -> bool:
        mine, theirs = ((one.seat, one.how, one.by is None, one.also_holds) for one in (self, other))
        return mine == theirs


class Setup(BaseModel):
    version: Literal[1] = 1
    rules: dict[str, Any]
    seats: list[Seat]
    seed: int
    known_deal: Literal["seed", "record", "undo"] | None = None
    """Why someone may know cards that their seat has not seen. Everyone at the table is told."""
    opening: dict[str, Any] | None = None
    """The record that the game plays on from."""
    opening_step: int | None = None
    """The step of that record at which it does, if not at the end."""
    lobby: bool = False
    """Whether the table waits for its host to start, even when it is full."""
    started: bool = False
    timer: int | None = None
    unhurried: bool = False
    """The game may last for days: it has no timer, and only its own host can have a bot play for someone."""
    help: bool = False
    tag: str | None = None
    rematch: str | None = None
    handovers: list[Handover] = []
    removed: list[Owner] = []
    """The latest people whom the host turned out of the lobby, so that they can be told."""
    unlisted: list[str] = []
    """The devices that have taken this game off their lists."""

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def people(self) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.token]

    @property
    def devices(self) -> set[str]:
        """The browsers that have a seat here, or may take one back."""
        return {owner.device for seat in self.seats for owner in (seat, *seat.taken_from) if owner.device}

    def seats_of(self, caller: Caller) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.belongs_to(caller)]

    def seats_owed_to(self, caller: Caller) -> list[int]:
        return [
            index
            for index, seat in enumerate(self.seats)
            if any(owner.belongs_to(caller) for owner in seat.taken_from)
        ]

    def sharing(self, index: int) -> list[int]:
        """The seats on the same device as this one, itself included."""
        seat = self.seats[index]
        return self.seats_of(Caller(device=seat.device) if seat.device else Caller(seat.token)) or [index]

    def seat_of(self, caller: Caller) -> int:
        """The seat that the caller acts for."""
        if not (caller.token or caller.device):
            raise Refusal("no_token", _("This needs a seat's token."))
        mine = self.seats_of(caller)
        if not mine and self.seats_owed_to(caller):
            message = _("Your seat was moved to another device while you were away. You can take it back.")
            raise Refusal("not_your_seat", message)
        if not mine or caller.seat not in (None, *mine):
            raise Refusal("not_your_seat", _("That seat at this table is not yours."))
        return mine[0] if caller.seat is None else caller.seat

    def pace_keeper(self, caller: Caller) -> Seat | None:
        """The host of an unhurried game, unless that is the caller. Nobody else may hurry it."""
        hosts = (seat for seat in self.seats if seat.host and not seat.belongs_to(caller))
        return next(hosts, None) if self.unhurried else None

    def is_helped(self, seat: int) -> bool:
        return self.help or self.seats[seat].helpers


def secret_seed() -> int:
    return secrets.randbits(256)
