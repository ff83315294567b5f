"""What the page is given: true to the rules, and no more than the seat may know."""

import json
from dataclasses import replace
from importlib.resources import files
from random import Random
from xml.etree import ElementTree

import pytest
from support.games import BASE_RULES, label, positions, random_game, staged, swap_hidden

from sushigo import Rules
from sushigo.rules import Practice, outlook
from sushigo.rules.cards import CARDS
from sushigo.rules.menus import MENUS
from sushigo.rules.scoring import points
from sushigo.rules.table import turn_over
from sushigo.server.display import display
from sushigo.server.display.faces import card_face

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
SAMPLE = [
    *BASE_RULES[2:],
    *(Rules("party", 3, menu=menu) for menu in MENUS),
    Rules("party", 8, menu="big-banquet"),
    Rules("base", 2, ["dummy"], head_start=[5, 0]),
    Rules(practice=Practice(("nigiri", "tempura"))),
]


def shown(game, seat, shared=None):
    return display(game, game.view(seat), NAMES[: game.rules.players], shared)


def play(game, *turns):
    for cards in turns:
        for seat, card in enumerate(cards):
            game.play(seat, [card])
    return game


def tokens_on_offer(decision):
    tokens = {item.get("token") for part in ("cards", "choices", "extras") for item in decision[part]}
    dummy = {f"dummy:{token}" for token in tokens} if decision.get("dummy") else set()
    return (tokens | dummy | set(decision.get("nothing", ()))) - {None, "double"}


@pytest.mark.parametrize("rules", SAMPLE, ids=label)
def test_a_seat_is_offered_the_words_of_its_legal_moves_and_every_card_is_on_a_mat(rules):
    for game in positions(rules, seed=1):
        seat = game.waiting[0]
        view, page = game.view(seat), json.loads(json.dumps(shown(game, seat)))
        assert tokens_on_offer(page["decision"]) == {token for move in view.legal for token in move}
        for mat, table, kept in zip(page["seats"], view.tables, view.desserts, strict=True):
            pieces = [piece for group in mat["groups"] + mat["desserts"] for piece in group["cards"]]
            drawn = [piece[key] for piece in pieces for key in ("id", "on") if key in piece]
            assert sorted(drawn) == sorted([*table, *kept])


@pytest.mark.parametrize("rules", SAMPLE, ids=label)
def test_the_bills_add_up_to_the_result(rules):
    game = random_game(rules, seed=2)
    bills, result = shown(game, None)["rounds"], game.result()
    expected = [*result.rounds, result.dessert] if rules.dessert else result.rounds
    assert [
        [sum(line["points"] for line in seat["lines"]) for seat in bill["seats"]] for bill in bills
    ] == expected
    assert [seat["total"] for seat in bills[-1]["seats"]] == result.totals


@pytest.mark.parametrize(
    "rules", [Rules("base", 4), *(Rules("party", 3, menu=m) for m in ("sampler", "master"))], ids=label
)
def test_hidden_cards_change_nothing_and_the_shared_part_is_the_spectators(rules):
    random, twins = Random(3), 0
    for game in positions(rules, seed=3):
        shared = {}
        shown(game, game.waiting[0], shared)
        assert shown(game, None, shared) == shown(game, None)
        if game.round == 0 and (twin := swap_hidden(game, 0, random, tries=5)):
            twins += 1
            assert shown(twin, 0) == shown(game, 0)
    assert twins


def test_a_pending_pick_changes_nothing():
    game = staged(Rules("base", 3), [])
    before = [shown(game, seat) for seat in (0, 1, None)]
    game.play(0, game.options(0)[0])
    assert [shown(game, seat) for seat in (0, 1, None)] == before


def test_cards_in_hand_say_what_they_would_score():
    turns = [("wasabi", "maki3"), ("tempura", "egg")]
    game = staged(
        Rules("base", 2), turns, extra=[(2, 0, card) for card in ("squid", "tempura", "sashimi", "maki1")]
    )
    decision = shown(play(game, *turns), 0)["decision"]
    cards = {card["id"]: card for card in decision["cards"]}
    assert [decision["points"][card] for card in ("squid", "tempura", "sashimi", "maki1")] == [9, 5, 0, 3]
    assert cards["sashimi"]["note"] == "1 of 3"
    assert cards["squid"]["sure"] and not cards["maki1"]["sure"]


