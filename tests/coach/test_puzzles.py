import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from operator import sub

import pytest
from support.games import scripted
from support.plain_solver import matrix_value, payoffs

from sushigo import Game, Rules
from sushigo.cli import main
from sushigo.coach.puzzles.collection import SHIPPED, in_rotation, of_the_day, read_puzzles, shipped
from sushigo.coach.puzzles.marking import mark
from sushigo.coach.puzzles.puzzle import DIFFICULTIES, Puzzle, distinct_answers, effect_of
from sushigo.coach.puzzles.themes import THEMES
from sushigo.coach.puzzles.verify import SEARCHED_GAP, SOLVED_GAP, answers_of, is_clear
from sushigo.learn.library import library
from sushigo.search.analysis import Analysis, MoveValue, analyse

PUZZLES = in_rotation()
SOLVED = [puzzle for puzzle in PUZZLES if puzzle.exact]
SEARCHED = [puzzle for puzzle in PUZZLES if not puzzle.exact]


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["puzzles", *map(str, arguments)])
    return stopped.value.code, *capsys.readouterr()


def ask(move, secret):
    return f"{move} {secret}"


def game_of(puzzle):
    game = Game(puzzle.rules, puzzle.seed)
    for move in puzzle.moves:
        game.play(game.waiting[0], move)
    return game


def test_the_collection_is_large_and_varied():
    themes = Counter(theme for puzzle in PUZZLES for theme in puzzle.themes)
    levels = Counter(puzzle.difficulty for puzzle in PUZZLES)
    tables = Counter((puzzle.rules.edition, puzzle.rules.players) for puzzle in PUZZLES)
    assert len(PUZZLES) >= 200
    assert themes.keys() == THEMES.keys() <= library().lessons.keys()
    assert min(themes.values()) >= 5
    assert min(levels[level] for level in DIFFICULTIES) >= 40
    assert min(tables["base", players] for players in (2, 3, 4, 5)) >= 10
    assert sum(puzzle.rules.party for puzzle in PUZZLES) >= 30


def test_ids_are_those_in_the_file_and_outlive_new_tags():
    assert [json.loads(line)["id"] for line in SHIPPED.read_bytes().splitlines()] == list(shipped())
    assert replace(PUZZLES[0], themes=("sets",), difficulty="hard", chances={}).id == PUZZLES[0].id


@pytest.mark.slow
def test_every_puzzle_replays_values_every_answer_and_has_one_clear_best():
    for puzzle in PUZZLES:
        view = puzzle.view()
        best, second, *_rest = chances = list(puzzle.chances.values())
        assert set(puzzle.chances) <= set(view.legal)
        assert len(distinct_answers(view, [*puzzle.chances, *view.legal])) == len(chances) >= 3
        assert chances == sorted(chances, reverse=True)
        assert best - second >= (SOLVED_GAP if puzzle.exact else SEARCHED_GAP) - 0.001


@pytest.mark.slow
def test_the_solver_agrees_with_every_solved_puzzle():
    assert len(SOLVED) >= 20
    for puzzle in SOLVED:
        view = puzzle.view()
        found = analyse(view, work=10_000_000)
        assert found.exact and is_clear(view, found)
        assert effect_of(view, found.moves[0].move) == effect_of(view, puzzle.best)
        assert found.win_chance == pytest.approx(puzzle.chances[puzzle.best], abs=0.001)


@pytest.mark.slow
def test_the_plain_solver_agrees_with_the_shortest_puzzles():
    base = [puzzle for puzzle in SOLVED if not puzzle.rules.party]
    first, second, *_longer = sorted(base, key=lambda puzzle: (-len(puzzle.moves), len(puzzle.view().legal)))
    for puzzle in (first, second):
        payoff, legal = payoffs(game_of(puzzle), puzzle.seat), puzzle.view().legal
        secured = dict(zip(legal, payoff.min(axis=1), strict=True))
        assert secured.pop(puzzle.best) == pytest.approx(matrix_value(payoff))
        assert max(secured.values()) < matrix_value(payoff) - SOLVED_GAP + 0.001


