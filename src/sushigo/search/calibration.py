"""Correcting a search's winning chances before they are shown. No correction changes the order of moves.

The constants are fitted to the results of self-play; `benchmarks/search_calibration.py` checks them.
"""

from dataclasses import replace

import numpy as np

from sushigo.search.position import Findings, Position

_EARLY_TRUST, _LATE_TRUST = 0.75, 0.92  # powers of the odds at a table of three or more
_DUEL_TRUST = 1.15  # the same for two


def odds(chance: float) -> float:
    return (chance + 0.005) / (1.005 - chance)


def calibrated_odds(position: Position, chance: float) -> float:
    """Temperature scaling about a fair share: fair × (odds / fair) ** trust.

    Rollouts pit the best move found against the bare net, but real opponents think too.
    """
    players = position.view.rules.players
    if players == 2:
        return odds(chance)
    fair, trust = odds(1 / players), _LATE_TRUST if position.last_round else _EARLY_TRUST
    return float(fair * (odds(chance) / fair) ** trust)


def sharpened(position: Position, found: Findings) -> Findings:
    """Temperature scaling, p^t / (p^t + (1 - p)^t): leads hold more often when both players search."""
    if found.exact or position.view.rules.places != 2:
        return found
    chances = np.append(found.values, found.win_chance).clip(0, 1)
    wins, losses = chances**_DUEL_TRUST, (1 - chances) ** _DUEL_TRUST
    firmer = wins / (wins + losses)
    return replace(found, win_chance=float(firmer[-1]), values=firmer[:-1], errors=found.errors * _DUEL_TRUST)
