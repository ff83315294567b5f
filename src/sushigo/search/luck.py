"""How much a deal favours each seat: a control variate for a game's result, as AIVAT has for chance."""

from dataclasses import replace

import numpy as np

from sushigo.net.forward import Net, Work, evaluate, net_action, new_work
from sushigo.net.weights import net_for
from sushigo.rules import Game
from sushigo.rules.memory import Holding
from sushigo.search.position import Floats
from sushigo.sim.bits import lowest_bit
from sushigo.sim.engine import seed_game, step
from sushigo.sim.hidden import redeal
from sushigo.sim.jit import kernel
from sushigo.sim.state import States, copy_state
from sushigo.sim.views import from_view, with_true_hands

_ROUNDS, _TEMPERATURE = 48, 0.15


def luck_of_deal(game: Game, seed: int) -> Floats:
    """By seat, the winning chance with the hands just dealt, less that with any others. Its mean is zero.

    A chance is the net's at the round's end, after it has played every seat.
    """
    views = [game.view(seat) for seat in range(game.rules.players)]
    dealt = with_true_hands(views[0], views)
    undealt = replace(
        dealt,
        holds=tuple(Holding((), len(holding.sure)) for holding in dealt.holds),
        unseen=(*dealt.unseen, *(piece for holding in dealt.holds for piece in holding.sure)),
    )
    chances = np.zeros((2, len(views)))
    for view, out in zip((dealt, undealt), chances, strict=True):
        _play_round(net_for(game.rules), np.repeat(from_view(view, seed), 2), seed, new_work(), out)
    luck: Floats = chances[0] - chances[1]
    return luck


@kernel
def _play_round(net: Net, pair: States, seed: int, work: Work, out: Floats) -> None:
    s = pair[1]
    for sample in range(_ROUNDS):
        copy_state(s, pair[0])
        seed_game(s, seed, sample)
        redeal(s, max(s.controller, 0))
        s.pause = 1
        while s.waiting:
            mover = lowest_bit(s.waiting)
            step(s, mover, net_action(net, s, mover, work, _TEMPERATURE))
        evaluate(net, s, 0, work)
        for seat in range(s.players):
            out[seat] += work.win[seat] / _ROUNDS
