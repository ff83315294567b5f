"""Reactions, games that last for days, whose turn it is, and what someone missed."""

import re
import time
from random import Random
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from support.tables import SHORT, finish, new_table, ok, wait_for

from sushigo.rules import Game, Rules
from sushigo.server.app import create_app
from sushigo.site.core import throttle
from sushigo.site.core.identity import DEVICE_COOKIE
from sushigo.site.core.settings import Patience, Settings
from sushigo.site.play import feed, registry, store
from sushigo.site.room.recap import recap
from sushigo.tables import clock, handover, presence, table

DAY = 86_400


@pytest.fixture
def now(monkeypatch):
    """Stops time for all that a table does by the clock. Adding to `seconds` moves it on."""
    now = SimpleNamespace(seconds=time.time(), monotonic=lambda: now.seconds, time=lambda: now.seconds)
    for module in (clock, feed, handover, presence, registry, store, table, throttle):
        monkeypatch.setattr(module, "time", now)
    return now


def started(folder, **settings):
    return TestClient(create_app(Settings(folder, rate_limit=False, **settings)))


def as_device(http, name):
    http.cookies.clear()
    http.cookies.set(DEVICE_COOKIE, name.ljust(32, "-"))
    return http


def pair(http, **options):
    ana = new_table(as_device(http, "ana"), **options)
    as_device(http, "bo")
    return ana, ana.invite()


def reaction_heard(socket):
    return socket.next(lambda message: "reaction" in message)["reaction"]


def refusal(answer):
    return answer.status_code, answer.json()["reason"]


def test_a_reaction_reaches_pages_and_the_big_screen_and_is_no_move(client):
    ana, bo = pair(client)
    with bo.socket("page") as page, bo.socket("page?watch=1") as tv, bo.socket() as program:
        before = program.next()
        ana.do("reactions", reaction="yum", text="never passed on")
        assert reaction_heard(page) == reaction_heard(tv) == {"seat": 0, "id": "yum", "nudged": []}
        assert client.portal.call(client.app.state.database.read, "SELECT * FROM moves") == []
        ana.pick()
        assert program.next() == {**before, "waiting": [1]}


def test_only_a_seated_player_reacts_and_only_with_a_known_id(client, tmp_path):
    ana, _bo = pair(client)
    for body in ({"reaction": "You are slow"}, {"reaction": ["yum"]}, {}):
        assert refusal(ana.post("reactions", **body)) == (422, "invalid")
    assert refusal(ana.post("reactions", reaction="yum", seat=1)) == (403, "not_your_seat")
    watcher = as_device(client, "cy").post(f"{ana.path}/reactions", json={"reaction": "yum"})
    assert refusal(watcher) == (403, "not_your_seat")
    assert refusal(new_table(client).post("reactions", reaction="yum")) == (409, "not_started")
    with started(tmp_path, one_device=True) as http:
        assert refusal(new_table(http, guests=["Bo"]).post("reactions", reaction="yum")) == (
            409,
            "one_device",
        )


def test_each_device_has_its_own_allowance_of_reactions(now, client):
    ana, bo = pair(client, players=3, guests=["Cy"])
    statuses = [ana.post("reactions", reaction="wow", seat=turn % 2).status_code for turn in range(6)]
    assert statuses == [200] * 4 + [429] * 2
    bo.do("reactions", reaction="wow")
    now.seconds += 3.1
    assert [ana.post("reactions", reaction="wow").status_code for _twice in range(2)] == [200, 429]


def test_a_nudge_is_for_those_awaited_and_here_and_the_table_shares_its_allowance(now, client):
    ana, bo = pair(client, players=3)
    as_device(client, "cy")
    cy = ana.invite("Cy")
    assert refusal(ana.post("reactions", reaction="nudge")) == (409, "no_person")
    with bo.socket("page") as page, cy.socket("page"):
        cy.pick()
        assert ana.do("reactions", reaction="nudge") == {"nudged": [1]}
        assert reaction_heard(page) == {"seat": 0, "id": "nudge", "nudged": [1]}
        assert refusal(cy.post("reactions", reaction="nudge")) == (429, "rate_limit")
        now.seconds += 31
        assert cy.do("reactions", reaction="nudge") == {"nudged": [1]}


@pytest.mark.parametrize(("options", "keep_days"), [({}, None), ({"unhurried": True}, 1)])
def test_a_game_waits_through_weeks_of_absence_unloading_and_restarts(now, tmp_path, options, keep_days):
    settings = {"keep_days": keep_days, "patience": Patience(idle_table=0.01)}
    with started(tmp_path, **settings) as http:
        ana, _bo = pair(http, players=3, bots=["easy"], rules=SHORT, **options)
    for step in range(3):
        with started(tmp_path, **settings) as http:
            tables = http.app.state.tables
            for seat, name in enumerate(("ana", "bo")):
                now.seconds += 8 * DAY
                wait_for(lambda tables=tables: not tables.rooms)
                assert http.portal.call(tables.prune) == 0
                renewed = as_device(http, name).get(f"/t/{ana.code}").headers["set-cookie"]
                assert int(re.search(r"Max-Age=(\d+)", renewed)[1]) > 365 * DAY
                with http.websocket_connect(f"{ana.path}/page") as page:
                    page.receive_text()
                    now.seconds += DAY  # with the page left open
                    http.portal.call(tables.rooms[ana.code].autoplayer.notice)
                    view = ok(http.get(f"{ana.path}/view"))
                    assert (view["step"], view["seat"], view["picked"]) == (step, seat, None)
                    ok(http.post(f"{ana.path}/moves", json={"step": step, "move": view["legal"][0]}))
            wait_for(lambda http=http, step=step: ok(http.get(f"{ana.path}/view"))["step"] > step)
    with started(tmp_path, **settings) as http:
        ok(http.get(f"{ana.path}/record"))
        now.seconds += 31 * DAY
        wait_for(lambda: not http.app.state.tables.rooms)
        http.portal.call(http.app.state.tables.prune)
        assert http.get(f"{ana.path}/record").status_code == (404 if keep_days else 200)


