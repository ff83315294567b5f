"""`sushigo hint` on a position, the board's links, and the routes behind its page."""

import io
import json
import zlib
from base64 import urlsafe_b64encode

import pytest
from support.games import positions

import sushigo
from sushigo import Rules
from sushigo.cli import main
from sushigo.site.core.board_link import board_link, link_to

DUEL = {
    "rules": {"edition": "base", "players": 2},
    "seat": 1,
    "round": 2,
    "hand": ["squid", "tempura"],
    "tables": ["3 dumpling, 3 sashimi, 2 egg", "3 dumpling, 3 sashimi, salmon, wasabi"],
    "scores": [30, 24],
    "desserts": [[], []],
    "known_hands": [["maki1", "maki1"], None],
}
"""Seat 1 trails by 6, and maki will be tied. The squid is worth 9 on its wasabi, or 3 to seat 0."""


def hint(capsys, monkeypatch, data, *options):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(data).encode())))
    with pytest.raises(SystemExit) as stopped:
        main(["hint", "-", "--json", "--work", "2000", *options])
    return stopped.value.code, *capsys.readouterr()


def post(client, path, body, status=200):
    answer = client.post(f"/board/{path}", json=body)
    assert answer.status_code == status, answer.text
    return answer.json()


def opened(client, link, status=200):
    return post(client, "open", {"fragment": link.partition("#")[2]}, status)


@pytest.mark.slow
def test_a_record_its_view_and_its_position_get_the_same_hint(capsys, monkeypatch):
    game = next(game for game in positions(Rules("base", 3), 5) if (game.round, game.turn) == (1, 5))
    view = game.view(2).to_json()
    keys = ("rules", "seat", "round", "hand", "tables", "scores", "desserts", "discards", "known_hands")
    from_record = hint(capsys, monkeypatch, game.record(), "--seat", "2")
    assert not from_record[0]
    for data in (view, {key: view[key] for key in keys}):
        assert hint(capsys, monkeypatch, data)[:2] == from_record[:2]


@pytest.mark.slow
def test_only_a_position_with_both_hands_is_solved(capsys, monkeypatch):
    _status, out, notes = hint(capsys, monkeypatch, DUEL, "--seat", "1")
    found = json.loads(out)
    assert found["exact"] and "note: Some cards of earlier rounds are not listed" in notes
    assert [(one["move"], one["win_chance"]) for one in found["moves"]] == [(["squid"], 1), (["tempura"], 0)]
    assert not sushigo.analyse(sushigo.read_position(DUEL | {"known_hands": None}, print), work=2000).exact


@pytest.mark.parametrize(
    ("change", "options", "why"),
    [
        ({}, ["--seat", "0"], '--seat is 0, but this position has "seat": 1'),
        ({"hand": ["squid"]}, [], "standard input: seat 2's hand: it should have 2 cards, not 1"),
    ],
)
def test_hint_refuses_in_one_line(change, options, why, capsys, monkeypatch):
    status, out, error = hint(capsys, monkeypatch, DUEL | change, *options)
    assert (status, out, error.count("\n")) == (2, "", 1) and why in error


def test_a_link_of_the_first_version_still_opens(client):
    link = "/board#1.ePnP4S4JIzmIjPEHEczBCIdhcyLMBQiPwB2NGsRwD8BMAbkZFggw80BiCBNBIYgSM4YmOqDIqa0FADFQTSI"
    position = opened(client, link)["board"]["position"]
    assert position["tables"] == [["wasabi", "tempura"], ["maki2", "sashimi"], ["pudding", "egg"]]
    assert (position["round"], position["scores"], len(position["hand"])) == (1, [14, 0, 0], 7)


def test_a_views_link_is_short_and_holds_only_what_the_seat_knows(client):
    game = next(game for game in positions(Rules("party", 5, menu="master"), 2) if game.turn == 2)
    view = game.view(3)
    shown = opened(client, link := board_link(view))
    assert len(link) < 250 and shown["here"]["tables"]["hand"] == list(view.hand)
    assert [one["hidden"] for one in shown["here"]["waiting"]] == [hand is None for hand in view.known_hands]
    assert shown["board"]["position"]["known_hands"][1:3] == [None, None]


@pytest.mark.parametrize(
    ("link", "why"),
    [
        (link_to({"position": DUEL})[:-9], "damaged"),
        ("#1.ñ<script>", "damaged"),
        ("#top", "damaged"),
        ("#2.abc", "newer version"),
        ("#1." + urlsafe_b64encode(zlib.compress(b" " * 10**6)).decode(), "more than a board can"),
        ("#1." + urlsafe_b64encode(zlib.compress(b"[" * 10**4)).decode(), "damaged"),
        (link_to({"position": DUEL, "steps": [[0, [["egg"]], False]] * 201}), "damaged"),
        (link_to({"position": DUEL, "steps": [[0, [["maki1"], ["squid"]], False]] * 9}), "holds 8 lines"),
        (link_to({"position": DUEL, "steps": [[1, [["maki1"], ["squid"]], False]]}), "not there"),
        (link_to({"position": DUEL, "at": -1}), "not there"),
        (link_to({"position": DUEL, "steps": [[0, [["egg"], ["squid"]], False]]}), "seat 1 cannot play"),
    ],
    ids=range(11),
)
def test_a_bad_link_is_refused(link, why, client):
    assert why in opened(client, link, 422)["error"]


def test_an_impossible_position_goes_back_to_be_mended(client):
    shown = post(client, "show", {"position": DUEL | {"known_hands": ["2 egg", None], "discards": "2 egg"}})
    assert shown["board"]["editing"] and shown["problem"] == {
        "text": "Seat 1's hand: too many of Egg nigiri: the position has 6, but the box holds 5.",
        "field": "known_hands",
        "seat": 0,
    }


@pytest.mark.slow
def test_lines_branch_and_are_compared(client):
    board = {"position": DUEL}
    for card in ("tempura", "squid", "tempura"):
        board = post(client, "step", {"board": board | {"at": 0}, "chosen": [[1, [card]]]})["board"]
    assert (len(board["steps"]), board["at"]) == (2, 1)
    assert [post(client, "outcome", board | {"at": at})["win_chance"] for at in (1, 2)] == [0, 1]
    best = post(client, "step", {"board": board | {"at": 0}})
    assert best["board"]["at"] == 2 and not best["nodes"][2]["guessed"]
    assert post(client, "step", {"board": best["board"]})["here"]["winners"] == [1]
    assert post(client, "why", {"board": board | {"at": 0}, "move": ["tempura"]})["verdict"] == "worse"
