"""What the table page is sent. `scripts/lint-js` derives the scripts' types from these."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from sushigo.site.core.faces import Face


class Piece(TypedDict):
    id: str
    on: NotRequired[str]
    tag: NotRequired[int | str]
    fresh: NotRequired[bool]


class Stack(TypedDict):
    key: str  # the same from one turn to the next
    cards: list[Piece]
    note: str
    points: int
    sets: int  # finished ones
    held: int  # cards towards the next set
    goal: int  # cards in a set, or 0
    leads: bool  # in its race
    label: str
    spoken: str


class Mat(TypedDict):
    name: str
    score: int
    points: int
    role: str | None
    groups: list[Stack]
    desserts: list[Stack]


class Race(TypedDict):
    card: str
    label: str
    summary: str
    counts: Sequence[int]
    points: Sequence[int]
    leaders: list[int]
    goal: int | None


class Told(TypedDict):
    text: str
    card: str
    notable: bool
    begins: NotRequired[str]


class ScoreLine(TypedDict):
    text: str
    points: int
    cards: Sequence[str]


class SeatBreakdown(TypedDict):
    lines: list[ScoreLine]
    points: int
    total: int


class RoundBreakdown(TypedDict):
    round: int
    title: str
    onward: str
    card: NotRequired[str]  # only the desserts' has one
    news: list[Told]
    seats: list[SeatBreakdown]


class News(TypedDict):
    events: list[Told]
    news: list[Told]
    revealed: list[list[str]]
    calls: list[int]  # the seats that used chopsticks or a spoon
    upset: list[int]  # the seats that lost a card, or asked for one in vain


class Podium(TypedDict):
    ranks: Sequence[int]
    win_notes: list[str]
    place_notes: list[str]


class PublicDisplay(News, Podium):
    round_count: int
    turn_count: int
    direction: int
    in_play: list[str]
    meanwhile: str
    faces: dict[str, Face]
    rounds: list[RoundBreakdown]
    log: list[Told]
    seats: list[Mat]
    races: list[Race]


class OfferedCard(TypedDict):
    id: str
    token: NotRequired[str | None]
    note: NotRequired[str]
    sure: NotRequired[bool]
    instead: NotRequired[str]
    warning: NotRequired[str]
    help: NotRequired[str]


class Answer(TypedDict):
    token: str
    card: str
    label: str
    help: NotRequired[str]
    within: NotRequired[str]


class Decision(TypedDict):
    title: str
    help: str
    verb: str
    cards: list[OfferedCard]
    extras: list[Answer]
    choices: list[Answer]
    points: dict[str, int]
    choices_for: NotRequired[str]
    dummy: NotRequired[bool]
    giving: NotRequired[bool]
    several: NotRequired[bool]
    nothing: NotRequired[Sequence[str]]


class OwnDisplay(TypedDict):
    hand: Sequence[str]
    decision: Decision | None


class Display(PublicDisplay, OwnDisplay):
    pass


class PageRules(TypedDict):
    edition: str
    players: int
    practice: NotRequired[object]
    head_start: NotRequired[list[int]]


class PageView(TypedDict):
    """What a page needs of a view, beside its display. Encoding the rest would slow each reveal."""

    rules: PageRules
    seat: int | None
    round: int
    turn: int
    step: int
    over: bool
    phase: str
    hand: Sequence[str]
    scores: Sequence[int]
    winners: Sequence[int]
    legal: Sequence[Sequence[str]]


class Progress(TypedDict):
    """The part of `About` that a move can change."""

    status: Literal["lobby", "playing", "over"]
    waiting: Sequence[int]
    pick: Sequence[str] | None
    picked: Sequence[str] | None
    can_undo: bool
    seconds_left: float | None
    missed: dict[int, int]
    result: object
    created: float | None


class Occupant(TypedDict):
    name: str
    picture: str
    kind: Literal["person", "bot", "open"]
    bot: str | None
    online: bool
    stand_in: bool
    expected: bool
    shares_with: list[int]
    helpers: bool
    head_start: int


class SeatChange(TypedDict):
    number: int
    seat: int
    how: Literal["link", "back"]
    by: str | None
    also_holds: list[int]


class About(Progress):
    """The people and options of a table."""

    code: str
    rules: PageRules
    title: str
    menu: list[str]
    seats: list[Occupant]
    seat: int | None
    mine: list[int]
    host: int | None
    is_host: bool
    help: bool
    helped: bool
    timer: int | None
    unhurried: bool
    may_hurry: bool  # as its host, set the pace or have a bot play for someone
    tag: str | None
    known_deal: str | None
    warming: Sequence[str]
    trouble: str | None
    next: str | None
    handovers: list[SeatChange]
    owed: list[int]
    removed: list[str]
    link: NotRequired[str]
    can_grow: NotRequired[bool]
    can_shrink: NotRequired[bool]


ReactionId = Literal["hello", "yum", "bravo", "wow", "oops", "thinking", "thanks", "good-game", "nudge"]


class Reaction(TypedDict):
    """A message of its own, which changes no state."""

    seat: int
    id: ReactionId
    nudged: list[int]


class RoundRecap(TypedDict):
    """What someone missed of a round."""

    title: str
    revealed: list[list[str]]
    news: list[Told]
    points: list[int] | None  # once it is scored


class State(TypedDict):
    """A lobby's has only its `table`."""

    view: PageView
    display: Display
    table: About
