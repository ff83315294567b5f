"""Solving the game's last choice outright: every joint move is played, and the seats find an equilibrium."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sushigo.net.forward import Net, Work
from sushigo.net.inputs import round_of
from sushigo.search.paths import follow, list_picks
from sushigo.search.tree.nodes import JOINT_MOVES, MOVES, Tree, finish_turn
from sushigo.sim.catalogue import MENU_CARD
from sushigo.sim.engine import win_share
from sushigo.sim.jit import helper
from sushigo.sim.state import State, copy_state

_POINT = 0.002  # in wins: a seat that cannot change its result plays for its score
_PURE_STEPS, _STEPS = 4, 28


@helper
def solve_last_turn(net: Net, tree: Tree, s: State, work: Work, choices: NDArray[Any]) -> bool:
    """Give each seat its final chance, unless the turn is not the last, too wide, or has a menu's luck."""
    if s.left != 2 or round_of(s) != 2:
        return False
    joint, end = 1, tree.states[-1]
    for seat in range(s.players):
        count = list_picks(s, seat, end, tree.picks)
        joint *= count
        if count > MOVES or joint > JOINT_MOVES or s.hands[seat, MENU_CARD]:
            return False
        choices[seat].count = count
        for move in range(count):
            choices[seat].path[move], choices[seat].policy[move] = tree.picks[move], 1 / count
    for cell in range(joint):
        copy_state(end, s)
        rest = cell
        for seat in range(s.players):
            follow(end, seat, choices[seat].path[rest % choices[seat].count])
            rest //= choices[seat].count
        finish_turn(net, tree, end, work)
        for seat in range(s.players):
            share = tree.payoffs[cell, 0, seat] = win_share(end, seat)
            tree.payoffs[cell, 1, seat] = share + _POINT * end.scores[seat]
    _equilibrium(choices, tree.payoffs[:joint])
    for seat in range(s.players):
        _move_values(choices, tree.payoffs[:joint], 0, seat)
        choices[seat].chance = 0
        for move in range(choices[seat].count):
            choices[seat].chance += choices[seat].policy[move] * choices[seat].total[move]
    for seat in range(s.players):
        choices[seat].count = 0
    return True


@helper
def _equilibrium(choices: NDArray[Any], payoffs: NDArray[np.float64]) -> None:
    """Best replies in turn, which mostly settle; failing that, fictitious play."""
    for attempt in range(_STEPS):
        rate, settled = 1 / max(attempt - _PURE_STEPS + 2, 1), True
        for seat in range(len(choices)):
            choice, best = choices[seat], 0
            _move_values(choices, payoffs, 1, seat)
            for move in range(choice.count):
                best = move if choice.total[move] > choice.total[best] else best
            settled &= choice.policy[best] == 1
            for move in range(choice.count):
                choice.policy[move] += rate * ((move == best) - choice.policy[move])
        if settled:
            return


@helper
def _move_values(choices: NDArray[Any], payoffs: NDArray[np.float64], kind: int, seat: int) -> None:
    """Set a seat's `total` to each move's mean payoff against the others' policies."""
    for move in range(MOVES):
        choices[seat].total[move] = 0
    for cell in range(len(payoffs)):
        rest, likelihood, own = cell, 1.0, 0
        for other in range(len(choices)):
            rest, move = divmod(rest, choices[other].count)
            if other == seat:
                own = move
            else:
                likelihood *= choices[other].policy[move]
        choices[seat].total[own] += likelihood * payoffs[cell, kind, seat]
