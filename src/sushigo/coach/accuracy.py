"""What a pick cost, on one scale in won, lost and open games, and a game's accuracy from those costs.

    cost = winning chance lost + settled × POINT × points lost,   settled = 1 − 4p(1 − p)

where p is the best move's chance. A point buys about 4p(1 − p) × POINT of chance, so the second term grows
just as the first fades, and the same slip costs about the same whatever the score.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from sushigo.coach.choice import Choice, percent
from sushigo.rules import Move

POINT = 0.02
"""The winning chance that one point buys in an even game."""
SLIPS = {"blunder": 0.15, "mistake": 0.10, "inaccuracy": 0.05}
"""The winning chance that a move must cost to earn each name."""
RIGHT = ("best", "close")

_CLOSE_POINTS = 0.75
_CHARGED = 0.25


@dataclass(frozen=True)
class Mark:
    """A move as a review grades it."""

    move: Move
    name: str
    cards: list[str]
    verdict: str  # best, close (to the best), good, or one of `SLIPS`
    cost: float
    points_lost: float  # of final lead over the average rival
    win_chance: float


def marks(choices: Sequence[Choice], leads: Sequence[float]) -> list[Mark]:
    """Grade a hint's moves, given the final lead that each promises. The best comes first.

    Points are counted from a move that is as good as any for winning, so a sure win never trails a gamble.
    """
    chance = choices[0].win_chance
    point = POINT * (1 - 4 * chance * (1 - chance))
    pairs = list(zip(choices, leads, strict=True))
    best, most = max(
        (pair for pair in pairs if pair[0].grade in RIGHT), key=lambda pair: point * pair[1] - pair[0].loss
    )

    def mark(choice: Choice, lead: float) -> Mark:
        lost = max(most - lead, 0.0)
        if choice.grade in RIGHT:
            cost = max(choice.loss - best.loss + point * (most - lead), 0.0)
        else:
            cost = choice.loss + point * lost
        verdict = "best" if choice is best else _verdict(choice, chance, point * lost)
        return Mark(choice.move, choice.name, choice.cards, verdict, cost, lost, choice.win_chance)

    order = [*RIGHT, "good", *reversed(SLIPS)]
    return sorted((mark(*pair) for pair in pairs), key=lambda one: (order.index(one.verdict), one.cost))


def _verdict(choice: Choice, best_chance: float, for_points: float) -> str:
    """With nothing for points, it is the hint's grade."""
    if choice.grade in RIGHT and for_points < POINT * _CLOSE_POINTS:
        return "close"
    lost = percent(best_chance) - percent(choice.win_chance) + percent(for_points)
    return next((name for name, least in SLIPS.items() if lost >= percent(least)), "good")


def accuracy(played: Iterable[Mark]) -> float:
    """From 0 to 100: the mean over the picks of 100, halved for each point lost.

    Points tell players apart better than chances, which swing with how close the game happens to be. But a
    pick that throws the win away for no loss of points is charged a share of its cost.
    """
    lost = (max(mark.points_lost, _CHARGED * mark.cost / POINT) for mark in played)
    return round(100 * fmean(math.pow(0.5, points) for points in lost), 1)