def test_whoever_acts_as_host_of_an_unhurried_game_cannot_have_it_played_out(now, client):
    ana, bo = pair(client, unhurried=True)
    now.seconds += DAY
    hurrying = [
        ("seat", {"seat": 0, "stand_in": True}),
        ("options", {"timer": 15}),
        ("options", {"unhurried": False}),
        ("host", {"seat": 1}),
    ]
    with bo.socket("page") as page:
        about = page.next()["table"]
        assert about["is_host"] and not about["may_hurry"]
        for action, body in hurrying:
            answer = bo.post(action, **body)
            assert refusal(answer) == (403, "not_host") and "only Ana" in answer.json()["error"]
        assert bo.offer(0)  # a host who has lost their phone can still be given their seat
        ana.do("seat", seat=1, stand_in=True)


def test_a_timer_and_an_unhurried_game_exclude_each_other_and_a_rematch_keeps_the_pace(client):
    ana, bo = pair(client, timer=60, rules=SHORT)

    def pace(**options):
        ana.do("options", **options)
        about = ana.about()
        return about["timer"], about["unhurried"]

    assert pace(unhurried=False) == (60, False)
    assert pace(unhurried=True) == pace(help=True) == pace(timer=None) == (None, True)
    assert pace(timer=30) == (30, False)
    assert refusal(ana.post("options", timer=30, unhurried=True)) == (422, "invalid")
    ana.do("options", unhurried=True)
    finish(ana, bo)
    ana.code = ana.do("rematch")["code"]
    ana.path = f"/api/tables/{ana.code}"
    assert ana.about()["unhurried"]


def test_games_that_wait_for_this_browser_come_first_also_after_a_restart(tmp_path):
    def listed(http, name):
        page = as_device(http, name).get("/games").text
        cards = page.split("<article")[1:]
        turns = [re.search(r"Your turn|Waiting for \w+|$", card)[0] for card in cards]
        return list(zip(re.findall(r'data-code="(\w+)"', page), turns, strict=True))

    def check(http):
        assert listed(http, "ana") == [
            (due.code, "Your turn"),
            (solo.code, "Your turn"),
            (lobby.code, ""),
            (picked.code, "Waiting for Bo"),
        ]
        assert "<title>Your turn" in http.get("/games").text
        front = re.findall(r'href="/t/(\w+)"><b>([^<]+)', http.get("/").text)
        assert front == [(due.code, "Your turn"), (lobby.code, "Back to your game")]
        assert listed(http, "bo") == [(picked.code, "Your turn"), (due.code, "Waiting for Ana")]

    with started(tmp_path) as http:
        due, bo = pair(http)
        bo.pick()
        picked, _bo = pair(http)
        picked.pick()
        solo, lobby = new_table(as_device(http, "ana"), bots=["easy"]), new_table(http)
        check(http)
    with started(tmp_path) as http:
        check(http)


def test_a_recap_starts_at_the_step_asked_for_or_the_seats_last_move_and_holds_no_pending_pick(tmp_path):
    with started(tmp_path) as http:
        ana, bo = pair(http)
        assert ok(http.get(f"/t/{ana.code}/recap")) == []
        picks = [[ana.pick()[0], bo.pick()[0]] for _turn in range(2)]
        bo.pick()
    with started(tmp_path) as http:

        def told(name, query=""):
            rounds = ok(as_device(http, name).get(f"/t/{ana.code}/recap{query}"))
            return [list(turn) for round in rounds for turn in zip(*round["revealed"], strict=True)]

        assert told("ana", "?step=0") == told("watcher", "?step=0") == picks
        assert told("ana", "?step=1") == told("ana") == picks[1:]
        assert told("ana", "?step=2") == told("ana", "?step=999") == told("bo") == []
        assert http.get(f"/t/{ana.code}/recap?step=-1").status_code == 422


@pytest.mark.parametrize(
    "rules",
    [
        {"edition": "base", "players": 2, "variants": ["dummy"]},
        {"edition": "party", "players": 4, "menu": "sampler"},
        {"edition": "party", "players": 5, "menu": "big-banquet"},
    ],
)
def test_a_recap_has_just_the_points_that_were_scored_since(rules):
    game, random, finished = Game(Rules.from_json(rules), 3), Random(3), []
    while not game.over:
        finished.append(game.round)
        for seat in game.waiting:
            game.play(seat, random.choice(game.options(seat)))
    result, names = game.result(), [*"ABCDE"][: game.rules.players]
    for step, rounds in enumerate(finished):
        told = [tuple(round["points"]) for round in recap(game, names, step)]
        assert told == [*map(tuple, result.rounds[rounds:]), tuple(result.dessert)]
    assert recap(game, names, game.step) == []
