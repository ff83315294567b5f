"""Libraries copy environments and send them to other processes."""

import copy
import pickle

import gymnasium
import pytest
from gymnasium.utils.env_checker import data_equivalence

from sushigo.envs import BatchEnv, parallel_env

ID = "sushigo.envs:SushiGo-v0"
FORMS = {
    "batch": (lambda: BatchEnv(2, bots={1: "hard"}, on_illegal="random"), [[11], [11]]),
    "parallel": (parallel_env, {"player_0": 11, "player_1": 11}),
    "gymnasium": (lambda: gymnasium.make(ID, opponents="easy").unwrapped, 11),
    "vector": (lambda: gymnasium.make_vec(ID, 2), [11, 11]),
}


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("form", FORMS)
def test_a_copy_plays_on_as_the_original_does(form, duplicate):
    make, actions = FORMS[form]
    env = make()
    env.reset(seed=1)
    for _ in range(8):
        twin = duplicate(env)
        assert data_equivalence(twin.step(actions), env.step(actions))
