import asyncio
import json
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
from support.players import Phone
from support.practice import answer, blunder_in, endgame, offered, play_as, summary
from support.tables import ok

from sushigo import Game, Rules
from sushigo.coach.habits import HABITS
from sushigo.coach.puzzles.collection import read_puzzles
from sushigo.coach.puzzles.leitner import days_until, rescheduled
from sushigo.learn.library import library
from sushigo.site.core.settings import Settings
from sushigo.site.study import reviewer
from sushigo.site.study.kept import reviews

DAY = 86_400


def test_right_answers_space_a_blunder_out_until_it_is_learned_and_a_miss_starts_again():
    box, waits = 0, []
    for right in (True, True, False, True, True, True, True, True):
        box, due = rescheduled(box, right, 0)
        waits.append(due and days_until(due, 0))
    assert waits == [1, 3, 1, 1, 3, 7, 21, None]


@pytest.mark.slow
@pytest.mark.parametrize("party", [False, True])
def test_only_a_blunder_becomes_a_puzzle_and_it_shows_what_the_seat_saw(party):
    from sushigo.coach.puzzles.blunders import puzzle_from

    known = endgame(party)
    game = Game(known.rules, known.seed)
    for move in known.moves:
        game.play(game.waiting[0], move)
    while not game.over:
        game.play(game.waiting[0], game.options(game.waiting[0])[0])
    assert puzzle_from(game.record(), known.view(), known.best) is None
    puzzle = puzzle_from(game.record(), known.view(), [*known.chances][-1])
    assert (puzzle.view(), puzzle.right_answers) == (known.view(), [known.best])


def test_a_game_with_a_dummy_gives_no_puzzle():
    from sushigo.coach.puzzles.blunders import puzzle_from

    game, picks = Game(Rules("base", 2, ["dummy"]), 3), []
    while not game.over:
        view = game.view(game.waiting[0])
        picks.append((view, view.legal[-1]))
        game.play(view.seat, view.legal[-1])
    assert any(len(move) > 1 for _, move in picks)
    assert not any(puzzle_from(game.record(), *pick) for pick in picks)


@pytest.mark.slow
def test_a_finished_game_is_reviewed_unasked_and_its_blunder_comes_back_for_its_player_alone(
    client, monkeypatch
):
    async def in_this_process(job, *arguments, lane="hints"):
        return job(*arguments)

    monkeypatch.setattr(client.app.state.runner, "search", in_this_process)
    known, ana = endgame(), play_as(client, "Ana")
    blunder_in(client, known)
    assert ok(client.post("/practice/catch-up")) == {"reviewing": 1}
    found = summary(client)
    assert len(found["accuracy"]) == 1 and found["accuracy"][0]["value"] < 100 and found["habits"]
    kept = client.portal.call(client.app.state.database.read, "SELECT puzzle FROM blunders")
    mine = read_puzzles(line.encode() for (line,) in kept)  # a later pick may have been a blunder too
    (id,) = (puzzle.id for puzzle in mine if puzzle.view() == known.view())
    assert found["due"] == len(mine)
    assert "Review the whole game" in client.get(f"/puzzles/{id}").text

    missed = answer(client, id, [*known.chances][-1])
    assert not missed["right"] and missed["back"]["days"] == 1
    assert ok(client.get(missed["choices"][0]["ask"]))["text"]
    assert answer(client, id, known.best)["back"]["days"] == 1  # a second try moves nothing
    assert offered(client, "/puzzles/mine") != id
    today = time.time()
    for day, wait in ((1, 1), (2, 3)):
        monkeypatch.setattr(time, "time", lambda day=day: today + day * DAY)
        assert offered(client, "/puzzles/mine") == id
        assert answer(client, id, known.best)["back"]["days"] == wait
    assert summary(client)["puzzles"]["rated"] == 0

    before, file = summary(client), ok(client.post("/api/data/export", json={}))["file"]
    play_as(client, "Bo")
    assert client.get(f"/puzzles/{id}").status_code == 404
    client.cookies.clear()
    client.get("/data")
    for address in (
        f"/puzzles/{id}",
        f"/puzzles/{id}?player={ana}",
        f"/puzzles/{id}/why?move=egg&player={ana}",
    ):
        assert client.get(address).status_code == 404

    carried = file["players"][0]["kept"]["practice"]["blunders"][0]
    line = carried["puzzle"]
    for damage in (
        {"chances": {"egg": 1}},
        {"themes": ["pizza"]},
        {"seat": 7},
        {"opening": [1]},
        {"moves": "x"},
    ):
        carried["puzzle"] = json.dumps(json.loads(line) | damage)
        refused = client.post("/api/data/import", json=file)
        assert refused.status_code == 422 and "not a puzzle that can be played" in refused.text, damage
    carried["puzzle"] = line
    ok(client.post("/api/data/import", json=file))
    assert summary(client) == before and answer(client, id, known.best)["back"]["days"] == 3


