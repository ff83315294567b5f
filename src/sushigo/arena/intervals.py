"""95% intervals for a win share. The unit is the deal: games that repeat one are not independent."""

from collections import Counter
from collections.abc import Callable
from math import exp, log, sqrt

Deals = Counter[tuple[float, int]]
"""How many deals ended with each pair of (wins, games)."""

Z = 1.959964
RISK = 0.05
_STAKES = (0.02, 0.04, 0.08, 0.16, 0.3, 0.5, 0.7, 0.9)


def share(deals: Deals) -> float:
    """From 0 to 1, even for wins that were adjusted for luck."""
    games = sum(games * count for (_, games), count in deals.items())
    return min(max(sum(wins * count for (wins, _), count in deals.items()) / games, 0.0), 1.0)


def fixed_interval(deals: Deals) -> tuple[float, float]:
    """For a number of games that was chosen beforehand.

    It is a cluster-robust t interval, with deals as clusters, after adding one deal won and one lost. As in
    Agresti and Coull's interval, those keep it from collapsing when a few deals all went the same way.
    """
    size = max(games for _, games in deals)
    padded = deals + Counter([(0.0, size), (float(size), size)])
    centre, count = share(padded), padded.total()
    spread = (
        sum(n * (wins - centre * games) ** 2 for (wins, games), n in padded.items()) * count / (count - 1)
    )
    student = Z + (Z**3 + Z) / (4 * (count - 1))  # the Cornish-Fisher expansion of t
    margin = student * sqrt(spread) / sum(games * n for (_, games), n in padded.items())
    seen = share(deals)
    return max(0.0, min(seen, centre - margin)), min(1.0, max(seen, centre + margin))


def rules_out(deals: Deals, value: float, side: int) -> bool:
    """Whether the true share is surely above (`side` 1) or below (-1) a value, however often this is asked.

    A betting confidence sequence. For a stake s, wealth = Π (1 + s · side · (share − value) / most_lost) over
    deals is a martingale if the value is true; by Ville's inequality, P(its mean over s ever ≥ 40) ≤ 1/40.
    """
    most_lost = value if side > 0 else 1 - value
    purses = [
        sum(
            n * log(1 + stake * side * (wins / games - value) / most_lost)
            for (wins, games), n in deals.items()
        )
        for stake in _STAKES
    ]
    best = max(purses)
    return best + log(sum(exp(purse - best) for purse in purses) / len(purses)) >= log(2 / RISK)


def anytime_interval(deals: Deals) -> tuple[float, float]:
    """The shares that `rules_out` leaves. It is wider, and holds for a run that stopped when it liked."""
    seen = share(deals)
    low = _edge(lambda value: rules_out(deals, value, 1), 0.0, seen)
    return low, _edge(lambda value: rules_out(deals, value, -1), 1.0, seen)


def _edge(excluded: Callable[[float], bool], outside: float, inside: float) -> float:
    while abs(outside - inside) > 1e-5:
        middle = (outside + inside) / 2
        outside, inside = (middle, inside) if excluded(middle) else (outside, middle)
    return outside
