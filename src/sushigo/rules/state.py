"""A game in progress, hidden cards included, and the small changes that turns are made of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Literal, NamedTuple

from sushigo.rules.cards import face, in_order, is_dessert, lowest
from sushigo.rules.deck import Deck, Script
from sushigo.rules.events import Event
from sushigo.rules.kind import Laid
from sushigo.rules.memory import Holding, Memory
from sushigo.rules.scoring import Breakdown, Result, score_desserts, score_round
from sushigo.rules.setup import Rules

Move = tuple[str, ...]
Phase = Literal["pick", "chopsticks", "spoon", "give", "menu", "copy", "takeout", "over"]


class Action(NamedTuple):
    """A numbered card that is waiting to resolve this turn. Actions sort into their order."""

    number: int
    seat: int
    card: str


class Step(NamedTuple):
    """One resolved step, for the record."""

    round: int
    turn: int
    phase: Phase
    moves: dict[int, Move]
    drawn: tuple[str, ...]


class State:
    """Only `rules/` touches this. Everything else gets a view."""

    def __init__(self, rules: Rules, seed: int, script: Script) -> None:
        self.rules = rules
        self.head_start = rules.head_start  # in a game dealt from a view, that view's scores
        self.deck = Deck(rules, seed, script)
        self.round = self.turn = self.step = 0
        self.phase: Phase = "pick"
        self.kept: list[list[Laid]] = [[] for _ in range(rules.places)]
        self.discards: list[str] = []
        self.hands: list[list[str]] = []
        self.memories = [Memory() for _ in range(rules.players)]
        self.past_tables: list[tuple[tuple[Laid, ...], ...]] = []
        self.round_lines: list[Breakdown] = []
        self.events: list[Event] = []
        self.deals: list[list[list[str]]] = []
        self.history: list[Step] = []
        # Within one of Party's turns:
        self.queue: list[Action] = []
        self.actor = 0  # whose action is resolving
        self.giver = 0
        self.asked = ""
        self.drawn: tuple[str, ...] = ()
        self._clear_tables()
        self._deal()

    def copy(self) -> "State":
        twin = copy(self)
        vars(twin).update({name: list(value) for name, value in vars(self).items() if type(value) is list})
        twin.hands = [list(hand) for hand in self.hands]
        twin.tables = [list(table) for table in self.tables]
        twin.kept = [list(kept) for kept in self.kept]
        twin.uramaki = [list(places) for places in self.uramaki]
        twin.memories = [memory.copy() for memory in self.memories]
        twin.deck = copy(self.deck)
        twin.deck.pieces, twin.deck.spare = list(self.deck.pieces), list(self.deck.spare)
        return twin

    @property
    def deciders(self) -> Sequence[int]:
        """The seats whose moves make up this step."""
        if self.phase == "pick":
            return range(self.rules.players)
        return () if self.phase == "over" else (self.giver if self.phase == "give" else self.actor,)

    def result(self) -> Result:
        rules, desserts = self.rules, None
        if self.phase == "over":
            desserts = score_desserts(self.kept, rules.party, [rules.dessert] if rules.dessert else [])
        counts = tuple(map(len, self.kept))
        return Result(tuple(self.round_lines), desserts, counts, rules.players, self.head_start)

    def announce(
        self, kind: str, seat: int, cards: Iterable[str] = (), others: Iterable[int] = (), points: int = 0
    ) -> None:
        self.events.append(
            Event(kind, self.round, self.turn, self.step, seat, tuple(cards), tuple(others), points)
        )

    def take(self, seat: int, card: str) -> str:
        """Take a card out of a hand, in everyone's sight."""
        piece = lowest(self.hands[seat], card)
        self.hands[seat].remove(piece)
        for memory in self.memories:
            memory.holds[seat] = memory.holds[seat].without(piece)
        return piece

    def put_in_hand(self, seat: int, piece: str) -> None:
        """Add a piece to a hand, in everyone's sight."""
        self.hands[seat].append(piece)
        for memory in self.memories:
            memory.holds[seat] = memory.holds[seat].plus(piece)

    def discard(self, seat: int, cards: Iterable[Laid]) -> None:
        """Set cards from a table aside until the round ends."""
        for laid in list(cards):
            self.tables[seat].remove(laid)
            self.spent.append(laid.piece)

    def face_up(self) -> list[str]:
        """The pieces of this round that everyone can see."""
        return [laid.piece for table in self.tables for laid in table] + self.spent

    def end_turn(self) -> None:
        """Pass the hands; when they are empty, score the round and deal the next."""
        self.phase = "pick"
        self.turn += 1
        if self.hands[0]:
            shift = -self.rules.direction(self.round)
            self.hands = self.hands[shift:] + self.hands[:shift]
            for memory in self.memories:
                memory.holds = memory.holds[shift:] + memory.holds[:shift]
            self._begin_turn()
            return
        self._end_round()
        if self.round + 1 == self.rules.rounds:
            self.phase = "over"
        else:
            self.round, self.turn = self.round + 1, 0
            self._deal()

    def _clear_tables(self) -> None:
        self.tables: list[list[Laid]] = [[] for _ in range(self.rules.places)]
        self.uramaki: list[list[int]] = [[] for _ in range(self.rules.places)]
        self.spent: list[str] = []

    def _deal(self) -> None:
        rules, size = self.rules, self.rules.hand_size
        if rules.dessert:
            self.deck.pieces += [rules.dessert] * rules.desserts_added(self.round)
        self.in_play = self.deck.contents()
        self.draws = 0
        dealt = self.deck.draw(size * rules.places, self.round, 0)
        hands = [dealt[start : start + size] for start in range(0, len(dealt), size)]
        self.deals.append(hands)
        self.hands = [list(hand) for hand in hands[: rules.players]]
        self.pile = list(hands[-1]) if rules.dummy else []
        for memory in self.memories:
            memory.holds = [Holding(unknown=size)] * rules.players
        self._begin_turn()

    def _begin_turn(self) -> None:
        controller = self.rules.controller(self.round, self.turn)
        if controller is not None:
            self.hands[controller].append(self.pile.pop(0))
            other = self.memories[1 - controller].holds
            other[controller] = other[controller]._replace(unknown=other[controller].unknown + 1)
        for seat, memory in enumerate(self.memories):
            memory.holds[seat] = Holding(tuple(in_order(self.hands[seat])))

    def _end_round(self) -> None:
        self.round_lines.append(score_round(self.tables, self.rules.party, self.uramaki))
        self.past_tables.append(tuple(map(tuple, self.tables)))
        face_up = Counter(self.face_up())
        staying: Counter[str] = Counter()
        for table, kept in zip(self.tables, self.kept, strict=True):
            desserts = [laid for laid in table if is_dessert(laid.card)]
            kept += desserts
            staying.update(laid.piece for laid in desserts)
        leaving = in_order((face_up - staying).elements())
        self.discards += map(face, leaving)
        if self.rules.party:
            self.deck.pieces += leaving
            for memory in self.memories:
                memory.fruit = (memory.fruit | self.fruit_among(face_up + memory.in_deck)) - staying
                memory.in_deck = Counter()
        self.in_play = self.deck.contents()
        self._clear_tables()

    def fruit_among(self, pieces: Counter[str]) -> Counter[str]:
        """Those of some pieces that entered the deck as blanks."""
        if self.deck.blank is None:
            return Counter()
        return Counter({piece: n for piece, n in pieces.items() if self.deck.masked(piece) != piece})
