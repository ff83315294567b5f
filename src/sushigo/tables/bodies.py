"""What requests about tables may say."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from sushigo.tables.names import seat_name
from sushigo.tables.setup import Level

Name = Annotated[str, AfterValidator(seat_name)]
SeatNumber = Annotated[int, Field(ge=0, le=7)]
Seconds = Annotated[int, Field(ge=1, le=3600)]
HeadStart = Annotated[int, Field(ge=0, le=50)]


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class NewTable(Body):
    rules: dict[str, Any] | None = None
    name: Name = ""
    bots: list[Level] = []
    guests: list[Name] = []
    lobby: bool = False
    timer: Seconds | None = None
    unhurried: bool = False
    help: bool | None = None
    seed: Annotated[int, Field(ge=0, lt=2**64)] | None = None
    tag: Annotated[str, Field(pattern=r"^[\w:./-]{1,64}$")] | None = None
    helpers: list[SeatNumber] = []
    head_start: dict[SeatNumber, HeadStart] = {}
    record: dict[str, Any] | None = None
    step: int | None = None
    seat: SeatNumber = 0


class Joining(Body):
    name: Name = ""
    once: bool = False
    """Make a repeat harmless: a browser that is seated already keeps its seat."""


class Renaming(Body):
    seat: SeatNumber
    name: Name


class Starting(Body):
    bots: Level | None = "medium"
    """What fills the open seats. With none, they are taken away."""


class NewBot(Body):
    bot: Level = "medium"


class Moving(Body):
    step: int
    move: list[str]
    seat: int | None = None


class TableOptions(Body):
    """Only the fields that are sent are changed."""

    rules: dict[str, Any] | None = None
    timer: Seconds | None = None
    unhurried: bool = False
    help: bool = False


class OneSeat(Body):
    seat: SeatNumber


class SeatOptions(OneSeat):
    """Only the fields that are sent are changed."""

    bot: Level | None = None
    helpers: bool = False
    head_start: HeadStart = 0
    stand_in: bool = False


class Swap(OneSeat):
    other: SeatNumber


class Claim(Body):
    key: str
