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

Leads = Mapping[Move, Sequence[float]]
"""The final lead over each rival that a move promises."""

_HINT_WORK = 10_000
_STRONG = RATINGS["hard"]
_GIFT, _CROWDING = 0.001, 0.9  # points a pick for each point of rating, times (2 / players) ** crowding
_LAST_DOUBT, _PICK_DOUBT, _GIFT_DOUBT = 0.3, 0.32, 0.57  # terms of a final lead's squared logistic scale
_STRONG_ACCURACY, _RATING_A_PERCENT = 94.5, 28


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
    """What the chances shown take for granted. It speaks to the reader, unless the `player` is named."""
    if not knows_rivals(levels, seat):
        return _("The chances assume that everyone plays very well from here on.")
    if player is None:
        words = _("The chances are against the bots at this table, if you play very well from here.")
    else:
        words = _("The chances are against the bots at this table, if {name} plays very well from here.")
    if not all(level for other, level in enumerate(levels) if other != seat):
        words += " " + _("The other people are taken to play just as well.")
    return words.format(name=player)


def rating_for(accuracy: float) -> float:
    """About the rating of a player who is so accurate."""
    rating = _STRONG - _RATING_A_PERCENT * (_STRONG_ACCURACY - accuracy)
    return min(max(rating, min(RATINGS.values())), max(RATINGS.values()))


def corrected(view: View, chance: float, leads: Sequence[float], levels: Levels, rating: float) -> float:
    """A move's winning chance at this table, given its leads over each rival and the seat's own `rating`.

    The points decide what share of the losses become wins, or of the wins losses. Among strong players, none.
    """
    rules = view.rules
    picks = (rules.rounds - view.round) * (rules.hand_size - 1) - view.turn  # this one included

    def gift(rating: float) -> float:
        return (_STRONG - rating) * _GIFT * math.pow(2 / rules.players, _CROWDING)

    def by_points(own: float, theirs: Sequence[float]) -> float:
        against = 0.0
        for lead, their in zip(leads, theirs, strict=True):
            scale = math.sqrt(_LAST_DOUBT + picks * (_PICK_DOUBT + _GIFT_DOUBT * max(own + their, 0)))
            against += math.exp(-(lead + (their - own) * picks) / scale)
        return 1 / (1 + against)

    rivals = [gift(RATINGS.get(level or "", rating)) for at, level in enumerate(levels) if at != view.seat]
    among_strong, here = by_points(0, [0] * len(rivals)), by_points(gift(rating), rivals)
    if here > among_strong:
        return 1 - (1 - chance) * (1 - here) / (1 - among_strong)
    return chance * here / among_strong


def at_table(
    view: View, chances: Mapping[Move, float], levels: Levels, seed: int = 0, leads: Leads | None = None
) -> dict[Move, float] | None:
    """Moves' chances against a table's levels, for a seat that plays on very well; None if none is known.

    Give the best move first. None gets a higher chance than one before it.
    """
    if not knows_rivals(levels, view.seat):
        return None
    if leads is None:
        from sushigo.search.leads import final_leads  # the site imports this module, and never loads Numba

        leads = final_leads(view, seed, _HINT_WORK)
    found = (corrected(view, chance, leads[move], levels, _STRONG) for move, chance in chances.items())
    return dict(zip(chances, accumulate(found, min), strict=True))
