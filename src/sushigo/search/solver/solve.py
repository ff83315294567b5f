"""Solving a position of two players who know both hands."""

from collections.abc import Callable
from typing import Any

import numpy as np

from sushigo.rules import Rules, View
from sushigo.rules.cards import KINDS
from sushigo.search.budget import Budget, OutOfWork
from sushigo.search.paths import Paths, actions_of
from sushigo.search.position import Candidates, Findings, Position
from sushigo.search.solver import base, outcomes, packed, party
from sushigo.search.solver.memory import new_memory
from sushigo.search.solver.node import NODE
from sushigo.search.solver.root import Cells, Indices, solve_root
from sushigo.search.solver.simplex import TABLEAU, Floats, Words
from sushigo.sim.catalogue import NAMES
from sushigo.sim.state import STATE

_EXACT, _ROUGH = 1e-9, 0.002  # the tolerance in the last round, and on the net's opinions before it
_BASE_STEP, _CALL = 0.2, 60  # in units of work
_SLICE = 20_000  # the work between looks at the clock: a search that is cut short resumes from its table
_MENU_NUMBERS = KINDS["menu"].numbers
_PACKED = {NAMES.index(card): index for index, card in enumerate(packed.CARDS)} | {0: packed.NO_CARD}


def can_solve(position: Position) -> bool:
    """Whether the rest of the round is a game that backward induction applies to."""
    view = position.view
    return view.rules.players == 2 and position.open_handed


def is_exact(position: Position) -> bool:
    """Whether solving gives the true winning chance.

    It does not if the net must judge the round's end, or if a menu may yet draw a fruit card that this seat
    has not seen and the other may have.
    """
    view = position.view
    menus = [action for action in view.queue if action.number in _MENU_NUMBERS][view.phase == "menu" :]
    may_draw = bool(menus) or any("menu" in (hand or ()) for hand in view.known_hands)
    return position.last_round and not (may_draw and "fruit" in view.unseen)


def likely_work(position: Position) -> float:
    """About the median work of a solution, to tell whether one is worth attempting."""
    view = position.view
    if view.rules.party:
        wide = sum(card in ("menu", "takeout") for hand in view.known_hands for card in hand or ())
        return 40 * (3.2 if position.last_round else 7.0) ** (position.cards - 2) * 4.0**wide
    chopsticks = any("chopsticks" in table for table in view.tables)
    work = 1000 * 3.5 ** (position.cards - 7) if position.last_round else 3500 * 4.5 ** (position.cards - 7)
    return work * (4 if chopsticks else 1)


def solve(position: Position, budget: Budget) -> Findings:
    """Solve the round, or raise OutOfWork."""
    own, theirs = position.own, position.options(1 - position.view.seat)
    setting = _base if is_packed(position.view.rules) else _general
    cells, rows, columns = setting(position, theirs, budget)
    (row_moves, row_of), (column_moves, column_of) = _distinct(own, rows), _distinct(theirs, columns)
    solution = solve_root(
        lambda i, j: cells(row_moves[i], column_moves[j]),
        np.bincount(row_of, own.prior).astype(float),
        np.bincount(column_of, theirs.prior).astype(float),
        thorough=position.last_round,
    )
    mix = np.zeros(len(own.paths))
    mix[row_moves] = solution.mix
    values, exact = solution.move_values[row_of].clip(0, 1), is_exact(position)
    errors = np.full(len(mix), 0.0 if exact else 2 * _ROUGH)
    return Findings(exact, min(max(solution.value, 0.0), 1.0), values, errors, mix)


def is_packed(rules: Rules) -> bool:
    """Whether the quicker solver knows every card of these rules."""
    return not rules.party and set(rules.cards) <= set(packed.CARDS)


def _distinct(options: Candidates, effects: list[Any]) -> tuple[Indices, Indices]:
    """The most natural move with each different effect, and for every move the number of its effect."""
    first: dict[Any, int] = {}
    for move in np.argsort(-options.worth, kind="stable"):
        first.setdefault(effects[move], int(move))
    numbers = {effect: number for number, effect in enumerate(first)}
    return np.array(list(first.values())), np.array([numbers[effect] for effect in effects])


def _base(position: Position, theirs: Candidates, budget: Budget) -> tuple[Cells, list[Any], list[Any]]:
    view, cards = position.view, position.cards
    (mine, own_tally), (others, their_tally) = _pack(view, view.seat), _pack(view, 1 - view.seat)
    rows, columns = _after(mine, position.own.paths), _after(others, theirs.paths)
    table = np.zeros(outcomes.SHAPE)
    opinions = outcomes.tabulate(position.net, position.pair, view.seat, position.work, table)
    budget.spend(position.opinion_work * opinions)
    moves = np.empty((cards, 2), base.MOVES)
    space = (np.empty(cards, NODE), np.empty(cards, base.PLACE), moves, *_shared_space(position, budget))

    def cells(i: Indices, j: Indices) -> Floats:
        tallies = own_tally - their_tally + rows[i, 1] - columns[j, 1]
        arguments = (rows[i, 0], columns[j, 0], tallies, cards - 1, table)
        return _run(base.solve_cells, arguments, space, len(i), position, budget, _BASE_STEP)

    return cells, list(map(tuple, rows.tolist())), list(map(tuple, columns.tolist()))


def _general(position: Position, theirs: Candidates, budget: Budget) -> tuple[Cells, list[Any], list[Any]]:
    depth, own = party.MAX_DEPTH, position.own.paths
    stacks = (np.empty(depth, NODE), np.empty(depth, party.PLACE), np.empty(depth + 1, STATE))
    space = (*stacks, *_shared_space(position, budget))

    def cells(i: Indices, j: Indices) -> Floats:
        arguments = (
            position.net,
            position.pair[0],
            position.view.seat,
            own[i],
            theirs.paths[j],
            position.work,
        )
        return _run(party.solve_cells, arguments, space, len(i), position, budget, party.STEP_WORK)

    return cells, own.tolist(), theirs.paths.tolist()


def _shared_space(position: Position, budget: Budget) -> tuple[Any, Any]:
    return np.empty(1, TABLEAU), new_memory(int(min(budget.left, 256 * likely_work(position)) / 2))


def _run(
    kernel: Callable[..., int],
    arguments: Any,
    space: Any,
    count: int,
    position: Position,
    budget: Budget,
    cost: float,
) -> Floats:
    out, tolerance = np.full(count, np.nan), _EXACT if position.last_round else _ROUGH
    while np.isnan(out).any():
        if not budget.left:
            raise OutOfWork
        steps = int(min(budget.left, _SLICE if budget.timed else 1e15) / cost)
        budget.spend(_CALL + cost * (steps - kernel(*arguments, (tolerance, steps), space, out)))
    return out


def _pack(view: View, seat: int) -> tuple[int, int]:
    """A seat's side and its own share of the tally."""
    side = sum(1 << 4 * packed.CARDS.index(card) for card in view.known_hands[seat] or ())
    tally = view.scores[seat] * packed.POINT + len(view.desserts[seat]) * packed.DESSERT
    for card in view.tables[seat]:
        side, gain = packed.lay(side, packed.CARDS.index(card))
        tally += gain
    return side, tally


def _after(side: int, paths: Paths) -> Words:
    """For each move, the side that it leaves and what it adds to the tally."""
    moves = ([*actions_of(path), 0] for path in paths.tolist())
    return np.array([packed.play(side, _PACKED[move[0]], _PACKED[move[1]]) for move in moves], np.int64)
