"""What each legal move is worth, from one seat's view alone. `expert` and the coach both ask here."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from sushigo.net.weights import net_for
from sushigo.rules import Game, InputError, Move, Rules, View
from sushigo.rules.errors import quote
from sushigo.search.budget import Budget, OutOfWork
from sushigo.search.calibration import sharpened
from sushigo.search.hedge import calibrated_search, search
from sushigo.search.position import Findings, Position
from sushigo.search.solver.root import equilibrium
from sushigo.search.solver.solve import can_solve, likely_work, solve

DEFAULT_WORK = 150_000
ALWAYS_SOLVED = 6
"""`analyse` solves a two-player last round with this many cards in hand, or fewer, whatever `work` says."""
ENDGAME_WORK = 60_000_000
"""Even so, a limit, which is a minute or more."""

_SOLVER_SHARE = 0.7


@dataclass(frozen=True)
class MoveValue:
    move: Move
    win_chance: float
    error: float  # the standard error of `win_chance` relative to the other moves
    probability: float


@dataclass(frozen=True)
class Analysis:
    exact: bool
    win_chance: float
    moves: tuple[MoveValue, ...]  # best first

    def __str__(self) -> str:
        rows = [f"{one.win_chance:6.1%} {one.probability:6.0%}  {' '.join(one.move)}" for one in self.moves]
        return "\n".join([f"  wins   play  move ({'exact' if self.exact else 'estimated'})", *rows])


def analyse(
    view: View,
    seed: int = 0,
    work: int = DEFAULT_WORK,
    *,
    played: Move | None = None,
    endgame_work: int = ENDGAME_WORK,
    weights: str | os.PathLike[str] | None = None,
) -> Analysis:
    """Value every legal move, with about so much `work`. The same arguments give the same answer.

    `played` is searched well however bad it looks. An endgame that needs over `endgame_work` is estimated.
    """
    position, budget = position_of(view, seed, weights), Budget(work)
    if played is not None and played not in view.legal:
        raise InputError(f"played: {quote(list(played))} is not a legal move")
    sample = partial(calibrated_search, played=None if played is None else view.legal.index(played))
    if can_solve(position) and position.last_round and position.cards <= ALWAYS_SOLVED:
        with suppress(OutOfWork):
            return _reported(view, solve(position, Budget(max(work, endgame_work))))
        found = sample(position, budget)
    else:
        found = think(position, budget, sample)
    return _reported(view, sharpened(position, found))


def prepare(rules: Rules) -> None:
    """Compile or load all that a search under these rules needs. Otherwise its first use does."""
    _rehearse(rules.edition if rules.places == 2 else "base", solver=rules.places == 2)


@cache
def _rehearse(edition: str, solver: bool) -> None:
    game = Game(Rules(edition, 2, menu="sushi-go" if edition == "party" else None), seed=0)
    search(position_of(game.view(0), 0), Budget(1))
    while game.turn + 2 < game.rules.hand_size or game.view(0).phase != "pick":
        for seat in game.waiting:
            game.play(seat, game.options(seat)[0])
    position = position_of(game.view(0), 0)
    position.options(1)
    search(position, Budget(1))
    if solver:
        solve(position, Budget(DEFAULT_WORK))
        equilibrium(np.eye(2))  # which a position with a saddle point does without


def check_deciding(view: View) -> None:
    if not view.legal:
        raise InputError(f"seat {view.seat + 1} has nothing to decide now")


def position_of(view: View, seed: int, weights: str | os.PathLike[str] | None = None) -> Position:
    check_deciding(view)
    return Position(view, net_for(view.rules, weights), seed)


def think(
    position: Position, budget: Budget, sample: Callable[[Position, Budget], Findings] = search
) -> Findings:
    """Solve the round if the budget allows; otherwise sample with what is left of it."""
    share = budget.share(_SOLVER_SHARE)
    if can_solve(position) and likely_work(position) < share.left:
        with suppress(OutOfWork):
            return solve(position, share)
    return sample(position, budget)


def _reported(view: View, found: Findings) -> Analysis:
    values = found.values.round(9 if found.exact else 6).tolist()
    moves = list(map(MoveValue, view.legal, values, found.errors.tolist(), found.mix.tolist()))
    moves.sort(key=lambda move: (-move.win_chance, -move.probability))
    return Analysis(found.exact, round(found.win_chance, 9), tuple(moves))
