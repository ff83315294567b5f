"""A view as a person can write it: the cards in sight at the start of a turn. The rest is worked out."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sushigo.i18n import _, ngettext
from sushigo.rules import base, party
from sushigo.rules.actions import SPECIAL_ORDER, TAKEOUT
from sushigo.rules.box import TURNED, UNSEEN, Box, Impossible, Rows
from sushigo.rules.cards import face, in_order, is_dessert, kind_of
from sushigo.rules.dealable import possible_places
from sushigo.rules.errors import quote
from sushigo.rules.kind import Laid
from sushigo.rules.kinds.rolls import URAMAKI_PLACES
from sushigo.rules.memory import Holding
from sushigo.rules.scoring import place_uramaki
from sushigo.rules.setup import Rules
from sushigo.rules.sheet import MOST_POINTS
from sushigo.rules.state import Move, State
from sushigo.rules.table import table_of
from sushigo.rules.view import Cards, View, view_of

LEAVING = ("uramaki", "miso", "spoon", TAKEOUT.id, SPECIAL_ORDER.id)
"""The kinds that can leave a table with fewer cards than there have been turns."""


@dataclass(frozen=True)
class Position:
    """Lists by seat have an entry for each table, except `known_hands`, which has none for the dummy.

    A card is an id or a piece, such as `spoon#4`. A table may also hold `special-order:egg`, `turned` and
    `turned:egg`, and another seat's hand `?` for each card that was not seen.
    """

    rules: Rules
    seat: int
    round: int
    hand: Cards
    tables: tuple[Cards, ...]
    scores: tuple[int, ...]
    desserts: tuple[Cards, ...]
    known_hands: tuple[Cards | None, ...]
    uramaki: tuple[tuple[int, ...], ...]
    discards: Cards = ()
    spent: Cards = ()

    @classmethod
    def of(cls, view: View) -> "Position":
        """What a seat knows as a turn begins, less its deductions from menus and spoons."""
        hands = [
            (whole if held.unknown else None) or ((*held.sure, *UNSEEN * held.unknown) if held.sure else None)
            for held, whole in zip(view.holds, view.known_hands, strict=True)
        ]
        hand, hands[view.seat] = hands[view.seat] or (), None
        return cls(
            view.rules, view.seat, view.round, hand, tuple(map(_written, view.laid)), view.scores,
            view.desserts, tuple(hands), view.uramaki,
            () if view.rules.party else tuple(in_order(view.discards)), view.spent,
        )  # fmt: skip

    def to_json(self) -> dict[str, Any]:
        """Without the optional fields that say nothing."""
        data = {**vars(self), "rules": self.rules.to_json()}
        needed = ("rules", "seat", "round", "hand", "tables")
        return {name: value for name, value in data.items() if name in needed or any(value)}

    def view(self, name: Callable[[str], object] = quote) -> View:
        """Or else `Impossible`, with cards called by `name`. Discards that were left out count as unseen."""
        rules = self.rules
        state, box = State(rules, 0, {}), Box(rules, self.round, self._rows(), name)
        state.round, state.turn, state.head_start = self.round, self._turn(), self.scores
        state.step = self.round * rules.hand_size + state.turn
        self._check_earlier_rounds(name)
        self._check_hands(state.turn)
        self._check_tables(state.turn, box.left)
        state.tables = [box.table("tables", seat, state.turn) for seat in range(rules.places)]
        state.kept = [box.table("desserts", seat) for seat in range(rules.places)]
        state.discards, state.spent = list(self.discards), box.pieces("spent")
        state.uramaki = list(map(list, self.uramaki))
        self._run_uramaki_race(state)
        state.in_play = in_order(map(state.deck.masked, box.in_play()))
        state.hands[self.seat] = box.pieces("hand", self.seat)
        sure = [in_order(box.pieces("known_hands", seat)) for seat in range(rules.players)]
        sure[self.seat] = in_order(state.hands[self.seat])
        state.memories[self.seat].holds = [
            Holding(tuple(held), hand_size(rules, self.round, state.turn, seat) - len(held))
            for seat, held in enumerate(sure)
        ]
        return view_of(state, self.seat, legal(state, self.seat), {})

    def _rows(self) -> Rows:
        return {
            "discards": [self.discards],
            "desserts": self.desserts,
            "spent": [self.spent],
            "hand": [*[None] * self.seat, self.hand],
            "tables": self.tables,
            "known_hands": [
                None if seat == self.seat else hand for seat, hand in enumerate(self.known_hands)
            ],
        }

    def _turn(self) -> int:
        """By the hand's size. With the dummy that fits two turns, and the tables say which."""
        rules, held = self.rules, len(self.hand)
        sizes = [hand_size(rules, self.round, turn, self.seat) for turn in range(rules.hand_size)]
        if not held:
            raise Impossible("hand", self.seat, _("it has no cards, so there is nothing to pick"))
        longest, turns = max(map(len, self.tables)), [turn for turn, size in enumerate(sizes) if size == held]
        agreed = set(map(len, self.tables)) == {longest} and not (rules.party and longest < min(turns or [0]))
        if agreed and longest < len(sizes) and longest not in turns:
            why = _("it should have {size}, not {held}, when every table has {laid}")
            why = why.format(size=_cards(sizes[longest]), held=held, laid=longest)
            if rules.controller(self.round, longest) == self.seat:
                why += _(" (count the card drawn from the dummy's pile)")
            raise Impossible("hand", self.seat, why)
        if not turns:
            why = _("no hand in this game has {cards}; each is dealt {size}")
            raise Impossible("hand", self.seat, why.format(cards=_cards(held), size=rules.hand_size))
        return min(turns, key=lambda turn: sum(len(table) != turn for table in self.tables))

    def _check_earlier_rounds(self, name: Callable[[str], object]) -> None:
        rules, turns = self.rules, self.round * self.rules.hand_size
        first = _("this is the first round, so nothing is left from an earlier one")
        for seat, (score, desserts) in enumerate(zip(self.scores, self.desserts, strict=True)):
            least = -MOST_POINTS if rules.party else 0
            if not least <= score <= MOST_POINTS:
                why = _("it must be {least} to {most}, not {score}")
                raise Impossible(
                    "scores", seat, why.format(least=least, most=MOST_POINTS, score=quote(score))
                )
            if not self.round and score != (rules.head_start[seat:] or [0])[0]:
                raise Impossible("scores", seat, first)
            if len(desserts) > turns:
                why = _("{cards} cannot be taken in {turns} turns")
                why = why.format(cards=_cards(len(desserts)), turns=turns)
                raise Impossible("desserts", seat, why if turns else first)
        if not rules.party and (kept := next(filter(is_dessert, self.discards), None)):
            why = _("{card} is kept, so it goes with its owner's desserts").format(card=name(kept))
            raise Impossible("discards", 0, why)
        if (listed := len(self.discards) + sum(map(len, self.desserts))) > turns * rules.places * (
            2 if rules.party else 1  # an action can bring a second card in a turn
        ):
            why = _("with the desserts they make {cards}, more than the earlier rounds used")
            raise Impossible("discards", 0, why.format(cards=_cards(listed)) if turns else first)

    def _check_hands(self, turn: int) -> None:
        for seat, hand in enumerate(self.known_hands):
            size = hand_size(self.rules, self.round, turn, seat)
            if hand is None:
                continue
            if seat == self.seat and sorted(map(face, hand)) != sorted(map(face, self.hand)):
                raise Impossible("known_hands", seat, _("'known_hands' and 'hand' give it different cards"))
            if len(hand) != size:
                why = _("it should have {size}, not {held}").format(size=_cards(size), held=len(hand))
                advice = _("; write '?' for each card that was not seen") if len(hand) < size else ""
                raise Impossible("known_hands", seat, why + advice)

    def _check_tables(self, turn: int, unseen: Counter[str]) -> None:
        gone = [
            face(piece) for piece in (*unseen.elements(), *self.spent) if kind_of(face(piece)).id in LEAVING
        ]
        missing = [turn - len(table) for table in self.tables]
        lone_soup = sum(missing) == 1 and set(gone) == {"miso"}
        for seat, table in enumerate(self.tables):
            if missing[seat] < 0 or (missing[seat] and (lone_soup or sum(missing) > len(gone))):
                why = _("it should have {size}, not {laid}, when the hand has {held}")
                why = why.format(size=_cards(turn), laid=len(table), held=len(self.hand))
                raise Impossible("tables", seat, why)

    def _run_uramaki_race(self, state: State) -> None:
        """As on a score sheet, cards that have placed may be left on the tables."""
        taken: list[int] = []
        for seat, places in enumerate(self.uramaki):
            if places and "uramaki" not in self.rules.kinds:
                raise Impossible("uramaki", seat, _("this game has no uramaki"))
            if not set(places) <= set(URAMAKI_PLACES):
                raise Impossible("uramaki", seat, _("a place is 8, 5 or 2"))
            if (taken := [*taken, *places]) and state.turn < 2 * len(places):
                raise Impossible("uramaki", seat, _("the round has had too few turns for that"))
        if not possible_places(taken):
            last = max(seat for seat, places in enumerate(self.uramaki) if min(taken) in places)
            raise Impossible("uramaki", last, _("these places skip one, or follow a tie that used it up"))
        laid, state.tables = state.tables, [[] for _table in state.tables]
        for turn in range(state.turn):
            for table, cards in zip(state.tables, laid, strict=True):
                table += [card for card in cards if card.turn == turn]
            for _award, cards in place_uramaki(state.tables, state.uramaki):
                state.spent += [card.piece for card in cards]


