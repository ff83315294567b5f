"""All that one seat may know, and nothing else."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from sushigo.rules.cards import face, in_order, pieces_of
from sushigo.rules.errors import InputError, quote
from sushigo.rules.events import Event
from sushigo.rules.kind import Laid, Table
from sushigo.rules.memory import Holding, Memory
from sushigo.rules.printing import Board, Seat, heading
from sushigo.rules.setup import Rules
from sushigo.rules.state import Action, Move, Phase, State

Cards = tuple[str, ...]


@dataclass(frozen=True)
class View:
    """One seat's knowledge of a game. Where there is a dummy, it comes last in lists of tables and scores.

    The fields after `legal` give the detail; they write Party's numbered cards as pieces, such as `spoon#4`.
    """

    rules: Rules
    seat: int  # -1 for a spectator
    round: int
    turn: int
    step: int
    over: bool
    hand: Cards
    known_hands: tuple[Cards | None, ...]
    tables: tuple[Cards, ...]
    desserts: tuple[Cards, ...]
    discards: Cards
    scores: tuple[int, ...]  # finished rounds; once the game is over, the final totals
    legal: tuple[Move, ...]

    phase: Phase
    waiting: tuple[int, ...]  # the seats that have yet to move in this step
    picked: Move | None  # this seat's move, while the others decide
    winners: tuple[int, ...]
    laid: tuple[tuple[Laid, ...], ...]
    spent: Cards  # discarded during this round
    uramaki: tuple[tuple[int, ...], ...]  # the places that each seat has taken this round, as points
    queue: tuple[Action, ...]  # this turn's unfinished actions, in order
    actor: int | None  # whose action is resolving
    asked: str | None  # what a spoon named, in the `give` phase
    drawn: Cards  # what this seat's menu drew
    holds: tuple[Holding, ...]
    in_deck: Cards  # known to be in the deck, or in `drawn`
    unseen: (
        Cards  # the unknown cards of hands, the dummy's pile and the deck; `fruit` is any of `spare_fruit`
    )
    spare_fruit: Cards
    events: tuple[Event, ...]  # of this turn and the one before

    __iter__ = None  # or `__getitem__` would make it look like a list

    def __getitem__(self, name: str) -> Any:
        """A field as JSON has it, so that code written for a view's JSON takes a `View` too."""
        if name not in self.__dataclass_fields__:
            raise KeyError(name)
        return self.rules.to_json() if name == "rules" else _plain(getattr(self, name))

    def __repr__(self) -> str:
        where = f"seat={self.seat} round={self.round} turn={self.turn} phase={self.phase!r}"
        return f"<View {where} scores={self.scores} legal={len(self.legal)}>"

    def __str__(self) -> str:
        return board_of(self).text()

    def _repr_svg_(self) -> str:
        return board_of(self).svg()

    def to_json(self) -> dict[str, Any]:
        return {name: self[name] for name in self.__dataclass_fields__}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "View":
        """The view that `to_json` wrote."""
        values = {field.name: _frozen(data[field.name]) for field in fields(cls)}
        values.update(
            rules=Rules.from_json(data["rules"]),
            laid=tuple(tuple(Laid(**laid) for laid in table) for table in values["laid"]),
            queue=tuple(Action(**action) for action in values["queue"]),
            holds=tuple(Holding(**holding) for holding in values["holds"]),
            events=tuple(Event(**event) for event in values["events"]),
        )
        return cls(**values)


def board_of(view: View, hands: Sequence[Cards] = ()) -> Board:
    """A view for printing. With `hands`, those are shown in place of what the seat knows of them."""
    known = hands or [
        hand if hand is not None else (*map(face, held.sure), *"?" * held.unknown)
        for hand, held in zip(view.known_hands, view.holds, strict=True)
    ]
    seats = []
    for seat, score in enumerate(view.scores):
        rows: dict[str, Sequence[str]] = {"table": view.tables[seat], "desserts": view.desserts[seat]}
        rows["hand"] = known[seat] if seat < len(known) else ()
        rows["drawn"] = tuple(map(face, view.drawn)) if seat == view.seat else ()
        marks = {"you": seat == view.seat, "to move": seat in view.waiting, "wins": seat in view.winners}
        name = f"seat {seat + 1}" if seat < len(known) else "dummy"
        seats.append(Seat(", ".join([f"{name}: score {score}", *filter(marks.get, marks)]), rows))
    return Board(heading(view.round, view.turn, view.phase), seats)


