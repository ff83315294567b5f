"""How things stand in the middle of a round: groups, races, and what a card would add."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sushigo.i18n.phrase import Phrase, phrase
from sushigo.rules.actions import SPECIAL_ORDER
from sushigo.rules.actions.card import named
from sushigo.rules.cards import CARDS, KINDS, kind_of
from sushigo.rules.kind import Award, Kind, Laid, Table
from sushigo.rules.scoring import (
    Breakdown,
    Line,
    place_uramaki,
    score_desserts,
    score_round,
    score_uramaki,
)
from sushigo.rules.table import lay, table_of
from sushigo.rules.view import View

_COUNTING_COLOURS = {kind.id for kind in KINDS.values() if kind.counts_colours}


class Group(NamedTuple):
    """Like cards that stack together on a table. A nigiri and the wasabi beneath it are a group alone."""

    kind: str
    cards: tuple[Laid, ...]
    positions: tuple[int, ...]  # on the table
    points: int  # as things stand
    progress: Phrase | None


class Race(NamedTuple):
    """A kind that is scored by comparing players."""

    kind: str
    counts: tuple[int, ...]
    points: tuple[int, ...]  # as things stand


class Preview(NamedTuple):
    """What laying a card would do for a seat, if nobody else played."""

    points: int  # the change in the seat's standing
    sure: bool  # False when other players' cards can still change it
    progress: Phrase | None  # of the group that the card would join


def standing(view: View) -> Breakdown:
    """The lines that this round would score if it ended now."""
    return score_round(view.laid, view.rules.party, view.uramaki)


def dessert_standing(view: View) -> Breakdown:
    """The lines that desserts, this round's included, would score if the game ended now."""
    kinds = [view.rules.dessert] if view.rules.dessert else []
    return score_desserts(_with_desserts(view, view.laid), view.rules.party, kinds)


def progress(kind: Kind, table: Table) -> Phrase | None:
    """How far a table has come with a kind, such as "2 of 3"."""
    held = kind.among(table)
    if kind.progress:
        return kind.progress(table)
    if kind.set_size and held:
        return phrase("{held} of {goal}", held=(len(held) - 1) % kind.set_size + 1, goal=kind.set_size)
    if kind.id == "wasabi" and not all(laid.pair for laid in held):
        return phrase("waiting for nigiri")
    return None


def groups(table: Table, lines: Sequence[Line] = (), kept: Table = ()) -> list[Group]:
    """Stack a table's cards, in the order begun. `lines` are its score; `kept` its earlier desserts."""
    stacks: dict[str | int, list[int]] = {}
    for position, laid in enumerate(table):
        stacks.setdefault(laid.pair or kind_of(laid.card).id, []).append(position)
    found = []
    for key, positions in stacks.items():
        cards = tuple(table[position] for position in positions)
        kind = KINDS[key if isinstance(key, str) else "nigiri"]
        if kind.id == "nigiri":
            scored = sum(award.points for award in kind.awards([cards], False))
        else:
            scored = sum(line.points for line in lines if line.kind == kind.id)
        found.append(Group(kind.id, cards, tuple(positions), scored, progress(kind, [*kept, *cards])))
    return found


def races(view: View) -> list[Race]:
    """Each race in the game: its roll, and pudding."""
    tables = _with_desserts(view, view.laid)
    return [
        Race(kind.id, tuple(map(kind.measure, tables)), _points(view, kind, tables, view.uramaki))
        for kind in map(KINDS.__getitem__, view.rules.kinds)
        if kind.measure
    ]


def preview(view: View, card: str, after: Sequence[str] = (), seat: int | None = None) -> Preview:
    """What a card, or a word such as `copy:egg`, would add for this seat or `seat`, once `after` is laid."""
    seat = view.seat if seat is None else seat
    plain, card = card.startswith(SPECIAL_ORDER.plain), named(card)
    kind, table = kind_of(card), list(view.laid[seat])
    for earlier in after:
        lay(table, earlier, view.turn)
    changing = {kind.id, *_COUNTING_COLOURS.intersection(view.rules.kinds)}
    before = _worth(view, seat, table, changing)
    lay(table, card, view.turn, plain=plain)
    words = progress(kind, [*_kept(view.desserts[seat]), *table] if kind.course == "dessert" else table)
    if kind.id == "nigiri" and table[-1].pair:
        words = phrase("on wasabi")
    elif plain:
        words = phrase("keeps the wasabi for later")
    return Preview(_worth(view, seat, table, changing) - before, not kind.contested, words)


def _worth(view: View, seat: int, table: Table, kinds: Iterable[str]) -> int:
    """What some kinds would score for a seat with this table."""
    tables: Sequence[Table] = [*view.laid[:seat], table, *view.laid[seat + 1 :]]
    taken: Sequence[Sequence[int]] = view.uramaki
    if "uramaki" in view.rules.kinds:
        tables, taken = (left := list(map(list, tables))), (places := list(map(list, taken)))
        place_uramaki(left, places)
    total = 0
    for kind in map(KINDS.__getitem__, kinds):
        held = _with_desserts(view, tables) if kind.course == "dessert" else tables
        total += (
            _points(view, kind, held, taken)[seat] if kind.contested else _points(view, kind, [held[seat]])[0]
        )
    return total


def _points(
    view: View, kind: Kind, tables: Sequence[Table], taken: Sequence[Sequence[int]] = ()
) -> tuple[int, ...]:
    """What one kind scores on each table."""
    if kind.id == "uramaki":
        return _by_seat(score_uramaki(tables, taken), len(tables))
    counting = CARDS if kind.counts_colours else kind.ids
    held = [tuple([(laid.card, laid.pair) for laid in table if laid.card in counting]) for table in tables]
    return _points_of(kind.id, view.rules.party, *held)


@lru_cache(maxsize=4096)
def _points_of(kind: str, party: bool, *held: tuple[tuple[str, int], ...]) -> tuple[int, ...]:
    """Without the cards that do not count, the same few tables come up in every game."""
    tables = [[Laid(card, card, pair=pair) for card, pair in table] for table in held]
    return _by_seat(KINDS[kind].awards(tables, party), len(tables))


def _by_seat(awards: Iterable[Award], seats: int) -> tuple[int, ...]:
    points = [0] * seats
    for award in awards:
        points[award.seat] += award.points
    return tuple(points)


def _with_desserts(view: View, tables: Sequence[Table]) -> list[list[Laid]]:
    return [[*_kept(cards), *table] for cards, table in zip(view.desserts, tables, strict=True)]


@lru_cache(maxsize=1024)
def _kept(desserts: tuple[str, ...]) -> tuple[Laid, ...]:
    return tuple(table_of(desserts))
