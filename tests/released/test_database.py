"""The site, started on the database of the release, serves its tables, pads and addresses as that did."""

import csv
import re
import sqlite3
from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from released.survey import COOKIES, FIXTURES, as_released, stored
from starlette.routing import Match
from support.tables import Player, finish, ok

from sushigo.server.app import create_app
from sushigo.site.core.settings import Settings

TABLES, ADDRESSES = stored("tables.json"), stored("addresses.json")
ROUTES = ADDRESSES.pop("routes")


@pytest.fixture
def http(tmp_path):
    with closing(sqlite3.connect(tmp_path / "sushigo.db")) as connection:
        connection.executescript((FIXTURES / "database.sql").read_text(encoding="utf-8"))
    with TestClient(create_app(Settings(tmp_path, rate_limit=False)), cookies=COOKIES) as http:
        yield http


def seats_at(http, name):
    return [Player(http, TABLES[name]["code"], *each) for each in enumerate(TABLES[name]["tokens"])]


@pytest.mark.parametrize("name", TABLES)
def test_each_seat_sees_what_it_saw_and_the_same_moves_end_in_the_same_record(http, name):
    was, seats = TABLES[name], seats_at(http, name)
    assert as_released([seat.view() for seat in seats], was["views"]) == was["views"]
    for step, seat, move in was["moves_left"]:
        seats[seat].do("moves", step=step, move=move)
    if was["record"]:
        assert as_released(ok(seats[0].get("record")), was["record"]) == was["record"]


def test_a_copy_that_was_picked_beside_a_bare_wasabi_lands_on_it(http):
    picked, laid = (seats_at(http, f"copy beside wasabi, {when}") for when in ("picked", "laid"))
    step, seat, move = TABLES["copy beside wasabi, picked"]["moves_left"][0]
    picked[seat].do("moves", step=step, move=move)
    for table in (picked, laid):
        *earlier, copy = table[0].view()["laid"][0]
        assert copy["piece"] == "special-order"
        assert copy["pair"] in [card["pair"] for card in earlier if card["card"] == "wasabi" and card["pair"]]


def test_the_lobby_starts_with_its_options_and_is_played_out(http):
    seats = seats_at(http, "lobby")
    about = seats[0].about()
    assert (about["timer"], about["help"]) == (3600, True)
    seats[0].do("start")
    record = finish(*seats)
    assert record["names"][:2] == ["Ana", "Bo"] and record["rules"]["head_start"] == [5, 0, 0, 0]


def test_a_finished_table_still_leads_to_its_rematch(http):
    assert seats_at(http, "party finished")[0].do("rematch")["code"] == TABLES["rematch"]["code"]


def test_the_browser_is_known_by_its_cookie_and_has_all_its_games(http):
    listed = http.get("/games").text
    assert [name for name, table in TABLES.items() if f"/{table['code']}" not in listed] == []


def test_pads_history_and_statistics_read_the_same(http):
    released = stored("pads.json")
    assert as_released({path: ok(http.get(f"/api/score/{path}")) for path in released}, released) == released


def test_its_games_go_to_the_players_of_those_names(http):
    here = ok(http.get("/api/players"))
    games = {
        each["name"]: ok(http.get(f"/api/players/{each['id']}/games"))["games"] for each in here["players"]
    }
    assert {name: [game["source"] for game in found] for name, found in games.items()} == {
        "Ana": ["table"] * 3,
        "José": ["pad", "pad", "table"],
        '=Bo, "B"': ["pad", "pad"],
    }
    assert here["current"]["name"] == "Ana" and ok(http.get("/api/players/level"))["games"] == 2
    everything = ok(http.get("/api/score/stats?source=all"))["players"]
    assert {each["name"]: each["games"] for each in everything} == {name: len(games[name]) for name in games}


def test_pads_are_exported_with_the_same_fields_and_columns(http):
    def games(export):
        """Cards are tapped in no order, so any order that scores the same will do."""
        return [
            {**game, "rounds": [[*map(sorted, each)] for each in game["rounds"]]} for game in export["games"]
        ]

    def rows(content):
        read = csv.DictReader(content.decode("utf-8-sig").splitlines())
        return [{**row, "cards": sorted(row["cards"].split(", "))} for row in read]

    released = games(stored("history.json"))
    assert as_released(games(ok(http.get("/api/score/export.json"))), released) == released
    released = rows((FIXTURES / "history.csv").read_bytes())
    assert as_released(rows(http.get("/api/score/export.csv").content), released) == released


def test_an_unfinished_pad_is_filled_in(http):
    code = next(game["code"] for game in stored("pads.json")["games"]["games"] if game["totals"] == [12, 12])
    box = {"cards": ["sashimi"] * 3, "done": True, "stamp": "b"}
    ok(http.put(f"/api/score/games/{code}/boxes/1/1", json=box))
    totals = {game["code"]: game["totals"] for game in ok(http.get("/api/score/games"))["games"]}
    assert totals[code] == [12 + 9 + 6, 12 + 10]  # squid on wasabi and the most maki; sashimi


def test_every_address_answers_with_the_same_kind_of_page(http):
    answers = {address: http.get(address) for address in ADDRESSES}
    kinds = {address: a.is_success and a.headers["content-type"] for address, a in answers.items()}
    assert kinds == ADDRESSES


def test_every_route_takes_its_method(http):
    def exists(method, path):
        scope = {"type": "websocket" if method == "WebSocket" else "http", "method": method, "headers": []}
        scope["path"] = re.sub(r"\{\w+\}", "1", path)
        return any(route.matches(dict(scope))[0] is Match.FULL for route in http.app.routes)

    assert not exists("PUT", "/api/tables")
    assert [route for route in ROUTES if not exists(*route.split())] == []
