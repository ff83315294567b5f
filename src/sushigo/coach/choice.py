"""A move with the coach's opinion of it. The server unpickles these, so this file must not load Numba."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sushigo.rules import Move, View
from sushigo.rules.actions import ACTION_CARDS
from sushigo.rules.cards import kind_of


def percent(chance: float) -> int:
    """A chance as it is shown: in whole points, with halves rounded up."""
    return int(100 * chance + 0.5)


@dataclass(frozen=True)
class Choice:
    move: Move
    name: str
    cards: list[str]
    win_chance: float
    probability: float
    loss: float  # against the best move
    grade: str  # best, close (to the best), good, or one of `accuracy.SLIPS`
    why: str
    theme: str
    reason: dict[str, Any] | None = None  # the detail behind `why`


def different(choices: Sequence[Choice]) -> list[Choice]:
    """Without the moves that only lay an earlier one's cards in another order."""
    first: dict[Move, Choice] = {}
    for choice in choices:
        first.setdefault(tuple(sorted(choice.move)), choice)
    return list(first.values())


def theme_of(card: str) -> str:
    """The lesson that covers a card."""
    kind = kind_of(card)
    if kind.id in ("wasabi", "chopsticks"):
        return kind.id
    if kind.id in ACTION_CARDS:
        return "party-actions"
    by_course = {"nigiri": "sets", "roll": "maki", "dessert": "pudding"}
    return by_course.get(kind.course, "sets" if kind.cards[0].base else "party-cards")


def why(
    view: View,
    move: Move,
    other: Move,
    chances: tuple[float, float],
    exact: bool = False,
    names: Sequence[str] = (),
    secret: bool = False,
) -> dict[str, Any]:
    """`reasons.explain` as a job for a runner."""
    from sushigo.coach.reasons import explain

    return explain(view, move, other, chances, exact=exact, names=names, secret=secret)