def test_a_game_that_cannot_be_reviewed_is_logged_and_leaves_no_figure(client, monkeypatch, caplog):
    async def crash(*_arguments, lane):
        raise RuntimeError("the worker fell over")

    monkeypatch.setattr(client.app.state.runner, "search", crash)
    play_as(client, "Ana")
    blunder_in(client, endgame())
    assert summary(client)["accuracy"] == [] and "the worker fell over" in caplog.text


def test_a_game_imported_before_its_review_is_reviewed_whole(client):
    host = Phone(client, "Ana")
    host.play("Ana", bots=["easy"], seed=1)
    other = Phone(client)
    other.do("POST", "/api/data/import", **host.export())
    state = client.app.state

    async def in_this_process(job, *arguments, lane):
        return job(*arguments)

    async def steps(player):
        runner = SimpleNamespace(search=in_this_process, offload=state.runner.offload)
        reviewing = reviewer.Reviewer(state.settings, state.database, runner, state.tables)
        (game,) = await reviewing._backlog(player)
        return [decision.view.step for decision in (await reviewing._decisions(game))[1]]

    assert client.portal.call(steps, other.ids()["Ana"]) == client.portal.call(steps, host.id) != []


def test_the_two_habits_are_the_dearest_of_the_latest_games(client):
    ana = play_as(client, "Ana")
    broken, often, dear, cheap = list(HABITS)[:4]
    games = [[(broken, 9)], *[[(often, 0.06)]] * 9, [(dear, 0.9), (cheap, 0.1), ("unheard of", 5)]]
    rows = [reviews.Reviewed(played=n, accuracy=50 + n, slips=one) for n, one in enumerate(games)]
    client.portal.call(client.app.state.database.transact, lambda db: reviews.keep(db, ana, rows))
    found = summary(client)
    assert [game["value"] for game in found["accuracy"]] == list(range(50, 61))
    assert [(habit["name"], habit["times"], habit["title"]) for habit in found["habits"]] == [
        (str(HABITS[id].name), times, str(library().lessons[HABITS[id].lesson].title))
        for id, times in ((dear, 1), (often, 9))
    ]


@pytest.mark.parametrize("one_device", [False, True])
def test_reviews_take_the_idle_lane_and_on_one_device_wait_for_a_game_in_play(
    client, monkeypatch, one_device
):
    async def search(job, *, lane):
        return lane

    async def scenario():
        room = SimpleNamespace(listeners=["a page"], table=SimpleNamespace(playing=True))
        settings = replace(Settings(None), one_device=one_device)
        tables, runner = SimpleNamespace(rooms={"BCDFG": room}), SimpleNamespace(search=search)
        thought = asyncio.create_task(reviewer.Reviewer(settings, None, runner, tables)._think(print))
        for _turn in range(5):
            await asyncio.sleep(0)
        waited, room.table.playing = not thought.done(), False
        return waited, await thought

    monkeypatch.setattr(reviewer, "_PAUSE_SECONDS", 0)
    assert client.portal.call(scenario) == (one_device, "idle")
