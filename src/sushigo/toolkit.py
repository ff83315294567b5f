"""The engine for a bot's author: a view in, an opinion out. These names are public as `sushigo.NAME`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sushigo.bots.limits import Limits
from sushigo.coach import hints
from sushigo.coach.review import REVIEW_WORK, decisions, judge, summary
from sushigo.net import forward
from sushigo.net.weights import net_for
from sushigo.rules import Game, InputError, Move, View
from sushigo.rules.errors import quote, unknown, whole_number
from sushigo.rules.view import checked_view
from sushigo.scorekeeper.positions import read_position as read_position
from sushigo.search import analysis
from sushigo.search.analysis import DEFAULT_WORK, Analysis
from sushigo.search.paths import path_of
from sushigo.search.playouts import play_by_chance, play_by_net
from sushigo.search.position import Position
from sushigo.sim.jit import announce_compilation
from sushigo.sim.moves import to_actions
from sushigo.sim.views import from_view

Weights = str | os.PathLike[str] | None

_POLICIES = ("random", "net")
_MOST_GAMES = 10**6


@dataclass(frozen=True)
class Evaluation:
    """The net's opinion of a view."""

    win_chance: float
    win_chances: tuple[float, ...]  # by seat
    scores: tuple[float, ...]  # the final ones that it expects, by seat
    moves: dict[Move, float]  # best first: each move's worth in points, where the best has 0


@dataclass(frozen=True, eq=False, repr=False)
class Rollouts:
    """How the games after one move ended."""

    wins: NDArray[np.float64]  # by game: the seat's share of the win
    leads: NDArray[np.int64]  # by game: its score less the best other player's
    scores: NDArray[np.int64]  # by game and seat

    def __repr__(self) -> str:
        return f"<Rollouts games={len(self.wins)} wins={self.wins.mean():.1%} lead={self.leads.mean():+.1f}>"


@announce_compilation()
def evaluate(view: View, *, weights: Weights = None) -> Evaluation:
    """Ask the net alone, with no search. The seat need not have anything to decide."""
    position = Position(_seated(view), net_for(view.rules, weights), 0)
    forward.evaluate(position.net, position.pair[0], view.seat, position.work)
    chances, scores = (tuple(position.work[key][: view.rules.players].tolist()) for key in ("win", "points"))
    worth = position.own.worth
    moves = {view.legal[at]: float(worth[at] - worth.max()) for at in np.argsort(-worth, kind="stable")}
    return Evaluation(chances[view.seat], chances, scores, moves)


@announce_compilation()
def rollouts(
    view: View,
    games: int = 100,
    *,
    moves: Iterable[str | Sequence[str]] | None = None,
    policy: Literal["random", "net"] = "random",
    seed: int = 0,
    weights: Weights = None,
) -> dict[Move, Rollouts]:
    """Play each of `moves`, or each legal move, to the end of so many games that fit the view."""
    analysis.check_deciding(_seated(view))
    if not 1 <= (whole_number(games) or 0) <= _MOST_GAMES:
        raise InputError(f"games must be a whole number from 1 to {_MOST_GAMES:,}, not {quote(games)}")
    if policy not in _POLICIES:
        raise InputError(unknown("policy", policy, _POLICIES))
    if weights is not None and policy != "net":
        raise InputError('weights: only policy="net" uses a net')
    tried, seed = view.legal if moves is None else [_legal(view, move) for move in moves], _seed(seed)
    paths = np.array([path_of(to_actions(view, move)) for move in tried], np.int64)
    pair, out = np.repeat(from_view(view, seed), 2), np.empty((len(paths), games, view.rules.players, 2))
    if policy == "net":
        play_by_net(pair, view.seat, paths, seed, out, net_for(view.rules, weights), forward.new_work())
    else:
        play_by_chance(pair, view.seat, paths, seed, out)
    wins, scores = out[:, :, view.seat, 0], out[..., 1].astype(np.int64)
    leads = scores[..., view.seat] - np.delete(scores, view.seat, axis=2).max(axis=2)
    return dict(zip(tried, map(Rollouts, wins, leads, scores), strict=True))


@announce_compilation()
def analyse(view: View, seed: int = 0, work: int = DEFAULT_WORK, *, weights: Weights = None) -> Analysis:
    """Value every legal move by search, or exactly where the endgame can be solved."""
    return analysis.analyse(_seated(view), _seed(seed), _work(work), weights=weights)


@announce_compilation()
def hint(view: View, seed: int = 0, work: int = DEFAULT_WORK) -> hints.Hint:
    """The analysis as the coach gives it, with a grade and a reason for each move."""
    return hints.hint(_seated(view), _seed(seed), _work(work))


@announce_compilation()
def review(
    game: Game | Mapping[str, Any], seat: int, seed: int = 0, work: int = REVIEW_WORK
) -> dict[str, Any]:
    """Grade one seat's picks in a finished game or its record, with the fields of `sushigo review --json`."""
    record = game.record() if isinstance(game, Game) else game
    finished, made = decisions(record, seat)
    return summary(finished, seat, made, [judge(one, _seed(seed), _work(work)) for one in made], record)


def _seated(view: View) -> View:
    if checked_view(view).seat < 0:
        raise InputError("view: it must be a seat's, not a spectator's")
    return view


def _legal(view: View, move: str | Sequence[str]) -> Move:
    words = tuple(move) if isinstance(move, list | tuple) else (move,)
    if words not in view.legal:
        raise InputError(f"moves: {quote(move)} is not a legal move")
    return view.legal[view.legal.index(words)]


def _seed(seed: int) -> int:
    if (number := whole_number(seed)) is None:
        raise InputError(f"seed must be a whole number, not {quote(seed)}")
    return number % 2**63


def _work(work: int) -> int:
    return Limits(whole_number(work) or work).work or DEFAULT_WORK
