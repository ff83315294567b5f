"""What the page is given: true to the rules, and no more than the seat may know."""

import json
from dataclasses import replace
from importlib.resources import files
from random import Random
from xml.etree import ElementTree

import pytest
from support.games import BASE_RULES, label, positions, random_game, staged, swap_hidden

from sushigo import Game, Rules
from sushigo.rules import Practice, Result, outlook
from sushigo.rules.cards import CARDS
from sushigo.rules.menus import MENUS
from sushigo.rules.scoring import points
from sushigo.rules.table import turn_over
from sushigo.site.core.faces import card_face
from sushigo.site.play.display import display, public_display
from sushigo.site.play.display.breakdowns import breakdowns
from sushigo.site.play.display.podium import podium
from sushigo.site.play.display.position import position

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
SAMPLE = [
    *BASE_RULES[2:],
    *(Rules("party", 3, menu=menu) for menu in MENUS),
    Rules("party", 8, menu="big-banquet"),
    Rules("base", 2, ["dummy"], head_start=[5, 0]),
    Rules(practice=Practice(("nigiri", "tempura"))),
]


def shown(game, seat):
    return display(game, game.view(seat), NAMES[: game.rules.players])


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
    rounds, result = shown(game, None)["rounds"], game.result()
    expected = [*result.rounds, result.dessert] if rules.dessert else result.rounds
    assert [
        [sum(line["points"] for line in seat["lines"]) for seat in bill["seats"]] for bill in rounds
    ] == expected
    assert [seat["total"] for seat in rounds[-1]["seats"]] == result.totals


@pytest.mark.parametrize(
    "rules", [Rules("base", 4), *(Rules("party", 3, menu=m) for m in ("sampler", "master"))], ids=label
)
def test_hidden_cards_change_nothing_and_the_shared_part_is_the_spectators(rules):
    random, twins = Random(3), 0
    for game in positions(rules, seed=3):
        shared = public_display(game, game.view(game.waiting[0]), NAMES[: rules.players])
        assert shown(game, None) == {**shared, "hand": (), "decision": None}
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
    assert [decision["points"][card] for card in ("squid", "tempura", "sashimi")] == [9, 5, 0]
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


def texts(lines):
    return [line["text"] for line in lines]


def test_the_log_is_the_games_own_story():
    rules = Rules("base", 2)
    assert shown(Game(rules, 1), 0)["log"] == []
    game = random_game(rules, seed=1)
    log = shown(game, 0)["log"]
    assert texts(log) == [event.describe(NAMES) for event in game.events]
    assert [line["begins"] for line in log if "begins" in line] == ["Round 2", "Round 3"]


def ending_with(menu, *last):
    """The page after a round for two, whose last two turns are these."""
    turns = [*[("tempura", "sashimi")] * 8, *last]
    return shown(play(staged(Rules("party", 2, menu=menu), turns), *turns), 0)


def test_a_last_turns_clash_is_on_the_bill_and_not_in_the_next_round():
    page = ending_with("first-meal", ("egg", "egg"), ("miso", "miso"))
    (bill,) = page["rounds"]
    assert page["news"] == [] and "both discarded" in bill["news"][0]["text"]
    assert all("1 miso soup, lost in a clash" in texts(seat["lines"]) for seat in bill["seats"])


def test_a_last_turns_uramaki_place_is_on_the_bill():
    menu = ["uramaki", "tempura", "sashimi", "tofu", "wasabi", "tea", "pudding"]
    page = ending_with(menu, ("uramaki5", "egg"), ("uramaki5", "uramaki3"))
    (bill,) = page["rounds"]
    assert page["news"] == [] and "Ana reached 10 uramaki rolls" in bill["news"][0]["text"]
    assert "Uramaki, first to 10" in texts(bill["seats"][0]["lines"])
    assert "Uramaki, most left at the end (3 rolls)" in texts(bill["seats"][1]["lines"])


def test_bills_give_the_count_behind_each_race():
    game = random_game(Rules("base", 4), seed=2)
    first, *_, last = breakdowns(game, NAMES)
    for seat, table in enumerate(game.past_tables[0]):
        rolls = sum(int(laid.card[-1]) for laid in table if laid.card.startswith("maki"))
        said = [text for text in texts(first["seats"][seat]["lines"]) if text.startswith("Maki")]
        assert len(said) == bool(rolls) and all(f"({rolls} roll" in text for text in said)
        if puddings := game.result().dessert_cards[seat]:
            assert f"({puddings} card" in last["seats"][seat]["lines"][0]["text"]


