"""The search of a two-player Party round, on the general simulator.

A pick is a matrix game, a decision after the reveal is a matrix of one row or one column, and a menu's draw
is a chance node.
"""

from typing import Any

import numpy as np

from sushigo.net.forward import Net, Work, evaluate, opinion_work
from sushigo.search.paths import MAX_PICKS, Paths, follow, list_picks
from sushigo.search.solver.memory import recall, remember, scramble
from sushigo.search.solver.menu_draw import expected_best, list_orders, order, undo_draw
from sushigo.search.solver.node import is_settled, next_cell, open_node, record_cell
from sushigo.search.solver.party_keys import shared_key, side_key
from sushigo.search.solver.simplex import MAX_MOVES, Floats
from sushigo.sim.bits import has, lowest_bit
from sushigo.sim.catalogue import (
    CHOPSTICKS,
    DESSERT,
    ICONS,
    MENU_CARD,
    PASS,
    SPECIAL_ORDER,
    STEP,
    TAKEOUT_BOX,
)
from sushigo.sim.engine import legal, step
from sushigo.sim.jit import helper, kernel
from sushigo.sim.scoring import card_gain
from sushigo.sim.state import MENU, TAKEOUT, State, copy_state

MAX_DEPTH = 80
PLACE = np.dtype(
    [
        ("first", "i8"),
        ("second", "i8"),
        ("rows", "i8", (MAX_PICKS,)),
        ("columns", "i8", (MAX_PICKS,)),
        ("values", "f8", (MAX_MOVES,)),
    ],
    align=True,
)
STEP_WORK = 0.5
_ACTIONS = 1 << CHOPSTICKS | 1 << MENU_CARD | 1 << TAKEOUT_BOX


@kernel
def solve_cells(
    net: Net,
    root: State,
    seat: int,
    mine: Paths,
    theirs: Paths,
    work: Work,
    limits: Any,
    space: Any,
    out: Floats,
) -> int:
    """Value, for `seat`, the positions after each pair of moves.

    Only cells of `out` that are NaN are solved. `limits` is the tolerance and the steps allowed. Return the
    steps left, which are negative if they ran out.
    """
    tolerance, steps = limits
    s = space[2][0]
    for cell in range(len(out)):
        if np.isnan(out[cell]):
            copy_state(s, root)
            follow(s, seat, mine[cell])
            follow(s, 1 - seat, theirs[cell])
            out[cell], steps = _solve(net, seat, work, tolerance, steps, space)
    return int(steps)


@helper
def _solve(net: Net, seat: int, work: Work, tolerance: float, steps: int, space: Any) -> tuple[float, int]:
    """`space` is the nodes, places and states of each depth, a tableau and the transposition table."""
    nodes, places, states, tableaus, memory = space
    depth, alpha, beta = -1, 0.0, 1.0
    low: float
    high: float
    while steps >= 0:
        s = states[depth + 1]
        _make_forced_moves(s)
        steps -= 1
        if not s.waiting:
            evaluate(net, s, seat, work)
            steps -= int(opinion_work(net) / STEP_WORK) * (not s.over)
            low = high = np.float64(work.win[seat])
        else:
            if _is_draw(s):
                undo_draw(s)
            salt = shared_key(s)
            first, second = side_key(s, 0) ^ salt, side_key(s, 1) ^ scramble(salt)
            low, high = recall(memory, first, second)
            if not is_settled(low, high, alpha, beta, tolerance):
                depth += 1
                node, place = nodes[depth], places[depth]
                place.first, place.second = first, second
                node.alpha, node.beta, node.lower, node.upper = alpha, beta, low, high
                _open(s, seat, node, place, states[depth + 1])
                low, high = 0.0, 1.0  # nothing is known yet of its first cell
        while depth >= 0:
            s, node, place = states[depth], nodes[depth], places[depth]
            if _is_draw(s):
                if _next_order(s, seat, node, place, (low + high) / 2):
                    break
            else:
                record_cell(node, low, high)
                if next_cell(node, tableaus[0], tolerance):
                    break
            low, high = node.lower, node.upper
            remember(memory, place.first, place.second, low, high)
            depth -= 1
        if depth < 0:
            return (low + high) / 2, steps
        node = nodes[depth]
        _enter_cell(states[depth], seat, node, places[depth], states[depth + 1])
        alpha, beta = node.cell_alpha, node.cell_beta
    return np.nan, steps


@helper
def _is_draw(s: State) -> bool:
    return bool(s.resolving and s.stage[s.actor] == MENU)


@helper
def _make_forced_moves(s: State) -> None:
    while s.waiting and not _is_draw(s) and (s.resolving or s.left == 1):
        seat = lowest_bit(s.waiting)
        choices = legal(s, seat)
        if choices & (choices - 1) or (not s.resolving and s.waiting == 3 and _may_copy(s)):
            return
        step(s, seat, lowest_bit(choices))


@helper
def _may_copy(s: State) -> bool:
    return has(s.held[0] | s.held[1], SPECIAL_ORDER)


@helper
def _open(s: State, seat: int, node: Any, place: Any, scratch: State) -> None:
    if _is_draw(s):
        node.rows, node.row = list_orders(s, place.rows), -1
        node.cell_alpha, node.cell_beta = 0.0, 1.0
    else:
        rows = _list_moves(s, seat, scratch, place.rows, place.values)
        open_node(node, rows, _list_moves(s, 1 - seat, scratch, place.columns, place.values))


@helper
def _list_moves(s: State, seat: int, scratch: State, paths: Paths, appeal: Floats) -> int:
    """List a seat's moves, likeliest first. A seat with nothing to decide has the empty move."""
    count, choices = 0, legal(s, seat)
    if not choices:
        paths[0] = 0
        return 1
    if not s.resolving:
        count, choices = list_picks(s, seat, scratch, paths), 0
    while choices:
        paths[count] = lowest_bit(choices) + 1
        choices &= choices - 1
        count += 1
    for index in range(count):
        path, worth, at = paths[index], _appeal(s, seat, paths[index]), index
        while at > 0 and appeal[at - 1] < worth:
            paths[at], appeal[at] = paths[at - 1], appeal[at - 1]
            at -= 1
        paths[at], appeal[at] = path, worth
    return count


@helper
def _appeal(s: State, seat: int, path: int) -> float:
    """A rough worth in points. It orders the search and has no bearing on the answer."""
    card = (path & 63) - 1
    if s.stage[seat] == TAKEOUT:
        return 0.5 if card == PASS else 2.0 - STEP[card, s.tables[seat, card] - 1] - ICONS[card]
    worth = 0.0
    while path:
        card = (path & 63) - 1
        worth += card_gain(s, seat, card) + ICONS[card] + 2 * DESSERT[card] + 2.5 * has(_ACTIONS, card)
        path >>= 6
    return worth


@helper
def _next_order(s: State, seat: int, node: Any, place: Any, value: float) -> bool:
    """Take in the value of the last piece tried at a menu's draw; after the last of all, average them."""
    if node.row >= 0:
        place.values[node.row] = value if s.actor == seat else 1 - value
    node.row += 1
    if node.row < node.rows:
        return True
    best = expected_best(s, place.rows, node.rows, place.values)
    node.lower = node.upper = best if s.actor == seat else 1 - best
    return False


@helper
def _enter_cell(s: State, seat: int, node: Any, place: Any, child: State) -> None:
    copy_state(child, s)
    if _is_draw(s):
        order(child, place.rows[node.row])
    else:
        follow(child, seat, place.rows[node.row])
        follow(child, 1 - seat, place.columns[node.column])
