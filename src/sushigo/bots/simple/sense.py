"""Picks that nobody would make, however little they look."""

from dataclasses import replace

from sushigo.rules import Move, View
from sushigo.rules.cards import CARDS, kind_of


def undominated(view: View) -> View:
    """The view without picks like an egg beside a squid, or a nigiri laid just before its wasabi."""
    if view.phase != "pick":
        return view
    ranked = {move: (_shape(move), _rank(move)) for move in view.legal}
    best = dict(sorted(ranked.values()))
    return replace(view, legal=tuple(move for move, (shape, rank) in ranked.items() if rank == best[shape]))


def _value(word: str) -> int:
    return CARDS[word].value if word in CARDS else 0


def _shape(move: Move) -> tuple[str, ...]:
    """Alike for moves that differ only in their order, or in the size of a nigiri or a roll."""
    return tuple(sorted(kind_of(word).id if _value(word) else word for word in move))


def _rank(move: Move) -> tuple[int, bool, int]:
    return sum(map(_value, move)), move[0] == "wasabi", _value(move[0])
