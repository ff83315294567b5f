import json
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest
from support.games import positions, random_game

from sushigo import Game, IllegalMove, InputError, Rules
from sushigo.rules.record import cut_record

BASE = random_game(Rules("base", 3), 1).record()
PARTY = random_game(Rules("party", 4, menu="dinner-for-two"), 1).record()
FIRST_ACTION = ("rounds", 0, "actions", 0)


def changed(record, path, value):
    record = deepcopy(record)
    parent = reduce(getitem, path[:-1], record)
    if value is ...:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return record


def test_an_illegal_move_is_refused_with_its_place():
    with pytest.raises(IllegalMove, match=r"round 2, turn 4, seat 3: .* squid") as refused:
        Game.replay(changed(BASE, ("rounds", 1, "turns", 3, 2), ["squid"] * 6))
    assert (refused.value.round, refused.value.turn, refused.value.seat) == (1, 3, 2)


@pytest.mark.parametrize(
    ("record", "path", "value", "message"),
    [
        (BASE, ("format",), "sushigo/2", "expected 'sushigo/1'"),
        (BASE, ("rules",), ..., "rules: expected an object"),
        (BASE, ("rounds",), BASE["rounds"] * 2, "at most 3 'rounds', found 6"),
        (BASE, ("rounds", 1), [], "round 2: a round is an object"),
        (BASE, ("rounds", 0, "hands", 1), ["egg"], "round 1, seat 2: expected 9 cards in the hand, found 1"),
        (BASE, ("rounds", 0, "hands", 1, 0), "tofu", "round 1, seat 2: unknown card for this game 'tofu'"),
        (
            BASE,
            ("rounds", 2, "hands", 0),
            ["squid"] * 9,
            "round 3: more squid cards come out than the deck holds",
        ),
        (BASE, ("rounds", 0, "turns", 8), ..., "round 1: only 8 of 9 turns"),
        (BASE, ("rounds", 0, "turns", 2, 1), ..., "round 1, turn 3: expected 3 moves, found 2"),
        (BASE, ("rounds", 0, "turns", 2, 1), "egg", "round 1, turn 3, seat 2: a move is a list"),
        (BASE, ("rounds", 0, "actions"), [{"turn": 0, "seat": 0, "move": ["egg"]}], "no action is left"),
        (PARTY, ("rounds", 0, "actions"), ..., "lack this seat's menu decision"),
        (PARTY, (*FIRST_ACTION, "drew"), ..., "must list what it 'drew'"),
        (PARTY, (*FIRST_ACTION, "seat"), 9, "round 1, action 1: 'seat' cannot be 9"),
        (PARTY, ("rounds", 0, "hands", 0), ["fruit-wo", "fruit-wp", "fruit-op"] * 3, "round 1"),
    ],
)
def test_a_broken_record_names_the_place_and_the_cause(record, path, value, message):
    with pytest.raises(InputError, match=message):
        Game.replay(changed(record, path, value))


@pytest.mark.parametrize("rules", [Rules("base", 2, ["dummy"]), Rules("party", 4, menu="dinner-for-two")])
def test_a_record_stops_after_any_whole_turn_and_gives_the_same_views(rules):
    whole = random_game(rules, 3).record()
    for game in positions(rules, 3):
        record = json.loads(json.dumps(game.record()))
        assert record == cut_record(whole, game.round, game.turn)
        if game.view(0).phase == "pick":
            assert Game.replay(record).view(1) == game.view(1)


def test_a_record_may_leave_out_the_numbers_and_carry_more_fields():
    record = random_game(Rules("party", 3, menu="sushi-go"), 1).record()
    first = {"hands": record["rounds"][0]["hands"], "turns": record["rounds"][0]["turns"][:1], "note": "x"}
    assert "numbers" in record["rounds"][0]
    assert Game.replay({**record, "rounds": [first], "place": "home"}).turn == 1


def test_a_record_without_the_next_deal_scores_its_finished_rounds():
    result = Game.replay({**BASE, "rounds": BASE["rounds"][:1]}).result()
    assert (len(result.rounds), result.dessert, result.winners) == (1, None, [])
