import subprocess
import sys

import numpy as np
import pytest
from support.games import ALL_RULES, label

from sushigo import InputError, Rules
from sushigo.envs import ACTION_NAMES, BatchEnv, describe, observation_fields
from sushigo.envs.encoding import bounds


def any_legal(masks, random):
    return (masks * random.uniform(1, 2, masks.shape)).argmax(-1)


def trace(env, seed, steps=150):
    random, (observations, masks) = np.random.default_rng(0), env.reset(seed)
    for _ in range(steps):
        observations, masks, rewards, done = env.step(any_legal(masks, random))
        yield observations, masks, rewards, done


@pytest.mark.parametrize("rules", ALL_RULES, ids=label)
def test_games_finish_within_bounds_and_share_one_win(rules):
    env, (low, high), finished = BatchEnv(16, rules), bounds(rules), 0
    for observations, masks, rewards, done in trace(env, 1, 200):
        assert ((low <= observations) & (observations <= high)).all()
        assert masks.any(axis=2).all()
        assert (masks[~env.deciding][:, 1:] == 0).all()
        assert (env.deciding.any(axis=1) == ~done).all()
        assert np.allclose(rewards.sum(axis=1), done)
        assert (env.scores == env.scores.max(axis=1, keepdims=True))[rewards > 0].all()
        finished += done.sum()
    assert finished >= 16


@pytest.mark.parametrize("rules", [Rules("base", 4), Rules("base", 2, ["dummy"])], ids=label)
def test_the_margin_is_the_lead_over_the_best_other_player(rules):
    env, checked = BatchEnv(8, rules, reward="margin"), 0
    for _, _, rewards, done in trace(env, 2):
        assert not rewards[~done].any()
        for margins, scores in zip(rewards[done], env.scores[done].tolist(), strict=True):
            assert margins.tolist() == [
                own - max(scores[:i] + scores[i + 1 :]) for i, own in enumerate(scores)
            ]
            checked += 1
    assert checked


def test_a_seed_fixes_each_game_whatever_the_size_of_the_batch():
    def first_game(size, seed):
        env = BatchEnv(size, players=3, menu="master")
        _, masks = env.reset(seed)
        return np.array([env.step(masks.argmax(-1))[0][0].copy() for _ in range(100)])

    assert (first_game(1, 5) == first_game(9, 5)).all()
    assert (first_game(1, 5) != first_game(1, 6)).any()


def test_a_finished_game_is_dealt_again_with_new_cards():
    env, hand = BatchEnv(1, seed=1), observation_fields(Rules())["seat0.hand"]
    observations, masks = env.reset()
    first = observations[0, 0, hand].copy()
    while not env.step(masks.argmax(-1))[3][0]:
        pass
    _, _, rewards, done = env.step([[99, -1]])
    assert not done[0] and not rewards.any() and not env.scores.any()
    assert observations[0, 0, hand].sum() == 10
    assert (observations[0, 0, hand] != first).any()


def test_the_mask_offers_the_cards_in_the_hand():
    rules = Rules("party", 5)
    observations, masks = BatchEnv(4, rules, seed=1).reset()
    hand = observations[..., observation_fields(rules)["seat0.hand"]]
    assert (masks[..., 1 : 1 + hand.shape[-1]] == (hand > 0)).all()
    words = describe(rules, observations[0, 0]).splitlines()[1]
    assert all(ACTION_NAMES[action] in words for action in np.flatnonzero(masks[0, 0]))


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        (lambda legal: legal[:1], "shape"),
        (lambda legal: legal * 1.0, "integers"),
        (lambda legal: legal * [[1, 1], [1, 0]], r"actions\[1, 1\]: action 0 \(pass\) is not legal now"),
        (lambda legal: legal + 64, r"actions\[0, 0\]"),
        (lambda legal: -legal, r"actions\[0, 0\]"),
    ],
)
def test_a_refused_step_moves_no_game(actions, message):
    env, twin = BatchEnv(2, seed=1), BatchEnv(2, seed=1)
    legal = env.reset()[1].argmax(-1)
    twin.reset()[1][:] = 1  # nor does writing on the masks make anything legal
    for either in (env, twin):
        with pytest.raises(InputError, match=message):
            either.step(actions(legal))
    fresh = BatchEnv(2, seed=1)
    fresh.reset()
    assert (env.step(legal)[0] == fresh.step(legal)[0]).all()


def test_an_illegal_action_can_be_replaced_and_flagged():
    env = BatchEnv(2, seed=1, on_illegal="random")
    legal = env.reset()[1].argmax(-1)
    observations, *_ = env.step(legal * [[1, 0], [1, 1]])
    assert env.illegal.tolist() == [[False, True], [False, False]]
    assert (observations[..., observation_fields(env.rules)["cards_left"]] == 9).all()
    with pytest.raises(InputError, match="action 13"):
        env.step(np.full((2, 2), 13))


@pytest.mark.parametrize("menu", [None, "master"])
def test_bots_fill_their_seats_and_hard_beats_random(menu):
    env = BatchEnv(40, players=3, menu=menu, bots={0: "hard", 2: "random"})
    totals = np.zeros(3)
    for _, masks, _, done in trace(env, 1, 70):
        assert masks.shape[:2] == (40, 1)
        assert (env.deciding[:, 0] == ~done).all()
        totals += env.scores[done].sum(axis=0)
    assert env.seats == (1,)
    assert totals[0] > 1.1 * totals[1:].max() > 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"num_envs": 0}, "num_envs"),
        ({"num_envs": 10**12}, "num_envs"),
        ({"player": 3}, "did you mean 'players'"),
        ({"players": 6}, "2 to 5"),
        ({"rules": Rules(), "players": 3}, "not both"),
        ({"rules": "party"}, "Rules object"),
        ({"reward": "wins"}, "did you mean 'win'"),
        ({"on_illegal": None}, "on_illegal"),
        ({"seed": -1}, "seed"),
        ({"bots": {1: "easy"}}, "choose from random, hard"),
        ({"bots": {2: "random"}}, "seat"),
        ({"bots": ["random"]}, "bots"),
        ({"bots": {0: "random", 1: "random"}}, "at least one seat"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        BatchEnv(**options)


def test_a_step_needs_a_reset():
    with pytest.raises(RuntimeError, match="reset"):
        BatchEnv(1).step([[1, 1]])


WITHOUT_EXTRAS = """
import sys
sys.modules.update(gymnasium=None, pettingzoo=None, pyspiel=None)
import sushigo.envs
print(sushigo.envs.BatchEnv(3).reset()[1].shape)
for attempt in (sushigo.envs.env, lambda: __import__("sushigo.envs.openspiel")):
    try:
        attempt()
    except ModuleNotFoundError as error:
        print(error)
"""


def test_it_needs_no_extra_and_the_others_name_theirs():
    out = subprocess.run([sys.executable, "-c", WITHOUT_EXTRAS], capture_output=True, text=True, check=True)
    assert out.stdout.splitlines() == [
        "(3, 2, 13)",
        "this environment needs gymnasium: pip install 'sushigo[envs]'",
        "this environment needs pyspiel: pip install 'sushigo[openspiel]'",
    ]
