import numpy as np
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.test.state_test import state_test
from support.games import ALL_RULES, label

from sushigo import InputError, Rules
from sushigo.envs import env, parallel_env


@pytest.mark.filterwarnings("error")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably")
@pytest.mark.parametrize("rules", ALL_RULES, ids=label)
def test_pettingzoo_finds_no_fault(rules):
    parallel_api_test(parallel_env(rules))
    parallel_seed_test(lambda: parallel_env(rules), num_cycles=3)
    api_test(env(rules), num_cycles=200 if rules.players < 4 else 5)


@pytest.mark.parametrize("options", [{}, {"players": 8, "menu": "big-banquet"}, {"variants": ["dummy"]}])
def test_a_seed_fixes_a_whole_game(options):
    seed_test(lambda: env(**options))
    parallel_seed_test(lambda: parallel_env(**options))


def test_the_state_is_in_its_space():
    state_test(env(players=3), parallel_env(players=3))


@pytest.mark.parametrize("rules", [Rules("base", 3), Rules("party", 4, menu="dinner-for-two")], ids=label)
def test_a_later_seat_never_sees_an_earlier_pick(rules):
    games, last = [env(rules), env(rules)], f"player_{rules.players - 1}"
    for game, choose in zip(games, (min, max), strict=True):
        game.reset(seed=3)
        while game.agent_selection != last:
            game.step(choose(np.flatnonzero(game.last()[0]["action_mask"])))
    first, second = (game.last() for game in games)
    assert first[1:] == second[1:]
    assert all((first[0][key] == second[0][key]).all() for key in first[0])


def test_a_game_ends_with_rewards_and_scores_and_observations_are_copies():
    game, kept = parallel_env(reward="margin", render_mode="ansi"), []
    seen, _ = game.reset(seed=1)
    assert "cards_left=10" in game.render()
    while game.agents:
        kept.append(seen["player_0"]["observation"])
        seen, rewards, over, cut, infos = game.step({a: seen[a]["action_mask"].argmax() for a in game.agents})
    own, other = infos["player_0"]["scores"]
    assert rewards == {"player_0": own - other, "player_1": other - own}
    assert all(over.values()) and not any(cut.values())
    assert (kept[0] != kept[1]).any()
    with pytest.raises(RuntimeError, match="reset"):
        game.step({})


def test_illegal_actions_are_flagged_or_refused_at_once():
    lenient, strict = parallel_env(), env(on_illegal="raise")
    seen, _ = lenient.reset(seed=1)
    legal = seen["player_1"]["action_mask"].argmax()
    for actions, message in (({"player_1": legal}, "player_0's action"), ({"player_9": 1}, "player_9")):
        with pytest.raises(InputError, match=message):
            lenient.step(actions)
    infos = lenient.step({"player_0": 0, "player_1": legal})[4]
    assert [info["illegal"] for info in infos.values()] == [True, False]
    strict.reset(seed=1)
    with pytest.raises(InputError, match=r"player_0: action 0 \(pass\) is not legal now; choose from"):
        strict.step(0)
    assert strict.agent_selection == "player_0"