def test_groups_and_races_are_put_into_words():
    turns = [("wasabi", "maki3"), ("squid", "maki2"), ("sashimi", "pudding")]
    page = shown(play(staged(Rules("base", 2), turns), *turns), None)
    assert [group["spoken"] for group in page["seats"][0]["groups"]] == [
        "Squid nigiri on Wasabi: 9 points",
        "Sashimi, 1 of 3: 0 points",
    ]
    assert [race["summary"] for race in page["races"]] == ["Bo leads with 5", "Bo leads with 1"]
    assert page["revealed"] == [["sashimi"], ["pudding"]]


@pytest.mark.parametrize("other", ["wasabi", "tea", "soy", "special-order"])
def test_every_way_to_use_a_takeout_box_is_priced_as_the_whole_table_scores(other):
    def worth(view, move):
        table = list(view.laid[view.seat])
        for token in move:
            turn_over(table, int(token.removeprefix("turn:")))
        then = replace(view, laid=(*view.laid[: view.seat], tuple(table), *view.laid[view.seat + 1 :]))
        return points(outlook.standing(then))[view.seat] + points(outlook.dessert_standing(then))[view.seat]

    rules = Rules("party", 3, menu=["uramaki", "edamame", "onigiri", "eel", other, "takeout", "fruit"])
    boxes = (
        game for seed in range(3) for game in positions(rules, seed) if game.view(None).phase == "takeout"
    )
    checked = 0
    for game in boxes:
        view = game.view(game.waiting[0])
        for words, gain in shown(game, view.seat)["decision"]["points"].items():
            assert gain == worth(view, words.split()) - worth(view, [])
            checked += 1
    assert checked > 100


def test_a_spoon_that_finds_nothing_is_told_in_two_lines():
    game = play(
        staged(Rules("party", 3, menu="big-banquet"), [("spoon", "egg", "egg")]), ("spoon", "egg", "egg")
    )
    game.play(0, next(move for move in game.options(0) if "use:spoon" in move))
    for seat in (1, 2):
        game.play(seat, game.options(seat)[0])
    game.play(0, ["ask:chopsticks"])
    asked, lost = (line["text"] for line in shown(game, 1)["news"])
    assert "ask" in asked and "Nobody" in lost


def test_a_miso_clash_is_news():
    turns = [("miso", "miso")]
    page = shown(play(staged(Rules("party", 2, menu="first-meal"), turns), *turns), 0)
    (news,) = page["news"]
    assert news["card"] == "miso" and "both discarded" in news["text"]
    assert page["seats"][0]["groups"] == []


@pytest.mark.parametrize("card", CARDS)
def test_every_card_has_its_picture_and_its_words(card):
    picture = (files("sushigo.server") / "static" / "art" / f"{card}.svg").read_text()
    assert ElementTree.fromstring(picture).get("viewBox") == "0 0 120 120"
    assert all(card_face(card, "party").values())


def test_the_menu_check_explains_and_refuses_unknown_cards(client):
    kinds = "maki,tempura,eel,edamame,spoon,pudding"
    assert client.get("/menus/check", params={"players": 2, "kinds": kinds}).json()["problems"] == [
        "A menu needs 2 specials, and this one has 1.",
        "Edamame needs at least 3 players.",
        "Spoon needs at least 3 players.",
    ]
    refused = client.get("/menus/check", params={"players": 2, "kinds": "tempora"})
    assert refused.status_code == 422 and "tempura" in refused.json()["error"]


@pytest.mark.parametrize("players", [2, 8])
def test_a_surprise_is_a_legal_menu(client, players):
    kinds = client.get("/menus/surprise", params={"players": players}).json()["kinds"]
    assert Rules("party", players, menu=kinds).menu == tuple(kinds)