@pytest.mark.slow
def test_a_fresh_search_agrees_with_a_sample_of_the_rest():
    for puzzle in SEARCHED[::10]:
        view = puzzle.view()
        best, second, *_rest = answers_of(view, analyse(view, seed=99))
        assert effect_of(view, best.move) == effect_of(view, puzzle.best), puzzle.id
        assert best.win_chance - second.win_chance > SEARCHED_GAP / 3, puzzle.id


def test_order_is_part_of_an_answer_only_where_it_changes_what_is_on_wasabi():
    hand = ["chopsticks", "wasabi", "squid", "egg", *["tempura"] * 6]
    game = scripted(Rules("base", 2), [hand, hand])
    for seat in (0, 1):
        game.play(seat, ["chopsticks"])
    view = game.view(0)
    assert effect_of(view, ("squid", "egg")) == effect_of(view, ("egg", "squid"))
    assert effect_of(view, ("wasabi", "tempura")) == effect_of(view, ("tempura", "wasabi"))
    assert effect_of(view, ("wasabi", "squid")) != effect_of(view, ("squid", "wasabi"))


@pytest.mark.parametrize(
    ("exact", "second", "error", "clear"),
    [(True, 0.3, 0, True), (True, 0.4, 0, False), (False, 0.4, 0.001, True), (False, 0.4, 0.02, False)],
)
def test_a_gap_counts_only_beyond_its_error(exact, second, error, clear):
    view = Game(seed=1).view(0)
    values = [
        MoveValue(move, chance, error, 0) for move, chance in zip(view.legal, (0.5, second), strict=False)
    ]
    assert is_clear(view, Analysis(exact, 0.5, tuple(values))) == clear


@pytest.mark.slow
def test_only_the_best_answer_is_right_and_a_wrong_one_gives_nothing_away():
    for puzzle in PUZZLES[::8]:
        view = puzzle.view()
        for move in view.legal[:8]:
            marked = mark(puzzle, move, ask)
            assert marked["right"] == (effect_of(view, move) == effect_of(view, puzzle.best))
            if not marked["right"]:
                (choice,) = marked["choices"]
                assert effect_of(view, choice["move"]) == effect_of(view, move)
                assert choice["ask"].endswith("True") and choice["win_chance"] < marked["best_chance"]
        assert mark(puzzle, puzzle.best, ask)["right"]
        assert [choice["move"] for choice in mark(puzzle, None, ask)["choices"]] == list(puzzle.chances)


def test_every_puzzle_has_its_day_before_any_repeats():
    days = [date(2030, 1, 1) + timedelta(days) for days in range(len(PUZZLES))]
    assert {of_the_day(day).id for day in days} == {puzzle.id for puzzle in PUZZLES}


@pytest.mark.slow
def test_the_command_adds_to_a_file_and_repeats_itself(tmp_path, capsys):
    first, second = tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    for file in (first, second):
        file.write_text(PUZZLES[0].to_line())  # with no end of line
        status, out, _err = run(capsys, file, "--count", 3, "--seed", 9, "--work", 60_000, "--tag", "easy")
        assert (status, out.splitlines()[0]) == (0, "Puzzles: 3")
    kept, *added = read_puzzles(first.read_bytes().splitlines())
    assert kept == PUZZLES[0] and first.read_bytes() == second.read_bytes()
    assert [(p.best in p.view().legal, p.difficulty) for p in added] == [(True, "easy")] * 2
    assert "--tag: " in run(capsys, first, "--tag", "pizza")[2]


