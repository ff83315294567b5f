"""A position as a person writes it becomes a view, or is told why it cannot."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from support.games import BASE_RULES, label, positions

from sushigo import Game, InputError, Rules
from sushigo.rules.cards import face
from sushigo.rules.menus import MENUS, player_range
from sushigo.rules.position import Position
from sushigo.scorekeeper.positions import is_position, read_position

NEEDED = ("rules", "seat", "round", "hand", "tables")
OPTIONAL = ("scores", "desserts", "discards", "known_hands")
RULES = BASE_RULES + [
    Rules("party", player_range(menu.kinds)[-(at % 2)], menu=name)
    for at, (name, menu) in enumerate(MENUS.items())
]
DUEL = {
    "rules": {"edition": "base", "players": 2},
    "seat": 0,
    "round": 2,
    "hand": ["squid", "tempura", "pudding"],
    "tables": [["wasabi", *["sashimi"] * 3, *["dumpling"] * 3], ["tempura", *["maki2"] * 6]],
}


def party(menu, hand, tables, **more):
    rules = {"edition": "party", "players": len(tables), "menu": menu}
    return {"rules": rules, "round": 0, "hand": hand, "tables": tables, **more}


def read(data):
    notes = []
    return read_position(json.loads(json.dumps(data)), notes.append), notes


def check_game(rules, seed, every=5):
    for game in positions(rules, seed):
        view = game.view(game.waiting[game.step % len(game.waiting)])
        if game.step % every and view.phase == "pick":
            continue
        whole = view.to_json()
        assert read(whole) == (view, [])
        if view.phase != "pick":
            continue
        for keys in (NEEDED, NEEDED + OPTIONAL):
            short, _notes = read({key: whole[key] for key in keys})
            assert (short.turn, short.hand) == (view.turn, view.hand)
            assert {move[0] for move in short.legal} == {move[0] for move in view.legal}
            assert Game.from_view(short, 1).view(view.seat) == short
        assert (short.scores, short.desserts) == (view.scores, view.desserts)
        if not rules.party:
            assert (short.legal, short.known_hands, short.tables) == (
                view.legal,
                view.known_hands,
                view.tables,
            )
        linked, _notes = read(Position.of(view).to_json())
        assert (set(linked.legal), linked.uramaki) == (set(view.legal), view.uramaki)
        if "special-order" not in rules.kinds and "fruit" not in rules.kinds:
            assert Counter(map(face, linked.unseen)) == Counter(map(face, view.unseen + view.in_deck))


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_whatever_a_game_reaches_can_be_written_down(rules):
    check_game(rules, 1)


def test_cards_and_rules_are_written_as_on_a_score_sheet():
    loose = {
        "Rules": {"edition": "Sushi Go", "players": "2"},
        "seat": "0",
        "round": 2.0,
        "hand": "Squid Nigiri, tempura and flan",
        "tables": [["Wasabi", "3x sashimi", "gyoza x3"], {"tempura": 1, "Maki, 2 rolls": 6}],
        "knownHands": [None, None],
    }
    assert read(loose) == read(DUEL)


def test_what_is_assumed_or_left_out_is_said():
    _view, notes = read(DUEL | {"comment": "Tuesday", "scores": [30, 31], "events": []})
    assert notes == [
        "unknown field 'comment' is left out",
        "this is not a whole view, so these are worked out anew: events",
        "desserts: not given, so nobody has any from earlier rounds",
        "Some cards of earlier rounds are not listed, so they are taken to be an ordinary mix.",
    ]


def test_unlisted_discards_leave_a_deck_of_the_true_size_with_every_pudding_not_kept():
    view, _notes = read(DUEL | {"desserts": [["pudding"], ["2 pudding"]]})
    assert len(view.unseen) == 108 - 2 * 20 - 14 - 3
    assert view.unseen.count("pudding") == 10 - 3 - 1
    assert set(view.unseen) == set(view.rules.cards)


def test_a_hand_may_be_known_in_part():
    view, _notes = read(DUEL | {"known_hands": [None, "egg, ?, ?"]})
    assert (view.known_hands[1], view.holds[1]) == (None, (("egg",), 2, ()))


def test_an_edited_view_is_read_as_a_position():
    view = Game(Rules("base", 3), 1).view(0)
    edited = {**view.to_json(), "hand": ["tempura"] * 9, "known_hands": None}
    with pytest.raises(InputError, match="legal: these are not the picks"):
        read(edited)
    again, notes = read(edited | {"legal": None})
    assert again.legal == (("tempura",),) and "not a whole view" in notes[0]
    with pytest.raises(InputError, match="too many of 'squid'"):
        read(replace(view, hand=("squid",) * 9, known_hands=(None,) * 3).to_json())


def test_uramaki_that_placed_may_stay_on_the_table():
    hand, tables = "3 tofu, 3 miso, menu, uramaki3", ["uramaki5 uramaki5", "tofu tofu"]
    view, notes = read(DUEL | party("dinner-for-two", hand, tables))
    assert (view.tables[0], view.uramaki, view.spent) == ((), ((8,), ()), ("uramaki5", "uramaki5"))
    assert "have taken their places" in notes[0]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (
            {"hand": ["squid"] * 3, "discards": "3 squid"},
            "seat 1's hand: too many of 'squid': .* has 6, .* 5$",
        ),
        (
            {"known_hands": [None, "3 chopsticks"], "discards": "2 chopsticks"},
            "seat 2's hand: too many of 'chop",
        ),
        ({"hand": ["squid", "egg"]}, "seat 1's hand: it should have 3 cards, not 2, when every table has 7"),
        ({"hand": []}, "seat 1's hand: it has no cards"),
        ({"hand": "11 tempura", "tables": ["egg", ""]}, "no hand in this game has 11 cards"),
        ({"tables": ["7 sashimi", "6 maki2"]}, "seat 2's table: it should have 7 cards, not 6"),
        ({"tables": ["7 sashimi"]}, "tables: expected a list with an entry for each of 2 seats, not 1"),
        ({"tables": ["7 sashimi", "6 maki2, eel"]}, "seat 2's table: 'eel' is not in this game"),
        ({"tables": ["7 sashimi", "maki=9"]}, "seat 2's table: list each maki card"),
        (
            {"hand": ["squid", "tempra", "egg"]},
            "seat 1's hand: unknown card 'tempra'; did you mean 'tempura'",
        ),
        ({"hand": ["squid", "?", "egg"]}, "only another seat's hand"),
        ({"hand": ["squid", 3, "egg"]}, "expected a card's name, not 3"),
        ({"known_hands": [None, ["egg"]]}, "seat 2's hand: it should have 3 cards, not 1; write '\\?'"),
        ({"known_hands": ["3 egg", None]}, "'known_hands' and 'hand' give it different cards"),
        ({"desserts": [[], ["egg"]]}, "seat 2's desserts: 'egg' is not a dessert"),
        ({"discards": ["pudding"]}, "the discards: 'pudding' is kept"),
        ({"round": 1, "discards": "11 tempura, 10 salmon"}, "21 cards, more than the earlier rounds used"),
        ({"round": 0, "scores": [0, 12]}, "seat 2's score: this is the first round"),
        ({"scores": [-3, 12]}, "seat 1's score: it must be 0 to 999"),
        ({"scores": [1.5, 12]}, "seat 1's score: '1.5' is not a whole number"),
        ({"round": 3}, "round counts from 0 and must be 0 to 2, not 3"),
        ({"seat": True}, "seat counts from 0"),
        ({"turn": 8}, "turn: the hand and the tables make it 7"),
        ({"over": True}, "this game is over"),
        ({"phase": "menu"}, "only a whole view will do"),
        ({"deserts": [[], []]}, "unknown field 'deserts'; did you mean 'desserts'"),
        ({"hands": [None, None]}, "did you mean 'known_hands'"),
        ({"rules": {"players": 2, "varients": ["dummy"]}}, "rules: unknown field 'varients'"),
        ({"rules": {"players": 2, "variants": "dummy"}}, "both players and then the dummy"),
        ({"uramaki": [[8], []]}, "this game has no uramaki"),
        (party("master", "10 temaki", ["", "", "tea"]), "seat 3's table: 'tea' is not on this menu"),
        (party("sushi-go", "6 pudding, 4 egg", ["", ""]), "only 5 dessert cards had been shuffled in"),
        (
            party("first-meal", "5 tempura, 4 egg", ["tea", ""]),
            "seat 2's table: it should have 1 card, not 0",
        ),
        (party("sampler", "5 tempura, 4 egg", ["tofu", "menu"]), "'menu' is discarded once it is played"),
        (party("dinner-for-two", "5 tofu, 4 egg", ["miso", "special-order"]), "say what the special order"),
    ],
)
def test_an_impossible_position_is_told_why(change, why):
    with pytest.raises(InputError, match=why):
        read(DUEL | change)


def test_a_missing_field_is_named():
    with pytest.raises(InputError, match="a position needs 'round', 'tables'"):
        read({key: DUEL[key] for key in ("rules", "seat", "hand")})


def test_a_record_is_not_taken_for_a_position():
    assert is_position(DUEL) and not is_position(Game(seed=1).record() | {"seat": 0}) and not is_position([])
