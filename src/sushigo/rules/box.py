"""Finding each card of a written position in the box, and saying where that fails."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from sushigo.i18n import N_, _
from sushigo.rules.actions import TAKEOUT, UTENSILS, left_by
from sushigo.rules.cards import CARDS, KINDS, face, is_dessert, kind_of, lowest, number_of
from sushigo.rules.errors import InputError
from sushigo.rules.kind import Laid
from sushigo.rules.setup import Rules
from sushigo.rules.sheet import NEVER_STAY
from sushigo.rules.table import COPY, lay

Rows = Mapping[str, Sequence[Sequence[str] | None]]
"""Cards by field and seat. Where there are too many, the later ones are blamed."""

UNSEEN = "?"
(TURNED,) = TAKEOUT.leaves

_PLACES = {
    "hand": N_("seat {n}'s hand"),
    "known_hands": N_("seat {n}'s hand"),
    "tables": N_("seat {n}'s table"),
    "desserts": N_("seat {n}'s desserts"),
    "scores": N_("seat {n}'s score"),
    "uramaki": N_("seat {n}'s uramaki places"),
    "discards": N_("the discards"),
    "spent": N_("this round's discards"),
}


class Impossible(InputError):
    """No game can reach this position. `field` and `seat` say where that shows."""

    def __init__(self, field: str, seat: int, why: str) -> None:
        super().__init__(field, seat, why)
        self.field, self.seat, self.why = field, seat, why

    def __str__(self) -> str:
        return f"{place_of(self.field, self.seat)}: {self.why}"


def place_of(field: str, seat: int) -> str:
    return _(_PLACES[field]).format(n=seat + 1)


class _Spot(NamedTuple):
    """Where one written card lies."""

    field: str
    seat: int
    at: int
    written: str


class Box:
    """Finds a piece for each card of a position, or says why there is none."""

    def __init__(self, rules: Rules, round: int, rows: Rows, name: Callable[[str], object]) -> None:
        self._rules, self._name = rules, name
        self.left = Counter(rules.box())
        self._added = [sum(map(rules.desserts_added, range(round + now))) for now in (0, 1)]
        self._taken: dict[_Spot, str] = {}
        self._spots = [
            _Spot(field, seat, at, written)
            for field, by_seat in rows.items()
            for seat, cards in enumerate(by_seat)
            for at, written in enumerate(cards or ())
            if (field, written) != ("known_hands", UNSEEN)
        ]
        for spot in self._spots:
            self._check(spot)
        # Cards that leave a choice of piece go last: unnumbered ones, possible copies, and turned ones.
        for spot in sorted(
            (spot for spot in self._spots if not (rules.party and spot.field == "discards")),
            key=lambda spot: (spot.written == TURNED, self._may_be_copy(spot), "#" not in spot.written),
        ):
            self._taken[spot] = piece = self._find(spot)
            self.left -= Counter([piece])

    def pieces(self, field: str, seat: int = 0) -> list[str]:
        return [self._taken[spot] for spot in self._row(field, seat)]

    def table(self, field: str, seat: int, turn: int = 0) -> list[Laid]:
        table: list[Laid] = []
        for spot in (row := self._row(field, seat)):
            piece, card = self._taken[spot], _counts_as(spot.written)
            numbers = [laid.number for laid in table if laid.card == card] or KINDS[kind_of(card).id].numbers
            shown = Laid(card, card, number=min(numbers, default=0)) if face(piece) != card else None
            lay(table, piece, turn - len(row) + spot.at, shown)
        return table

    def in_play(self) -> list[str]:
        """The pieces in the deck before this round's deal."""
        rules = self._rules
        earlier = [piece for spot, piece in self._taken.items() if spot.field in ("desserts", "discards")]
        pieces = list((Counter(rules.box()) - Counter(earlier)).elements())
        if not rules.party:
            return pieces
        desserts = [piece for piece in pieces if is_dessert(face(piece))]
        kept = sum(is_dessert(face(piece)) for piece in earlier)
        return [piece for piece in pieces if piece not in desserts] + desserts[: self._added[1] - kept]

    def _row(self, field: str, seat: int) -> list[_Spot]:
        return [spot for spot in self._spots if (spot.field, spot.seat) == (field, seat)]

    def _check(self, spot: _Spot) -> None:
        rules, (field, seat, _at, written) = self._rules, spot
        cards, on_table = list(map(face, written.split(":"))), field in ("tables", "desserts")
        for card in cards:
            if card == UNSEEN:
                raise Impossible(field, seat, _("only another seat's hand can hold a card that was not seen"))
            if card not in (*rules.cards, *left_by(rules.kinds)):
                why = _("{card} is not on this menu") if rules.party else _("{card} is not in this game")
                raise Impossible(field, seat, why.format(card=self._name(card)))
        card = _counts_as(written)
        if not on_table and (len(cards) > 1 or card == TURNED):
            why = _("a card is a copy, or turned over, only while it lies on a table")
        elif field == "desserts" and not is_dessert(card):
            why = _("{card} is not a dessert")
        elif on_table and card == COPY:
            why = _("say what the special order copied, as in 'special order (tempura)'")
        elif on_table and card in NEVER_STAY:
            why = _("{card} is discarded once it is played; leave it out")
        elif "#" in written and _piece(written) not in rules.box():
            why = _("no {card} has that number")
        else:
            return
        raise Impossible(field, seat, why.format(card=self._name(card)))

    def _may_be_copy(self, spot: _Spot) -> bool:
        """A view's `tables` and `desserts` show a special order as the card that it copies."""
        if COPY not in self._rules.kinds or spot.field not in ("tables", "desserts"):
            return False
        row = [_counts_as(other.written) for other in self._row(spot.field, spot.seat)]
        original_left = spot.written in UTENSILS or (TAKEOUT.id in self._rules.kinds)
        return spot.written in CARDS and (spot.written in row[: spot.at] or original_left)

    def _find(self, spot: _Spot) -> str:
        wanted = _piece(spot.written)
        if wanted == TURNED:  # nobody said what it was
            return max(self.left, key=lambda piece: (not is_dessert(face(piece)), self.left[piece]))
        if wanted in map(face, self.left):
            wanted = lowest(self.left, wanted)
        why = self._shortage(spot, wanted)
        if why and not (self._may_be_copy(spot) and self.left[COPY]):
            raise Impossible(spot.field, spot.seat, why)
        return COPY if why else wanted

    def _shortage(self, spot: _Spot, piece: str) -> str | None:
        rules, card = self._rules, face(piece)
        if number_of(piece) and not self.left[piece]:
            return _("only one {card} has that number").format(card=self._name(card))
        if not self.left[piece]:
            count = sum(face(_piece(other.written)) == card for other in self._spots)
            why = _("too many of {card}: the position has {count}, but the box holds {held}")
            return why.format(card=self._name(card), count=count, held=getattr(CARDS[card], rules.edition))
        if rules.party and is_dessert(card):
            out = [other.field for other, taken in self._taken.items() if is_dessert(face(taken))]
            early = spot.field == "desserts" and out.count("desserts") >= self._added[0]
            if early or len(out) >= self._added[1]:
                why = _("too many of {card}: only {added} dessert cards had been shuffled in")
                return why.format(card=self._name(card), added=self._added[not early])
        return None


def _counts_as(written: str) -> str:
    return TURNED if written.startswith(TURNED) else face(written.rpartition(":")[2])


def _piece(written: str) -> str:
    """The physical card that is meant."""
    return written.removeprefix(f"{TURNED}:").partition(":")[0]