@pytest.mark.slow
def test_a_recheck_corrects_or_retires_but_keeps_every_id_and_number(tmp_path, capsys):
    sharp, next_sharpest = sorted(SEARCHED, key=lambda puzzle: -sub(*list(puzzle.chances.values())[:2]))[:2]
    wrong = replace(sharp, chances=dict.fromkeys(reversed(sharp.chances), 0.5), former=None)
    opening = Game(Rules("base", 5), 1).view(0)
    unclear = Puzzle(opening.rules, 1, (), 0, dict.fromkeys(opening.legal, 0.2), False, ("sets",), "easy")
    before = [unclear, replace(unclear, seat=1), wrong, replace(next_sharpest, retired=True), SOLVED[0]]
    file = tmp_path / "old.jsonl"
    file.write_text("\n".join(puzzle.to_line() for puzzle in before))
    status, out, _err = run(capsys, file, "--recheck", "--seed", 9, "--work", 60_000)
    *after, added = read_puzzles(file.read_bytes().splitlines())
    assert status == 0 and [puzzle.id for puzzle in after] == [puzzle.id for puzzle in before]
    assert [puzzle.retired for puzzle in (*after, added)] == [True, True, False, False, False, False]
    assert (after[2].best, after[2].former, after[4]) == (sharp.best, wrong.best, SOLVED[0])
    assert after[2].chances[sharp.best] == pytest.approx(sharp.chances[sharp.best], abs=0.1)
    changes = ["has no clearly", "has no clearly", "is corrected from", "is back in rotation"]
    for number, (puzzle, change) in enumerate(zip(before, changes, strict=False), start=1):
        assert f"Puzzle {number}: {puzzle.id} {change}" in out
    assert f"Puzzle 6: {added.id} is new.\nPuzzles: 4\nRetired: 2" in out
    assert "No such file" in run(capsys, tmp_path / "absent.jsonl", "--recheck")[2]


@pytest.mark.parametrize(
    "line", [b"notes", b"[]", b'{"format": "sushigo-puzzle/1"}', b"\xff\xfe", b"[" * 9999]
)
@pytest.mark.parametrize("options", [[], ["--recheck"]])
def test_the_command_leaves_a_file_of_something_else_alone(line, options, tmp_path, capsys):
    file = tmp_path / "other.jsonl"
    file.write_bytes(b"\n" + line)
    status, _out, err = run(capsys, file, *options)
    assert status == 2 and "other.jsonl: line 2: not a sushigo-puzzle/1 puzzle" in err
    assert file.read_bytes() == b"\n" + line


def test_filters_unknown_puzzles_and_bad_answers(client):
    wanted = [p.id for p in PUZZLES if "maki" in p.themes and p.rules.players == 2]
    assert f">{len(wanted)} puzzles<" in client.get("/puzzles?theme=maki&players=2").text
    offered = client.get("/puzzles/next?theme=maki&players=2").url
    assert offered.path.removeprefix("/puzzles/") in wanted and offered.query == b"theme=maki&players=2"
    assert client.get("/puzzles/next?theme=pizza").url.path == "/puzzles"
    assert "No puzzle fits" in client.get("/puzzles?theme=<b>").text
    assert client.get("/puzzles/nothing").status_code == 404
    assert client.get("/puzzles/today").url.path.removeprefix("/puzzles/") in shipped()
    for body in ({}, {"move": "egg"}, {"move": []}, {"move": ["pizza"]}):
        assert client.post(f"/puzzles/{PUZZLES[0].id}/answer", json=body).status_code == 422


@pytest.mark.slow
def test_serving_puzzles_and_advice_does_not_load_numba(tmp_path):
    program = f"""
import pathlib, sys
from fastapi.testclient import TestClient
from sushigo.server.app import create_app
from sushigo.site.core.settings import Settings
client = TestClient(create_app(Settings(pathlib.Path(sys.argv[1]))))
for path in ("/puzzles", "/puzzles/today", "/learn/strategy"):
    client.get(path).raise_for_status()
client.post("/puzzles/{PUZZLES[0].id}/answer", json={{"move": None}}).raise_for_status()
assert "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program, tmp_path], check=True)
