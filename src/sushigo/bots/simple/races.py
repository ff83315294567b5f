"""What a place in a race is likely to pay."""

from collections.abc import Sequence
from functools import cache
from math import erf, sqrt

from sushigo.rules.cards import KINDS
from sushigo.rules.table import table_of


@cache
def prizes(kind: str, places: int, party: bool) -> tuple[int, ...]:
    """The points for each place, first to last, as the rules score tables with no ties."""
    card = KINDS[kind].cards[0].id
    points = [0] * places
    for award in KINDS[kind].awards([table_of([card] * (places - seat)) for seat in range(places)], party):
        points[award.seat] += award.points
    return tuple(points)


def ahead(lead: float, variance: float) -> float:
    """The chance of finishing in front, from this lead. A tie counts as half."""
    return 0.5 + 0.5 * erf(lead / sqrt(2 * variance + 0.1))


def expected_prize(points: Sequence[float], beats: Sequence[float]) -> float:
    """The mean prize, given the chance of beating each rival."""
    places = [1.0]
    for chance in beats:
        places = [a * chance + b * (1 - chance) for a, b in zip([*places, 0.0], [0.0, *places], strict=True)]
    return sum(chance * prize for chance, prize in zip(places, points, strict=False))
