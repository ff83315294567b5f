import pytest
from support.games import random_game

from sushigo import Game, Rules
from sushigo.tables import games, seating
from sushigo.tables.bodies import NewTable
from sushigo.tables.setup import Caller, Setup

MENUS = [
    ["nigiri", "maki", "tempura", "sashimi", "dumpling", "spoon", "menu", "pudding"],
    ["nigiri", "temaki", "tofu", "eel", "miso", "chopsticks", "takeout", "fruit"],
]


@pytest.mark.parametrize("menu", MENUS, ids=["spoon and menu", "chopsticks and takeout"])
def test_a_table_starts_at_any_step_of_a_record_and_plays_to_the_end(menu):
    record, phases = random_game(Rules("party", 3, menu=menu[1:]), 2).record(), set()
    for then, moves in Game.steps(record):
        seat = min(moves, default=0)
        if not moves or (key := (then.round, then.view(seat).phase)) in phases:
            continue
        phases.add(key)
        asked = NewTable(record=record, step=then.step, seat=seat, bots=["easy", "easy"])
        setup = Setup.model_validate_json(seating.new_setup(asked, Caller("a")).model_dump_json())
        game = games.replay(setup, [])
        assert game.view(seat) == then.view(seat)
        assert len(setup.opening["rounds"][-1]["turns"]) == then.turn + 1
        while not game.over:
            game.play(game.waiting[0], game.options(game.waiting[0])[-1])
        assert Game.replay(game.record()).result() == game.result()
        assert games.replay(seating.rematch_of(setup), []).step == 0
    assert {phase for _round, phase in phases} >= {"pick", *menu[5:7]}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"record": random_game(Rules(), 1).record(), "step": 30}, "30 is not one of the record's 30 steps"),
        ({"record": random_game(Rules(), 1).record(), "step": -1}, "-1 is not one"),
        ({"rules": {"edition": "base", "players": 2}, "step": 3}, "there is no record"),
    ],
)
def test_a_step_that_is_not_there_is_refused(client, body, message):
    answer = client.post("/api/tables", json={**body, "bots": ["easy"]})
    assert answer.status_code == 422
    assert message in answer.json()["error"]
