"""Winning chances against the players really at a table. The search's own assume that all play very well.

A player below the net's rating gives away so many points with each pick left, and makes the result less sure.
`benchmarks/review.py` checks the constants, which are fitted to games between bots.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from sushigo.bots.characters import RATINGS
from sushigo.i18n import _
from sushigo.rules import Move, Rules, View

Levels = Sequence[str | None]
"""Each seat's bot, or None for a player of unknown level. With none at all, no level is known."""

_HINT_WORK = 10_000
_GIFT, _CROWDING = 0.0016, 0.56  # points a pick for each point of rating, times (2 / players) ** crowding
_LAST_DOUBT, _PICK_DOUBT, _GIFT_DOUBT = 0.76, 0.24, 0.37  # terms of a final lead's squared logistic scale
_RATING_A_PERCENT = 28  # of accuracy


def levels_in(record: Mapping[str, Any], rules: Rules) -> list[str | None]:
    """The levels in a record's optional `bots`."""
    given = dict(enumerate(bots)) if isinstance(bots := record.get("bots"), list) else {}
    return [
        name if isinstance(name := given.get(seat), str) and name in RATINGS else None
        for seat in range(rules.players)
    ]


def knows_rivals(levels: Levels, seat: int) -> bool:
    return any(level for other, level in enumerate(levels) if other != seat)


def assumption(levels: Levels, seat: int, player: str | None = None) -> str:
    """What the chances take for granted: those of a hint or, given the name of its `player`, of a review."""
    if not knows_rivals(levels, seat):
        return _("The chances assume that everyone plays very well from here on.")
    if player is None:
        words = _("The chances are against the bots at this table, if you play very well from here.")
    else:
        words = _(
            "The chances are against the bots at this table, with {name} playing on as well as in this game."
        )
    if not all(level for other, level in enumerate(levels) if other != seat):
        words += " " + _("The other people are taken to play just as well.")
    return words.format(name=player)


def rating_for(accuracy: float) -> float:
    """About the rating of a player who is so accurate."""
    rating = RATINGS["hard"] - _RATING_A_PERCENT * (93 - accuracy)
    return min(max(rating, min(RATINGS.values())), max(RATINGS.values()))


def table_chance(view: View, chance: float, leads: Sequence[float], levels: Levels, rating: float) -> float:
    """Correct a move's winning chance, given its leads over each rival and the `rating` of the view's seat.

    The points decide what share of the losses become wins, or of the wins losses. Among strong players, none.
    """
    rules = view.rules
    picks = (rules.rounds - view.round) * (rules.hand_size - 1) - view.turn

    def gift(rating: float) -> float:
        return (RATINGS["hard"] - rating) * _GIFT * math.pow(2 / rules.players, _CROWDING)

    def by_points(own: float, theirs: Sequence[float]) -> float:
        against = 0.0
        for lead, their in zip(leads, theirs, strict=True):
            scale = math.sqrt(_LAST_DOUBT + picks * (_PICK_DOUBT + _GIFT_DOUBT * max(own + their, 0)))
            against += math.exp(
                min(-(lead + (their - own) * max(picks - 1, 0) + their * (picks > 0)) / scale, 50)
            )
        return 1 / (1 + against)

    rivals = [
        gift(RATINGS[level] if level else rating) for seat, level in enumerate(levels) if seat != view.seat
    ]
    among_strong, here = by_points(0, [0] * len(rivals)), by_points(gift(rating), rivals)
    if here > among_strong:
        return 1 - (1 - chance) * (1 - here) / (1 - among_strong)
    return chance * here / among_strong


def at_table(
    view: View, chances: Mapping[Move, float], levels: Levels, seed: int = 0
) -> dict[Move, float] | None:
    """A hint's chances, best first, against the levels at its table; None if no rival's is known."""
    if not knows_rivals(levels, view.seat):
        return None
    from sushigo.search.leads import final_leads  # the site imports this module, and never loads Numba

    leads = dict(zip(view.legal, final_leads(view, seed, _HINT_WORK), strict=True))
    return in_order(view, chances, leads, levels, RATINGS["hard"])


def in_order(
    view: View,
    chances: Mapping[Move, float],
    leads: Mapping[Move, Sequence[float]],
    levels: Levels,
    rating: float,
) -> dict[Move, float]:
    """Each move's `table_chance`, but never more than that of a move listed before it."""
    found = (table_chance(view, chance, leads[move], levels, rating) for move, chance in chances.items())
    return dict(zip(chances, accumulate(found, min), strict=True))
