"""The search for any position: this turn's moves race on paired samples, and Hedge mixes the best.

Early in a round, a sample is a deal that fits the view, played out by the net. Once all hands are known to
all and small, it is a walk of the tree, in which every seat learns at every turn. Either way the other seats
never answer a move that they could not have seen.
"""

import numpy as np

from sushigo.net.forward import evaluate
from sushigo.search.budget import Budget
from sushigo.search.calibration import calibrated_odds, odds
from sushigo.search.estimates import Estimates
from sushigo.search.paths import Paths
from sushigo.search.position import Findings, Floats, Position
from sushigo.search.rollouts import RolloutPolicy, play_out
from sushigo.search.tree.forest import Forest, suits_tree

SEARCH_POLICY = RolloutPolicy(own_temperature=0.1, others_temperature=0.45, trace=0.7)
EVEN_POLICY = RolloutPolicy(own_temperature=0.15, others_temperature=0.15, trace=0.7)

_OWN_POINTS = 0.1
_OWN_MOVES = 14
_LEVELLING_WORK = 0.15
_SURVEY_WORK, _RUN_OFF_WORK = 0.4, 0.2  # on top of the budget, where a second look is needed
_ROUGH = 0.02  # a standard error too large for a chance that is shown
_MOST_BATCHES, _LEAST_BATCH, _LARGEST_BATCH, _MOST_DEALS = 8, 2500, 20_000, 1500
_BATCH_WORK = 150


def search(position: Position, budget: Budget) -> Findings:
    """Estimate every move. It always samples a little, however small the budget."""
    hedge = _Hedge(position, budget.left)
    mix = hedge.learn(budget)
    return Findings(False, float(mix @ hedge.own.values), hedge.own.values, hedge.own.errors, mix)


def calibrated_search(position: Position, budget: Budget, played: int | None = None) -> Findings:
    """As `search`, with winning chances fit to be shown, above all for the move numbered `played`.

    Loose opponents rank the moves well but flatter them all. So the best is played out again among equals,
    and every move's odds are scaled by what that finds. A last round's tree needs no such correction.
    """
    hedge = _Hedge(position, work := budget.left)
    levelled = not (hedge.forest and position.last_round)
    mix = hedge.learn(budget.share(1 - _LEVELLING_WORK * levelled))
    hedge.look_again(work, played)
    own, best = hedge.own, int(mix.argmax())
    chance = _among_equals(position, best, budget.left) if levelled else own.values[best]
    scaled = own.values * calibrated_odds(position, chance) / odds(own.values[best])
    values = scaled / (scaled + 1 - own.values)
    return Findings(False, float(mix @ values), values, own.errors, mix)


def _among_equals(at: Position, move: int, work: float) -> float:
    deals = int(min(max(work / at.round_work, 16), _MOST_DEALS))
    paths, outcomes = at.own.paths[[move]], np.empty((deals, 1))
    play_out(at.net, at.pair, at.view.seat, paths, at.seed % (1 << 52), EVEN_POLICY, at.work, outcomes)
    return float(outcomes.mean())


class _Hedge:
    def __init__(self, position: Position, work: float) -> None:
        self.position, view = position, position.view
        evaluate(position.net, position.pair[0], view.seat, position.work)
        chance, sharpness = float(position.work["win"][view.seat]), float(position.work["sharpness"])
        self.own = Estimates(position.own, chance, sharpness, _OWN_MOVES)
        self.forest = Forest(position, work) if suits_tree(position) else None
        self._random = np.random.default_rng(position.seed)
        self._rollout_work = position.round_work

    def learn(self, budget: Budget) -> Floats:
        """Spend the budget, and return how often to play each move."""
        batches = int(max(min(budget.left / _LEAST_BATCH, _MOST_BATCHES), budget.left / _LARGEST_BATCH, 2))
        for batch in range(batches):
            if (work := budget.left / (batches - batch)) or not batch:
                budget.spend(self.sample(work))
        return _without_dust(self.own.strategy(_OWN_POINTS))

    def look_again(self, work: float, played: int | None) -> None:
        """Choosing a move needs no good estimate of the bad ones, but grading them does.

        So the moves that were dropped early or never tried are sampled, and then the leaders and `played`.
        """
        own, finalists = self.own, set(self.own.live)
        if len(rough := np.flatnonzero(own.errors > _ROUGH)):
            own.reopen(rough)
            self.sample(work * _SURVEY_WORK)
        wanted = [int(own.values.argmax()), *([] if played is None else [played])]
        if not finalists.issuperset(wanted):
            own.reopen(wanted)
            self.sample(work * _RUN_OFF_WORK)

    def sample(self, work: float) -> float:
        """Try the live moves for about so much work, and return how much."""
        paths, seed = self.own.options.paths[self.own.live], int(self._random.integers(1 << 52))
        if self.forest:
            outcomes, done = self.forest.walk(paths, seed, work - _BATCH_WORK, _MOST_DEALS)
        else:
            outcomes, done = self._roll_out(paths, seed, work - _BATCH_WORK)
        self.own.add(outcomes)
        return done + _BATCH_WORK

    def _roll_out(self, paths: Paths, seed: int, work: float) -> tuple[Floats, float]:
        at, deals = self.position, int(min(max(work / (self._rollout_work * len(paths)), 2), _MOST_DEALS))
        outcomes = np.empty((deals, len(paths)))
        decisions = play_out(at.net, at.pair, at.view.seat, paths, seed, SEARCH_POLICY, at.work, outcomes)
        done = at.opinion_work * (decisions + outcomes.size)
        self._rollout_work = done / outcomes.size
        return outcomes, done


def _without_dust(weights: Floats) -> Floats:
    kept = np.where(weights > 0.05 * weights.max(), weights, 0.0)
    return kept / float(kept.sum())
