"""The pad behind the scorekeeper's pages, through its routes."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from random import Random

import pytest
from support.games import ALL_RULES, random_game
from support.sheets import entries_of

from sushigo.scorekeeper.entry import Entry
from sushigo.scorekeeper.pad import Pad
from sushigo.scorekeeper.report import report
from sushigo.server import scorepads

API = "/api/score"
FIRST_FORMAT = """{"format":1,"edition":"base","players":["Ana","Bo"],"variants":[],"menu":null,"boxes":[
[{"cards":["squid","wasabi"],"dipped":["squid"],"places":[],"done":true,"stamp":"a"},
 {"cards":["maki=7"],"dipped":null,"places":[],"done":true,"stamp":"b"}],
[{"cards":["egg"],"dipped":null,"places":[],"done":false,"stamp":"c"},
 {"cards":[],"dipped":null,"places":[],"done":false,"stamp":""}],
[{"cards":[],"dipped":null,"places":[],"done":false,"stamp":""},
 {"cards":[],"dipped":null,"places":[],"done":false,"stamp":""}]]}"""


@pytest.fixture
def phone(client):
    client.get("/score")  # which gives it a cookie
    return client


def another_phone(client):
    client.cookies.clear()
    client.get("/score")


def start(phone, names=("Ana", "Bo"), **rules):
    return f"{API}/games/" + phone.post(f"{API}/games", json={"names": names, "rules": rules}).json()["code"]


def put(phone, game, round, seat, cards, stamp="s", after=("",), **more):
    edit = {"cards": cards.split(), "done": True, "stamp": stamp, "after": after, **more}
    return phone.put(f"{game}/boxes/{round}/{seat}", json=edit)


def finish(phone, names, tables):
    game = start(phone, names)
    for round in range(3):
        for seat, cards in enumerate(tables):
            state = put(phone, game, round, seat, cards).json()
    return game, state


@pytest.mark.parametrize("seed", range(3))
def test_real_games_tapped_in_any_order_give_the_games_own_score(seed):
    for rules in ALL_RULES:
        game, pad = (
            random_game(rules, seed),
            Pad(rules.edition, "ABCDEFGH"[: rules.players], rules.variants, rules.menu),
        )
        offered = report(pad)["keypad"]["cards"]
        for round, entries in enumerate(entries_of(game)):
            for seat, entry in enumerate(entries):
                assert {card.partition(":")[0] for card in entry.cards} <= set(offered)
                shuffled = Random(seed).sample(entry.cards, len(entry.cards))
                assert pad.write(
                    round, seat, Entry.from_json({**asdict(entry), "cards": shuffled}), "s", [""]
                )
        shown = report(pad)
        assert (shown["totals"], shown["winners"]) == (game.result().totals, game.result().winners)
        assert shown["warnings"] == []


def test_a_pad_in_the_first_format_opens():
    assert Pad.from_json(json.loads(FIRST_FORMAT)).result().totals == [9, 6]


def test_only_the_menus_cards_are_offered(phone):
    keypad = phone.get(start(phone, list("ABC"), edition="party", menu="master")).json()["keypad"]
    assert "turned" in keypad["cards"] and not {"takeout", "maki1", "wasabi"} & set(keypad["cards"])
    assert phone.get(start(phone, edition="party", menu="first-meal")).json()["keypad"]["rolls"] is None


def test_a_round_scores_when_everybody_is_in_and_desserts_wait_for_the_end(phone):
    game = start(phone)
    assert put(phone, game, 0, 0, "maki1 pudding").json()["scored"] == 0
    state = put(phone, game, 0, 1, "maki2").json()
    assert (state["totals"], state["kept"], state["result"]["dessert"]) == ([3, 6], [["pudding"], []], None)


def test_a_tie_is_explained(phone):
    _game, state = finish(phone, ["Ana", "Bo"], ["pudding", "salmon"])
    assert (state["totals"], state["winners"]) == ([6, 6], [0])
    assert "most dessert cards" in state["tiebreak"]


def test_uramaki_with_no_place_marked_goes_by_totals_not_by_the_order_tapped(phone):
    game = start(phone, edition="party", menu="dinner-for-two")
    put(phone, game, 0, 0, "uramaki5 uramaki5")
    state = put(phone, game, 0, 1, "egg uramaki4 uramaki4 uramaki3").json()
    assert state["totals"] == [5, 9] and "mark who placed when" in state["warnings"][0]


def test_an_edit_never_replaces_one_that_its_writer_has_not_seen(phone):
    game = start(phone)

    def cards_after(cards, stamp, after):
        return put(phone, game, 0, 0, cards, stamp, after).json()["boxes"][0][0]["cards"]

    assert cards_after("egg", "a1", [""]) == cards_after("egg", "a1", [""]) == ["egg"]
    assert cards_after("squid", "b1", [""]) == ["egg"]
    assert cards_after("egg egg", "a2", ["", "a1"]) == ["egg", "egg"]
    assert cards_after("egg", "a1", [""]) == ["egg", "egg"]  # an old request, arriving late
    assert cards_after("squid", "b1", ["a2"]) == ["squid"]


def test_eight_phones_at_once_all_count(phone):
    game = start(phone, list("ABCDEFGH"), edition="party")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda seat: put(phone, game, 0, seat, "miso " * (seat % 2 + 1)), range(8)))
    assert phone.get(game).json()["totals"] == [3, 6] * 4


@pytest.mark.parametrize(
    ("seat", "cards", "more", "message"),
    [
        (2, "egg", {}, "no such round or seat"),
        (-1, "egg", {}, "no such round or seat"),
        (0, "eel", {}, "Party card"),
        pytest.param(0, "egg " * 51, {}, "more than 50 cards", id="heap"),
        (0, "eggs", {}, "unknown card"),
        (0, "egg wasabi", {}, "which nigiri"),
        (0, "egg wasabi", {"dipped": ["squid"]}, "needs its two cards"),
        (0, "egg", {"places": [8]}, "only in Party"),
    ],
)
def test_a_bad_entry_changes_nothing(phone, seat, cards, more, message):
    game = start(phone)
    answer = put(phone, game, 0, seat, cards, **more)
    assert answer.status_code == 422 and message in answer.json()["error"]
    assert phone.get(f"{game}?version=1").json() == {"version": 1}


def test_names_and_menu_change_and_the_cards_stay(phone):
    game, _state = finish(phone, ["Ana", "Bo"], ["maki1", "maki1"])
    state = phone.put(f"{game}/setup", json={"names": ["Ana", "Cy"], "rules": {"edition": "party"}}).json()
    assert (state["names"], state["totals"]) == (["Ana", "Cy"], [18, 18])
    assert phone.put(f"{game}/setup", json={"names": ["A", "B", "C"]}).status_code == 422
    refused = phone.put(f"{game}/setup", json={"names": ["Ana", "ANA"]}, headers={"accept-language": "es"})
    assert refused.json()["error"] == "hay dos jugadores llamados 'ANA'"


def test_a_history_is_one_browsers_and_a_pad_lasts_while_anybody_keeps_it(phone):
    game, first = start(phone), dict(phone.cookies)
    rematch = phone.post(f"{game}/rematch").json()
    another_phone(phone)
    assert phone.get(f"{API}/games").json()["games"] == []
    assert phone.delete(game).status_code == 204 and phone.post(f"{game}/keep").status_code == 200
    assert phone.post(f"{game}/rematch").json() == rematch
    phone.delete(game)
    assert phone.get(game).status_code == 200
    phone.cookies = first
    phone.delete(game)
    assert phone.get(game).status_code == 404


@pytest.mark.parametrize("type", ["csv", "json"])
def test_an_export_imports_into_another_browser_once(phone, type):
    def history():
        return [{**game, "code": None} for game in phone.get(f"{API}/games").json()["games"]]

    for _twice in range(2):
        finish(phone, ["=1+1", "Zoë"], ["maki=7 pudding", "squid"])
    before, file = history(), phone.get(f"{API}/export.{type}").content
    assert phone.post(f"{API}/import", content=file).json() == {"codes": [], "known": 2, "notes": []}
    another_phone(phone)
    assert len(phone.post(f"{API}/import", content=file).json()["codes"]) == 2
    assert history() == before and phone.get(f"{API}/export.{type}").content == file


def test_an_import_is_all_or_nothing(phone, monkeypatch):
    rows = "game,round,player,cards\n1,1,A,egg\n1,1,B,\n2,1,A,squid\n2,1,B,"
    refused = phone.post(f"{API}/import", content=rows + "maki 2", headers={"accept-language": "es"})
    assert refused.json()["error"].startswith("fila 5: 'maki 2' pueden ser")
    monkeypatch.setattr(scorepads, "MOST_GAMES", 1)
    assert phone.post(f"{API}/import", content=rows).json()["reason"] == "history_full"
    assert phone.get(f"{API}/games").json()["games"] == []


def test_statistics_count_finished_games_by_name(phone):
    finish(phone, ["ana", "Bo"], ["squid", "egg"])
    finish(phone, ["Bo", "Ana", "Cy"], ["tempura tempura", "egg", ""])
    start(phone, ["Ana", "Di"])
    bo, ana, _cy = phone.get(f"{API}/stats").json()["players"]
    assert [ana[key] for key in ("name", "games", "wins", "mean", "best", "best_round")] == [
        "Ana",
        2,
        1,
        6,
        9,
        3,
    ]
    assert ana["interval"] == pytest.approx([0.0945, 0.9055], abs=1e-4)
    assert [(source["kind"], source["mean"]) for source in bo["sources"]] == [
        ("tempura", 7.5),
        ("nigiri", 1.5),
    ]
    assert phone.get(f"{API}/stats?edition=party").json() == {"players": []}


def test_the_set_up_helper(phone):
    party = phone.post(f"{API}/guide", json={"edition": "party", "players": 6, "menu": "big-banquet"}).json()
    assert (party["hand"], party["desserts"], sum(item["count"] for item in party["box"])) == (
        8,
        [7, 5, 3],
        69,
    )
    base = phone.post(f"{API}/guide", json={"players": 2, "variants": ["dummy", "alternate"]}).json()
    assert base["hand"] == 9 and base["rounds"][1][-1] == "Pass to the right."
    assert "Player 2 picks" in base["rounds"][1][-2]
