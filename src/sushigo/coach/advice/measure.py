"""Running the trials and summing them up."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from sushigo.coach.advice.kernels import play_games, value_cards
from sushigo.coach.advice.results import Estimate, Outcome, Results
from sushigo.coach.advice.treatments import Treatment
from sushigo.coach.advice.trials import TRIALS, Trial
from sushigo.net.forward import new_work
from sushigo.net.weights import net_for
from sushigo.rules import Rules
from sushigo.sim import catalogue as cat
from sushigo.sim.engine import new_states

Samples = NDArray[np.float64]

MOST_GAMES = 2**24
"""Each seed has this many game numbers to itself."""
_SEEDS = 2**20
_GAMES_A_CALL, _POSITIONS_A_CALL = 500, 30  # a fraction of a second, so that Ctrl-C is heard
_Z = NormalDist().inv_cdf(0.975)


def measure(
    players: Iterable[int],
    names: Sequence[str],
    games: int,
    positions: int,
    seed: int,
    report: Callable[[str], object] = lambda line: None,
) -> Results:
    """Try the named advice on `games` paired deals, and each card in `positions` positions a turn."""
    results = Results(games, positions, seed, {name: {} for name in names}, {})
    for count in players:
        rules = Rules("base", count)
        outcomes = try_advice(rules, [TRIALS[name] for name in names], games, seed)
        for name, outcome in zip(names, outcomes, strict=True):
            results.advice[name][count] = outcome
        if positions:
            results.cards[count] = card_values(rules, positions, seed)
        report(f"Measured {count} players.")
    return results


def try_advice(rules: Rules, trials: Iterable[Trial], games: int, seed: int) -> list[Outcome]:
    """Compare the two treatments of each trial on the same deals."""

    @cache
    def wins(treatment: Treatment) -> Samples:
        return wins_of(rules, treatment, games, seed)

    return [
        Outcome(
            round(float(wins(trial.following).mean()), 4),
            round(float(wins(trial.otherwise).mean()), 4),
            estimate(wins(trial.following) - wins(trial.otherwise), 4),
            estimate(wins(trial.following) - wins(Treatment.FREE), 4),
            games,
        )
        for trial in trials
    ]


def wins_of(rules: Rules, treatment: Treatment, games: int, seed: int) -> Samples:
    """The tested seat's share of the win in each game."""
    net, pair, work, wins = net_for(rules), new_states(rules, 2, 0), new_work(), np.empty(games)
    for at in range(0, games, _GAMES_A_CALL):
        play_games(net, pair, int(treatment), _first_game(seed) + at, work, wins[at : at + _GAMES_A_CALL])
    return wins


def card_values(rules: Rules, positions: int, seed: int) -> dict[str, list[Estimate]]:
    """For each card and turn, the points by which playing it beats playing a blank."""
    net, pair, work = net_for(rules), new_states(rules, 2, 0), new_work()
    leads = np.empty((positions, rules.hand_size - 1, cat.BASE_CARDS))
    for at in range(0, positions, _POSITIONS_A_CALL):
        value_cards(net, pair, _first_game(seed) + at, work, leads[at : at + _POSITIONS_A_CALL])
    gains = leads - leads[:, :, :1]
    return {card: [estimate(turn, 2) for turn in gains[:, :, cat.INDEX[card]].T] for card in rules.cards}


def estimate(samples: Samples, digits: int) -> Estimate:
    """The mean of independent samples, with its 95% interval."""
    margin = _Z * samples.std(ddof=1) / len(samples) ** 0.5
    return Estimate(round(float(samples.mean()), digits), round(float(margin), digits))


def _first_game(seed: int) -> int:
    return seed % _SEEDS * MOST_GAMES
