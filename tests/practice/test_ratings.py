import random
from dataclasses import replace
from datetime import date, timedelta

import pytest
from support.practice import answer, offered, play_as, summary
from support.tables import ok

from sushigo.coach.puzzles import collection
from sushigo.coach.puzzles.collection import in_rotation, of_the_day, shipped
from sushigo.coach.puzzles.rating import NEWCOMER, Try, first_rating, form_of, next_for

PUZZLES = in_rotation()


def worst(puzzle):
    return [*puzzle.chances][-1]


def shown_rating(client, puzzle):
    return int(client.get(f"/puzzles/{puzzle.id}").text.partition('"chip">')[2].split("· ")[1].split("<")[0])


@pytest.mark.parametrize("strength", [700, 1100, 1500])
def test_a_rating_finds_a_solver_and_the_puzzles_offered_are_solved_two_times_in_three(strength):
    ratings, luck, ends, wins = {one.id: first_rating(one) for one in PUZZLES}, random.Random(1), [], []
    for _solver in range(30):
        tries, standings = [], {}
        for _try in range(40):
            id = next_for(form_of(tries).rating, ratings, standings)
            won = luck.random() < 1 / (1 + 10 ** ((ratings[id] - strength) / 400))
            tries.append(Try(won, ratings[id]))
            standings[id] = "perfect" if won else "tried"
        ends.append(form_of(tries).rating)
        wins += [one.won for one in tries[20:]]
        assert len(standings) == 40
    assert sum(ends) / len(ends) == pytest.approx(strength, abs=120)
    assert 0.45 < sum(wins) / len(wins) < 0.8


def test_missed_puzzles_come_back_once_the_new_ones_run_out():
    ratings = {"missed": 700, "new": 2000, "solved": 700}
    assert next_for(800, ratings, {"missed": "tried", "solved": "solved"}) == "new"
    assert next_for(800, ratings, {"missed": "tried", "solved": "solved", "new": "perfect"}) == "missed"
    assert next_for(800, ratings, dict.fromkeys(ratings, "solved")) is None


def test_only_first_tries_move_the_ratings_and_the_streak(client):
    first, second, missed, clued, peeked = PUZZLES[:5]
    form = answer(client, first.id, first.best)["form"]
    assert form["rating"] == NEWCOMER + form["change"] > NEWCOMER
    assert answer(client, first.id, worst(first))["form"] is None
    assert answer(client, second.id, second.best)["form"]["streak"] == 2
    form = answer(client, missed.id, worst(missed))["form"]
    assert form["change"] < 0 == form["streak"]
    assert ok(client.post(f"/puzzles/{clued.id}/clue"))["form"]["change"] < 0
    last = answer(client, peeked.id, None)["form"]
    for puzzle in (missed, clued):
        assert answer(client, puzzle.id, puzzle.best)["form"] is None
    found = summary(client)["puzzles"]
    assert (round(found["rating"]), found["best_streak"], found["solved"]) == (last["rating"], 2, 4)
    assert shown_rating(client, first) < first_rating(first)
    assert shown_rating(client, missed) > first_rating(missed)

    play_as(client, "Ana")
    assert summary(client)["puzzles"] == found
    play_as(client, "Bo")
    assert summary(client)["puzzles"]["solved"] == 0


def test_the_next_puzzle_is_harder_after_a_run_and_never_the_same(client):
    met = []
    for _try in range(8):
        met.append(shipped()[offered(client, "/puzzles/next")])
        assert offered(client, f"/puzzles/next?after={met[-1].id}") != met[-1].id
        answer(client, met[-1].id, met[-1].best)
    assert len({puzzle.id for puzzle in met}) == 8 and first_rating(met[-1]) > first_rating(met[0]) + 150


def test_a_retired_or_corrected_puzzle_opens_says_so_and_still_counts(client, tmp_path, monkeypatch, request):
    retired, corrected, untried, kept = PUZZLES[:4]
    for puzzle in (retired, corrected):
        answer(client, puzzle.id, puzzle.best)
    before = summary(client)["puzzles"]
    best, second, *_rest = untried.chances
    rechecked = [
        replace(retired, retired=True),
        replace(corrected, former=worst(corrected)),
        replace(untried, retired=True, chances={**untried.chances, second: untried.chances[best] - 0.01}),
        replace(kept, retired=False, former=None),
    ]
    (file := tmp_path / "puzzles.jsonl").write_text("\n".join(puzzle.to_line() for puzzle in rechecked))
    monkeypatch.setattr(collection, "SHIPPED", file)
    shipped.cache_clear()
    request.addfinalizer(shipped.cache_clear)

    assert "is retired" in client.get(f"/puzzles/{retired.id}").text
    assert "has corrected" in client.get(f"/puzzles/{corrected.id}").text
    assert 'id="changed"' not in client.get(f"/puzzles/{kept.id}").text
    assert summary(client)["puzzles"] == before | {"total": 3}
    assert (offered(client, "/puzzles/next"), offered(client, f"/puzzles/next?after={kept.id}")) == (
        kept.id,
        "",
    )
    assert {of_the_day(date(2030, 1, 1) + timedelta(n)).id for n in range(4)} == {corrected.id, kept.id}
    marked = answer(client, untried.id, second)
    assert marked["right"] and marked["form"] is None
    assert summary(client)["puzzles"] == before | {"solved": 3, "total": 4}
