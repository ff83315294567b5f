"""The public names, used as someone who has only read about them would."""

import json
import subprocess
import sys

import numpy as np
import pytest

from sushigo import Game, InputError, Rules
from sushigo.cli.common import rules_from
from sushigo.rules import Practice
from sushigo.rules.menus import MENUS


def test_importing_sushigo_is_enough_to_reach_its_packages():
    code = "import sushigo, sys; assert 'sushigo.rules' not in sys.modules; sushigo.bots.make('easy')"
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert {{'Game', 'envs'}} < {{*dir(sushigo)}}"], check=True
    )


def test_numpy_integers_count_as_plain_ones():
    one, three = np.int64(1), np.int8(3)
    rules = Rules("base", three, practice=Practice(("maki",), three, one), head_start=[one, 0, 0])
    plain = Rules("base", 3, practice=Practice(("maki",), 3, 1), head_start=[1, 0, 0])
    assert json.dumps(Game(rules, one).view(one).to_json()) == json.dumps(Game(plain, 1).view(1).to_json())


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: Game("party"), "expected Rules"),
        (lambda: Game(0), "expected Rules"),
        (lambda: Game({"players": 2}), "Rules.from_json"),
        (lambda: Game(seed="7"), "seed must be a whole number"),
        (lambda: Game().view(1.0), "seat must be 0 to 1"),
        (lambda: Game().view(-1), "seat must be 0 to 1"),
        (lambda: Rules(practice={"kinds": ["nigiri"]}), "must be a sushigo.rules.Practice"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(slip, words):
    with pytest.raises(InputError, match=words):
        slip()


def test_a_view_can_be_read_as_its_json_is():
    view = Game(Rules("party", 3), 1).view(0)
    assert view["rules"]["edition"] == "party" and view["legal"][0] == list(view.legal[0])
    with pytest.raises(KeyError):
        view["seed"]


def test_names_of_several_words_on_the_command_line():
    for menu in MENUS:
        assert rules_from(None, 4, None, menu.replace("-", " ").title()).menu == menu
    menu = rules_from(None, 4, None, "maki, eel tofu,miso, Special Order,tea,ice_cream").menu
    assert menu == ("maki", "eel", "tofu", "miso", "tea", "special-order", "ice-cream")
