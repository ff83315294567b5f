"""Playing moves out: every seat follows the net, from what it alone can see, to the end of the round."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sushigo.net.forward import Net, Work, draw_action, evaluate, policy
from sushigo.search.paths import Paths, follow
from sushigo.sim.bits import lowest_bit
from sushigo.sim.engine import legal, step
from sushigo.sim.hidden import redeal
from sushigo.sim.jit import helper, kernel
from sushigo.sim.rng import reseed
from sushigo.sim.state import PICK, State, States, copy_state

_NEGLIGIBLE = 0.05


class RolloutPolicy(NamedTuple):
    own_temperature: float  # in points, as for `policy`
    others_temperature: float  # higher, lest the search count on the net's quirks in players who lack them
    trace: float  # the lambda of TD(lambda)


@kernel
def play_out(
    net: Net,
    pair: States,
    seat: int,
    paths: Paths,
    seed: int,
    rollout: RolloutPolicy,
    work: Work,
    out: NDArray[np.float64],
) -> int:
    """Write a winning chance for each sampled deal and each of `paths`, and count the decisions made.

    `pair[0]` is `seat`'s view. All moves of one deal meet the same cards and luck, so their differences are
    far steadier than their values.
    """
    s, decisions = pair[1], 0
    for deal in range(len(out)):
        for index in range(len(paths)):
            copy_state(s, pair[0])
            reseed(s, seed + deal)
            redeal(s, seat)
            follow(s, seat, paths[index])
            out[deal, index], count = _finish(net, s, seat, (seed + deal) << 8, rollout, work)
            decisions += count
    return decisions


@helper
def _finish(
    net: Net, s: State, seat: int, luck: int, rollout: RolloutPolicy, work: Work
) -> tuple[float, int]:
    """Blend the net's winning chance at each later turn with the outcome, as TD(lambda) does."""
    value, weight, decisions = 0.0, 1.0, 1
    while s.waiting and weight > _NEGLIGIBLE:
        mover = lowest_bit(s.waiting)
        choices, picking = legal(s, mover), s.stage[mover] == PICK
        if picking:  # the same luck for the same seat and turn, whatever came before
            reseed(s, luck + 8 * s.turn + mover)
        action = lowest_bit(choices)
        if choices & (choices - 1):
            evaluate(net, s, mover, work)
            decisions += 1
            if picking and mover == seat:
                value += weight * (1 - rollout.trace) * work.win[seat]
                weight *= rollout.trace
            policy(s, mover, work, rollout.own_temperature if mover == seat else rollout.others_temperature)
            action = draw_action(s, choices, work)
        step(s, mover, action)
    if s.waiting:
        return value / (1 - weight), decisions
    evaluate(net, s, seat, work)
    return value + weight * work.win[seat], decisions