def checked_view(view: object) -> View:
    if not isinstance(view, View):
        raise InputError(f"view: expected game.view(seat) or View.from_json(data), not {quote(view)}")
    return view


def _plain(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    if hasattr(value, "_fields"):
        return dict(zip(value._fields, map(_plain, value), strict=True))
    return list(value) if value and type(value[0]) in (str, int) else [_plain(item) for item in value]


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def view_of(state: State, seat: int, legal: Sequence[Move], pending: Mapping[int, Move]) -> View:
    """Build a view field by field, from public facts and the seat's own memory."""
    watching = seat < 0
    memory = (
        Memory([Holding(unknown=len(hand)) for hand in state.hands]) if watching else state.memories[seat]
    )
    unseen, spare_fruit = _unseen(state, memory)
    known = tuple(None if watching else _deduced(held, unseen, state.deck.blank) for held in memory.holds)
    result = state.result()
    return View(
        rules=state.rules,
        seat=seat,
        round=state.round,
        turn=state.turn,
        step=state.step,
        over=state.phase == "over",
        hand=() if watching else tuple(map(face, memory.holds[seat].sure)),
        known_hands=known,
        tables=_cards(state.tables),
        desserts=_cards(state.kept),
        discards=tuple(state.discards),
        scores=tuple(result.totals),
        legal=() if seat in pending else tuple(legal),
        phase=state.phase,
        waiting=tuple(other for other in state.deciders if other not in pending),
        picked=pending.get(seat),
        winners=tuple(result.winners),
        laid=tuple(map(tuple, state.tables)),
        spent=tuple(state.spent),
        uramaki=tuple(map(tuple, state.uramaki)),
        queue=tuple(sorted(state.queue)),
        actor=None if state.phase in ("pick", "over") else state.actor,
        asked=state.asked or None,
        drawn=tuple(in_order(state.drawn)) if seat == state.actor else (),
        holds=tuple(memory.holds),
        in_deck=tuple(in_order(memory.in_deck.elements())),
        unseen=unseen,
        spare_fruit=spare_fruit,
        events=_recent(state),
    )


def _cards(tables: Sequence[Table]) -> tuple[Cards, ...]:
    return tuple([tuple([laid.card for laid in table]) for table in tables])


def _unseen(state: State, memory: Memory) -> tuple[Cards, Cards]:
    placed = Counter([*state.face_up(), *memory.seen()])
    pool, spare = Counter(state.in_play), []
    if blank := state.deck.blank:
        fruit = memory.fruit | state.fruit_among(placed)
        pool = Counter(in_order((pool - Counter({blank: fruit.total()}) + fruit).elements()))
        kept = Counter(laid.piece for desserts in state.kept for laid in desserts)
        spare = in_order((Counter(pieces_of(blank, "party")) - kept - fruit).elements())
    unseen: list[str] = []
    for piece, count in pool.items():  # in the catalogue's order
        unseen += [piece] * (count - placed.get(piece, 0))
    return tuple(unseen), tuple(spare)


def _deduced(holding: Holding, unseen: Cards, blank: str | None) -> Cards | None:
    """A whole hand, if it was seen or if only one thing can be left in it."""
    pieces = list(holding.sure)
    if holding.unknown:
        lacks = set(holding.lacks)
        if blank and lacks.issuperset(pieces_of(blank, "party")):
            lacks.add(blank)
        possible = list(map(face, [piece for piece in unseen if piece not in lacks] if lacks else unseen))
        if blank in possible or (len(possible) > holding.unknown and len(set(possible)) > 1):
            return None
        pieces += possible[: holding.unknown]
    return tuple(map(face, in_order(pieces)))


def _recent(state: State) -> tuple[Event, ...]:
    size = state.rules.hand_size
    since, start = state.round * size + state.turn - 1, len(state.events)
    while start and state.events[start - 1].round * size + state.events[start - 1].turn >= since:
        start -= 1
    return tuple(state.events[start:])
