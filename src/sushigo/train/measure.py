"""Measuring nets in the simulator: which of two has learned more, and whether its chances come true."""

import numpy as np
from numpy.typing import NDArray

from sushigo.bots.hard import TEMPERATURE
from sushigo.fast.engine import next_seat, step, win_share
from sushigo.fast.jit import kernel
from sushigo.fast.net import Net, Work, evaluate, net_action, new_work
from sushigo.fast.state import State, States, new_states
from sushigo.rules import Rules
from sushigo.train.samples import MOST_A_GAME


@kernel
def _play(net: Net, rival: Net, games: States, seat: int, work: Work, shares: NDArray[np.float64]) -> None:
    for game in range(len(games)):
        s = games[game]
        while not s.over:
            mover = next_seat(s)
            step(s, mover, net_action(net if mover == seat else rival, s, mover, work, 0.0))
        shares[game] += win_share(s, seat) / s.players


def win_shares(net: Net, rival: Net, rules: Rules, deals: int, seed: int) -> NDArray[np.float64]:
    """For each deal, the mean share of the win that `net` takes from each seat against copies of `rival`."""
    shares = np.zeros(deals)
    for seat in range(rules.players):
        _play(net, rival, new_states(rules, deals, seed), seat, new_work(), shares)
    return shares


@kernel
def _forecast(net: Net, s: State, work: Work, chances: NDArray[np.float64]) -> int:
    """Play one game, noting seat 0's winning chance before each of its decisions, and return how many."""
    count = 0
    while not s.over:
        mover = next_seat(s)
        if mover == 0:
            evaluate(net, s, 0, work)
            chances[count] = work.win[0]
            count += 1
        step(s, mover, net_action(net, s, mover, work, TEMPERATURE))
    return count


def calibration(net: Net, rules: Rules, games: int, seed: int) -> NDArray[np.float64]:
    """For each tenth of the net's winning chances in its own games: their count, mean and mean result."""
    totals, work, chances = np.zeros((3, 10)), new_work(), np.zeros(MOST_A_GAME)
    for s in new_states(rules, games, seed):
        made = chances[: _forecast(net, s, work, chances)]
        tenths = np.minimum(made * 10, 9).astype(int)
        counts = np.bincount(tenths, minlength=10)
        totals += counts, np.bincount(tenths, made, 10), counts * win_share(s, 0)
    totals[1:] /= np.maximum(totals[0], 1)
    return totals
