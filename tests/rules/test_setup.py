from random import Random

import pytest
from support.games import ALL_RULES, random_game

from sushigo import Game, InputError, Rules
from sushigo.rules import Practice
from sushigo.rules.menus import MENUS, all_menus, menu_problems, player_range, surprise_menu


def test_hand_sizes():
    assert [len(Game(Rules("base", n)).view(0).hand) for n in range(2, 6)] == [10, 9, 8, 7]
    assert [len(Game(Rules("party", n)).view(0).hand) for n in range(2, 9)] == [10, 10, 9, 9, 8, 8, 7]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "expected an object"),
        ({}, "'players' is missing"),
        ({"players": 6}, "2 to 5, not 6"),
        ({"players": True}, "not True"),
        ({"players": "3"}, "not '3'"),
        ({"edition": "partty", "players": 2}, "did you mean 'party'"),
        ({"edition": [], "players": 2}, "unknown edition"),
        ({"players": 3, "variants": ["dummy"]}, "for two players"),
        ({"players": 2, "variants": "dummy"}, "expected a list"),
        ({"players": 2, "variant": "dummy"}, "write 'variants'"),
        ({"players": 2, "menu": "master"}, "only Party"),
        ({"edition": "party", "players": 2, "variants": ["alternate"]}, "base game only"),
        ({"edition": "party", "players": 2, "menu": "master"}, "Spoon needs at least 3"),
        ({"edition": "party", "players": 2, "menu": "points-platter"}, "Edamame needs at least 3"),
        ({"edition": "party", "players": 7, "menu": "sampler"}, "Menu is for at most 6"),
        ({"edition": "party", "players": 8, "menu": "points-platter"}, "Special order is for at most 6"),
        ({"edition": "party", "players": 3, "menu": ["maki", "temaki"]}, "1 roll card, and this one has 2"),
        ({"edition": "party", "players": 3, "menu": ["maki", "maki"]}, "listed twice"),
        ({"edition": "party", "players": 3, "menu": ["turned"]}, "unknown card type"),
        ({"players": 5, "practice": {"kinds": ["nigiri"], "hand": 5}}, "too few"),
        ({"players": 2, "head_start": [5]}, "2 numbers"),
    ],
)
def test_bad_rules_say_why(data, message):
    with pytest.raises(InputError, match=message):
        Rules.from_json(data)


def test_rules_survive_json():
    practice = Rules(practice=Practice(("tempura", "nigiri")), head_start=[3, 0])
    for rules in [*ALL_RULES, practice, Rules("party", 4, menu=surprise_menu(4, Random(1)))]:
        assert Rules.from_json(rules.to_json()) == rules


def test_menus():
    menus = list(all_menus())
    printed = {kind for menu in MENUS.values() for kind in menu.kinds}
    assert sum(map(printed.issuperset, menus)) == 3 * 56 * 28 * 3
    assert {menu.kinds for menu in MENUS.values()} <= set(menus)
    assert all(not menu_problems(menu, player_range(menu)[0]) for menu in menus[::50])
    assert all(not menu_problems(surprise_menu(n, Random(s)), n) for n in range(2, 9) for s in range(30))


def test_a_practice_game_is_short_and_counts_the_head_start():
    game = random_game(Rules(practice=Practice(("nigiri",), hand=4), head_start=[30, 0]), 1)
    result = game.result()
    assert game.step == 4
    assert result.totals == [30 + result.rounds[0][0], result.rounds[0][1]]
    assert result.winners == [0]
    assert Game.replay(game.record()).result() == result
