import pytest
from support.practice import answer, play_as, summary
from support.tables import ok

from sushigo.coach.puzzles.collection import in_rotation
from sushigo.site.core.throttle import Throttle

FIRST, SECOND, THIRD = in_rotation()[:3]


def send(http, *notes, **owner):
    """Answers what each player has done, by name."""
    notes = [{"name": name, "value": value, "changed": changed, **owner} for name, value, changed in notes]
    players = ok(http.post("/practice/progress", json={"notes": notes}))["players"]
    return {player["name"]: player["values"] for player in players}


def test_looking_makes_no_player_and_what_is_done_without_a_name_is_kept_with_one(client):
    assert send(client) == {}
    send(client, ("lesson:maki", 1, 5))
    play_as(client, "Ana")
    assert send(client) == {"Ana": {"lesson:maki": 1}}


def test_the_later_change_stands_in_whatever_order_they_arrive(client):
    ana = play_as(client, "Ana")
    notes = [("lesson:maki", 1, 5), ("lesson:maki", 0, 6), ("lesson:sets", 0, 6), ("lesson:sets", 1, 7)]
    for order in (notes, notes[::-1]):
        assert send(client, *order, player=ana) == {"Ana": {"lesson:sets": 1}}


def test_a_note_reaches_its_own_player_and_never_a_strangers(client):
    stranger = play_as(client, "Cy")
    client.cookies.clear()
    ana = play_as(client, "Ana")
    play_as(client, "Bo")
    ok(client.put(f"/api/players/{ana}", json={"name": "Anita", "face": "dumpling"}))
    send(client, ("by id", 1, 1), player=ana, who="Bo")
    send(client, ("by former name", 1, 1), who="ana")
    send(client, ("new", 1, 1), who="Mia")
    send(client, ("no such name", 1, 1), who="x" * 99)
    assert send(client, ("not ours", 1, 1), player=stranger) == {
        "Anita": {"by id": 1, "by former name": 1},
        "Bo": {"no such name": 1, "not ours": 1},
        "Mia": {"new": 1},
    }
    assert client.get("/practice/summary", params={"player": stranger}).status_code == 404


@pytest.mark.parametrize(
    "wrong", [{"value": -1}, {"name": "x" * 401}, {"changed": "soon"}, {"standing": "won"}]
)
def test_a_bad_note_is_refused_with_its_place(client, wrong):
    refused = client.post(
        "/practice/progress", json={"notes": [{"name": "a", "value": 1, "changed": 1} | wrong]}
    )
    assert refused.status_code == 422 and next(iter(wrong)) in refused.json()["error"]


def test_progress_past_the_limit_is_refused_whole(client, monkeypatch):
    monkeypatch.setattr("sushigo.site.study.kept.MOST_ROWS", 1)
    send(client, ("a", 1, 1))
    notes = [{"name": name, "value": 2, "changed": 2} for name in "ab"]
    assert client.post("/practice/progress", json={"notes": notes}).status_code == 409
    assert send(client) == {"Chef": {"a": 1}}


def test_an_import_cannot_take_progress_past_the_limit(client, monkeypatch):
    monkeypatch.setattr("sushigo.site.study.kept.MOST_ROWS", 1)
    send(client, ("a", 1, 1))
    file = ok(client.post("/api/data/export", json={}))["file"]
    file["players"][0]["kept"]["practice"]["progress"][0]["name"] = "b"
    assert client.post("/api/data/import", json=file).status_code == 409
    assert send(client) == {"Chef": {"a": 1}}


def test_an_address_can_make_only_so_many_players(client):
    client.app.state.new_players = Throttle(per_second=1e-6, burst=2)
    play_as(client, "Ana")
    notes = [{"name": "a", "value": 1, "changed": 1, "who": who} for who in ("Bo", "Cy")]
    assert client.post("/practice/progress", json={"notes": notes}).status_code == 429
    assert client.post("/api/players/me", json={"name": "Di"}).status_code == 429
    assert send(client, ("a", 1, 1)) == {"Ana": {"a": 1}}


def practise_twice(client):
    """As Ana and then as Anna, who are the same person."""
    ana = play_as(client, "Ana")
    send(client, ("lesson:maki", 1, 1), ("drills:a", 2, 1))
    answer(client, FIRST.id, None)
    answer(client, SECOND.id, SECOND.best)
    anna = play_as(client, "Anna")
    send(client, ("kids:nigiri", 1, 1), ("drills:b", 3, 1))
    for puzzle in (FIRST, THIRD):
        answer(client, puzzle.id, puzzle.best)
    return ana, anna


def test_a_merge_keeps_all_of_both_and_the_earlier_first_try_and_deleting_leaves_nothing(client):
    ana, anna = practise_twice(client)
    ok(client.post(f"/api/players/{anna}/merge", json={"player": ana}))
    found = summary(client)
    assert found["done"] == {"lessons": 1, "stars": 1, "drills": 5}
    assert [found["puzzles"][name] for name in ("solved", "rated", "best_streak")] == [3, 3, 2]
    ok(client.delete(f"/api/players/{anna}"))
    for table in ("progress", "puzzle_tries"):
        assert not client.portal.call(client.app.state.database.read, f"SELECT * FROM {table}")


def test_the_file_of_everything_carries_each_players_practice_and_a_repeat_adds_nothing(client):
    before = [summary(client, player=id) for id in practise_twice(client)]
    file = ok(client.post("/api/data/export", json={}))["file"]
    client.cookies.clear()
    client.get("/data")
    assert [ok(client.post("/api/data/import", json=file))["players"]["changed"] for _twice in "ab"] == [1, 0]
    players = sorted(ok(client.get("/api/players"))["players"], key=lambda player: player["name"])
    assert [summary(client, player=player["id"]) for player in players] == before
