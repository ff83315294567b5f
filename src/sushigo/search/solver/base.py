"""The search of a two-player base-game round, on packed positions."""

from typing import Any

import numpy as np

from sushigo.search.solver.memory import recall, remember, scramble
from sushigo.search.solver.node import is_settled, next_cell, open_node, record_cell
from sushigo.search.solver.packed import (
    HAND,
    NO_CARD,
    final_value,
    first_card,
    has_chopsticks,
    list_moves,
    play,
    swap_hands,
    tidy,
)
from sushigo.search.solver.simplex import MAX_MOVES, Floats, Words
from sushigo.sim.jit import helper, kernel

MOVES = np.dtype(
    [("side", "i8", (MAX_MOVES,)), ("gain", "i8", (MAX_MOVES,)), ("appeal", "f8", (MAX_MOVES,))], align=True
)
PLACE = np.dtype([("tally", "i8"), ("first", "i8"), ("second", "i8")], align=True)


@kernel
def solve_cells(
    mine: Words,
    theirs: Words,
    tallies: Words,
    cards: int,
    outcomes: Floats,
    limits: Any,
    space: Any,
    out: Floats,
) -> int:
    """Value the positions in which two sides have each just played and now have `cards` left to swap.

    Only cells of `out` that are NaN are solved. `limits` is the tolerance and the steps allowed. Return the
    steps left, which are negative if they ran out.
    """
    tolerance, steps = limits
    for cell in range(len(out)):
        if np.isnan(out[cell]):
            ours, others = swap_hands(mine[cell], theirs[cell])
            out[cell], steps = solve(ours, others, tallies[cell], cards, outcomes, tolerance, steps, space)
    return int(steps)


@helper
def solve(
    mine: int, theirs: int, tally: int, cards: int, outcomes: Floats, tolerance: float, steps: int, space: Any
) -> tuple[float, int]:
    """The value of a position with `cards` in each hand, and the steps left: negative if they ran out.

    `space` is the nodes, places and moves of each depth, a tableau and the transposition table.
    """
    nodes, places, moves, tableaus, memory = space
    depth, alpha, beta = -1, 0.0, 1.0
    while steps >= 0:
        steps -= 1
        left = cards - depth - 1
        if left <= 1:
            low = high = final_value(mine, theirs, tally, outcomes)
        elif left == 2 and not has_chopsticks(mine | theirs):
            low = high = _two_cards(mine, theirs, tally, outcomes)
        else:
            mine, theirs, tally = tidy(mine, theirs, tally)
            salt = scramble(tally)
            first, second = mine ^ salt, theirs ^ scramble(salt)
            low, high = recall(memory, first, second)
            if not is_settled(low, high, alpha, beta, tolerance):
                depth += 1
                node, place, pool = nodes[depth], places[depth], (mine & HAND) + (theirs & HAND)
                place.tally, place.first, place.second = tally, first, second
                node.alpha, node.beta, node.lower, node.upper = alpha, beta, low, high
                rows = list_moves(mine, pool, left, moves[depth, 0])
                open_node(node, rows, list_moves(theirs, pool, left, moves[depth, 1]))
                low, high = 0.0, 1.0  # nothing is known yet of its first cell
        while depth >= 0:
            node, place = nodes[depth], places[depth]
            record_cell(node, low, high)
            if next_cell(node, tableaus[0], tolerance):
                break
            low, high = node.lower, node.upper
            remember(memory, place.first, place.second, low, high)
            depth -= 1
        if depth < 0:
            return (low + high) / 2, steps
        node, ours, others = nodes[depth], moves[depth, 0], moves[depth, 1]
        mine, theirs = swap_hands(ours.side[node.row], others.side[node.column])
        tally = places[depth].tally + ours.gain[node.row] - others.gain[node.column]
        alpha, beta = node.cell_alpha, node.cell_beta
    return np.nan, steps


@helper
def _two_cards(mine: int, theirs: int, tally: int, outcomes: Floats) -> float:
    """The commonest position by far: a two-by-two game, which has a formula."""
    top, bottom = _either_card(mine)
    left, right = _either_card(theirs)
    a, b = _finish(top, left, tally, outcomes), _finish(top, right, tally, outcomes)
    c, d = _finish(bottom, left, tally, outcomes), _finish(bottom, right, tally, outcomes)
    floor, ceiling = max(min(a, b), min(c, d)), min(max(a, c), max(b, d))
    return floor if ceiling - floor < 1e-12 else a - (a - b) * (a - c) / (a - b - c + d)


@helper
def _either_card(side: int) -> tuple[tuple[int, int], tuple[int, int]]:
    one = play(side, first_card(side), NO_CARD)
    return one, play(side, first_card(one[0]), NO_CARD)


@helper
def _finish(ours: tuple[int, int], others: tuple[int, int], tally: int, outcomes: Floats) -> float:
    mine, theirs = swap_hands(ours[0], others[0])
    return final_value(mine, theirs, tally + ours[1] - others[1], outcomes)
