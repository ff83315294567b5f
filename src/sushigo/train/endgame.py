"""The solver's values for self-play: the last turns of a two-player base game."""

from typing import Any, NamedTuple

import numpy as np

from sushigo.search.solver import base, outcomes, packed
from sushigo.search.solver.memory import new_memory
from sushigo.search.solver.node import NODE
from sushigo.search.solver.simplex import TABLEAU, Floats
from sushigo.sim.catalogue import NAMES
from sushigo.sim.jit import helper
from sushigo.sim.state import State

SOLVED_CARDS = 6
_TOLERANCE, _STEPS, _POSITIONS = 1e-3, 1 << 40, 1 << 11
_CARD_OF = np.array([NAMES.index(card) for card in packed.CARDS])
_PACKED = np.array([packed.CARDS.index(name) if name in packed.CARDS else packed.NO_CARD for name in NAMES])


class Solver(NamedTuple):
    cards: int
    """A last round with so many cards in each hand, or fewer, is solved."""
    outcomes: Floats
    """As `outcomes.tabulate` fills it in."""
    space: Any


def new_solver(cards: int) -> Solver:
    stacks = np.empty(cards, NODE), np.empty(cards, base.PLACE), np.empty((cards, 2), base.MOVES)
    return Solver(cards, np.zeros(outcomes.SHAPE), (*stacks, np.empty(1, TABLEAU), new_memory(_POSITIONS)))


@helper
def _pack(s: State, seat: int) -> tuple[int, int]:
    side, tally = 0, s.scores[seat] * packed.POINT + s.dessert_cards[seat] * packed.DESSERT
    for card in range(len(_CARD_OF)):
        side += s.hands[s.hand_of[seat], _CARD_OF[card]] << 4 * card
    for slot in range(s.laid[seat]):
        if s.face[seat, slot]:
            side, gain = packed.lay(side, _PACKED[s.face[seat, slot]])
            tally += gain
    return side, tally


@helper
def solved_chance(s: State, seat: int, solver: Solver) -> float:
    """The value of the game for `seat`, at the start of a turn."""
    (mine, own), (theirs, other) = _pack(s, seat), _pack(s, 1 - seat)
    return base.solve(mine, theirs, own - other, s.left, solver.outcomes, _TOLERANCE, _STEPS, solver.space)[0]
