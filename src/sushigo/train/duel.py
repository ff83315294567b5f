"""Quick matches between two nets, to see whether one has learned more."""

import numpy as np
from numpy.typing import NDArray

from sushigo.fast.engine import next_seat, step, win_share
from sushigo.fast.jit import kernel
from sushigo.fast.net import Net, Work, net_action, new_work
from sushigo.fast.state import States, new_states
from sushigo.rules import Rules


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
