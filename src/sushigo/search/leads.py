"""The final lead to expect after each move, which tells moves apart even when the result is settled."""

import numpy as np

from sushigo.net.forward import Net, Work, evaluate, net_action
from sushigo.rules import Move, View
from sushigo.search.analysis import position_of
from sushigo.search.estimates import PRIOR_ERROR
from sushigo.search.paths import Paths, follow
from sushigo.search.position import Floats
from sushigo.sim.bits import lowest_bit
from sushigo.sim.engine import step
from sushigo.sim.hidden import redeal
from sushigo.sim.jit import kernel
from sushigo.sim.rng import reseed
from sushigo.sim.state import PICK, States, copy_state

_TEMPERATURE = 0.3  # in points
_FEWEST_DEALS, _MOST_DEALS = 8, 200
_USUAL_SPREAD, _PSEUDO_DEALS = 3.0, 2  # points; few deals that happen to agree prove little


def final_leads(view: View, seed: int, work: float) -> dict[Move, list[float]]:
    """For each legal move, the seat's expected final lead over each other player, in the order of seats.

    The net plays the round out and values the rest. Its own opinion of the moves is the prior.
    """
    position, players = position_of(view, seed), view.rules.players
    paths, worth = position.own.paths, position.own.worth
    deals = int(work / (position.round_work * len(paths)))
    deals = min(max(deals, _FEWEST_DEALS), _MOST_DEALS)
    scores = np.empty((deals, len(paths), players), np.float64)
    _play_round(position.net, position.pair, view.seat, paths, seed % 2**52, position.work, scores)
    leads = scores[..., [view.seat]] - np.delete(scores, view.seat, axis=2)
    overall = leads.mean(axis=2)
    overall -= overall.mean(axis=1, keepdims=True)
    noise = (deals * overall.var(axis=0) + _PSEUDO_DEALS * _USUAL_SPREAD**2) / deals**2
    doubt = PRIOR_ERROR**2 + (0.4 * worth) ** 2
    surprise = overall.mean(axis=0) - worth
    surprise -= np.average(surprise, weights=1 / (noise + doubt))
    shrunk = leads.mean(axis=0) - (surprise * noise / (noise + doubt))[:, None]
    return dict(zip(view.legal, shrunk.tolist(), strict=True))


@kernel
def _play_round(net: Net, pair: States, seat: int, paths: Paths, seed: int, work: Work, out: Floats) -> None:
    """Fill `out` by deal, move and seat. All moves of one deal meet the same cards and the same luck."""
    s = pair[1]
    for deal in range(len(out)):
        for move in range(len(paths)):
            copy_state(s, pair[0])
            reseed(s, seed + deal)
            redeal(s, seat)
            follow(s, seat, paths[move])
            while s.waiting:
                mover = lowest_bit(s.waiting)
                if s.stage[mover] == PICK:
                    reseed(s, ((seed + deal) << 8) + 8 * s.turn + mover)
                step(s, mover, net_action(net, s, mover, work, _TEMPERATURE))
            evaluate(net, s, seat, work)
            for other in range(s.players):
                out[deal, move, other] = work.points[other]