def hand_size(rules: Rules, round: int, turn: int, seat: int) -> int:
    """How many cards a seat picks from."""
    return rules.hand_size - turn + (rules.controller(round, turn) == seat)


def legal(state: State, seat: int) -> list[Move]:
    return (party.legal if state.rules.party else base.legal)(state, seat) if seat in state.deciders else []


def thinned(view: View) -> View:
    """The view with a deck of the true size, where earlier rounds' discards were left out.

    The unseen cards give them up in proportion. Desserts are never discarded, so if any are listed, the
    others are all still to come.
    """
    rules, unseen = view.rules, Counter(view.unseen)
    placed = sum(map(len, view.tables)) + sum(len(held.sure) for held in view.holds)
    hidden = len(rules.box()) - view.round * rules.places * rules.hand_size - placed
    if rules.party or len(view.unseen) <= hidden:
        return view
    staying: Counter[str] = Counter()

    def claim(card: str) -> tuple[bool, float]:  # the Sainte-Laguë method
        return is_dessert(card) and any(view.desserts), unseen[card] / (2 * staying[card] + 1)

    for _place in range(hidden):
        staying[max(unseen - staying, key=claim)] += 1
    return replace(view, unseen=tuple(in_order(staying.elements())))


def _cards(count: int) -> str:
    return ngettext("{n} card", "{n} cards", count).format(n=count)


def _written(table: Sequence[Laid]) -> Cards:
    """In the order laid, unless that would put a nigiri on a wasabi that it is not on."""
    if [bool(laid.pair) for laid in table_of(laid.card for laid in table)] != [
        bool(laid.pair) for laid in table
    ]:
        table = sorted(table, key=lambda laid: bool(laid.pair) or kind_of(laid.card).id != "nigiri")
    words = [(laid.piece, laid.card)[:: -1 if laid.card == TURNED else 1] for laid in table]
    return tuple(first if face(first) == second else f"{first}:{second}" for first, second in words)
