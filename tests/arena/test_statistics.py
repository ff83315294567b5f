"""The intervals and tests keep their promises, on made-up games whose truth is known."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from sushigo.arena.intervals import anytime_interval, fixed_interval, rules_out
from sushigo.arena.ratings import fit, rate


def deal(random, chance, seats, alike):
    """With the chance `alike`, all of a deal's games end the same way."""
    if random.random() < alike:
        return float(seats * (random.random() < chance)), seats
    return float(sum(random.random() < chance for _ in range(seats))), seats


@pytest.mark.parametrize(("chance", "seats"), [(0.5, 2), (0.62, 2), (0.97, 2), (0.25, 4)])
@pytest.mark.parametrize("deals", [5, 60])
@pytest.mark.parametrize("alike", [0, 0.8])
def test_intervals_cover_the_truth(chance, seats, deals, alike):
    random = Random(1)
    runs = [Counter(deal(random, chance, seats, alike) for _ in range(deals)) for _ in range(600)]
    assert sum(low <= chance <= high for low, high in map(fixed_interval, runs)) >= 0.93 * len(runs)


def test_an_interval_is_as_wide_as_the_deals_make_it():
    def width(deals):
        low, high = fixed_interval(Counter(deals))
        return high - low

    assert width({(0, 2): 250, (1, 2): 500, (2, 2): 250}) == pytest.approx(
        2 * 1.96 * (0.25 / 2000) ** 0.5, rel=0.02
    )
    assert width({(0, 2): 500, (2, 2): 500}) == pytest.approx(2 * 1.96 * (0.25 / 1000) ** 0.5, rel=0.02)
    assert 0 < width({(1, 2): 1000}) < 0.005
    assert width({(1, 1): 1}) > 0.9


def decisions(chance, runs, longest):
    random = Random(2)
    for _ in range(runs):
        deals = Counter()
        for _ in range(longest):
            deals[deal(random, chance, 2, 0)] += 1
            if side := rules_out(deals, 0.5, 1) - rules_out(deals, 0.5, -1):
                yield side
                break


def test_looking_after_every_deal_seldom_finds_a_difference_that_is_not_there():
    assert len(list(decisions(0.5, 100, 150))) <= 5
    assert list(decisions(0.65, 20, 500)) == [1] * 20


def test_the_anytime_interval_is_wider():
    deals = Counter({(0, 2): 30, (1, 2): 100, (2, 2): 70})
    (low, high), (fixed_low, fixed_high) = anytime_interval(deals), fixed_interval(deals)
    assert 0.5 < low < fixed_low < 0.6 < fixed_high < high < 0.7


def test_ratings_are_on_elos_scale():
    assert fit(np.array([[0, 10, 100], [1, 0, 10], [1, 1, 0]], float)) == pytest.approx([1900, 1500, 1100])


def test_rating_intervals_match_the_noise_and_survive_a_clean_sweep():
    wins = np.random.default_rng(1).binomial(2, 0.5, 400)
    _, intervals = rate(np.array([[[0, won], [2 - won, 0]] for won in wins], float))
    expected = 2 * 1.96 * (400 / np.log(10)) * (1 / (800 * 0.25)) ** 0.5 / 2
    assert intervals[0, 1] - intervals[0, 0] == pytest.approx(expected, rel=0.2)
    ratings, intervals = rate(np.array([[[0, 2], [0, 0]]] * 10, float))
    assert 1500 < intervals[0, 0] < ratings[0] < intervals[0, 1] < 3000