def test_each_fruit_is_pictured_by_cards_that_bear_it():
    for seat in breakdowns(random_game(Rules("party", 4, menu="master"), seed=2), NAMES)[-1]["seats"]:
        for line, fruit in zip(seat["lines"], ("watermelon", "orange", "pineapple"), strict=True):
            assert fruit in line["text"] and line["cards"]
            assert all(fruit in str(CARDS[card].name).lower() for card in line["cards"])


@pytest.mark.parametrize(
    ("rules", "card", "short", "words"),
    [
        (Rules("base", 2), "pudding", "At the end: most +6", "nobody loses"),
        (Rules("base", 2, ["dummy"]), "pudding", "At the end: most +6, fewest −6", "the fewest loses 6."),
        (Rules("party", 2, menu="sampler"), "temaki", "Most +4", "nobody loses"),
        (Rules("party", 3, menu="sampler"), "temaki", "Most +4, fewest −4", "the fewest loses 4."),
        (Rules("party", 5), "maki1", "Most 6, second 3", "the second most 3."),
        (Rules("party", 6), "maki3", "Most 6, then 4, then 2", "the third 2."),
    ],
)
def test_a_cards_rule_is_the_rule_at_this_table(rules, card, short, words):
    game = Game(rules, 1)
    faces = shown(game, 0)["faces"]
    assert faces[card]["short"] == short and words in faces[card]["rule"]
    assert position(game.view(0), NAMES[: rules.players])["faces"] == faces


def test_rolls_show_their_count_until_the_last_turn():
    game = staged(Rules("base", 3), [], extra=[(0, 0, f"maki{rolls}") for rolls in (1, 2, 3)])
    decision = shown(game, 0)["decision"]
    maki = [card for card in decision["cards"] if card["id"].startswith("maki")]
    assert [(decision["points"][card["id"]], card["instead"]) for card in maki] == [
        (0, "1 roll"), (0, "2 rolls"), (0, "3 rolls")
    ]  # fmt: skip
    rules, turns = Rules(practice=Practice(("nigiri", "maki"), hand=2)), [("egg", "egg"), ("maki1", "egg")]
    assert shown(play(staged(rules, turns), turns[0]), 0)["decision"]["points"] == {"maki1": 6}


@pytest.mark.parametrize(("card", "event"), [("special-order", "no-copy"), ("takeout", "kept")])
def test_a_card_carries_a_warning_just_when_it_would_be_discarded_unused(card, event):
    rules = Rules("party", 3, menu=["maki", "tempura", "sashimi", "tofu", "menu", card, "pudding"])
    seen = set()
    for game in (game for seed in range(12) for game in positions(rules, seed) if game.turn < 2):
        seat = game.waiting[0]
        for offered in (one for one in shown(game, seat)["decision"]["cards"] if one.get("token") == card):
            twin = game.copy()
            twin.play(seat, next(move for move in game.options(seat) if move[0] == card))
            while twin.turn == game.turn:
                twin.play(twin.waiting[0], twin.options(twin.waiting[0])[-1])
            wasted = any((e.kind, e.seat) == (event, seat) for e in twin.events[len(game.events) :])
            assert ("warning" in offered) == wasted
            seen.add(wasted)
    assert seen == {True, False}


def test_the_podium_explains_only_what_the_points_do_not():
    def notes(totals, desserts, players):
        page = podium(Result((), ((),) * len(totals), desserts, players, final=totals), NAMES)
        return page["win_notes"], page["place_notes"]

    tie = "Level on 30, so the most dessert cards ranks higher: Cy (2), Bo (1)."
    assert notes((40, 30, 30), (0, 1, 2), 3) == ([], [tie])
    assert notes((20, 30, 30), (0, 1, 2), 3) == ([tie], [])
    assert notes((30, 30, 20), (1, 1, 2), 3) == ([], [])
    assert notes((30, 20, 45), (1, 1, 2), 2) == (["The dummy scored 45, but it cannot win."], [])


@pytest.mark.parametrize("card", CARDS)
def test_every_card_has_its_picture_and_its_words(card):
    picture = (files("sushigo.site.core") / "static" / "art" / f"{card}.svg").read_text()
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
