import json
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from support.games import label, positions, random_game, swap_hidden

from sushigo import Game, InputError, Rules, bots
from sushigo.cli import main
from sushigo.coach.choice import percent
from sushigo.coach.hints import grade, hint
from sushigo.coach.review import Decision, decisions, judge, summary
from sushigo.rules.record import cut_record
from sushigo.search.analysis import MoveValue, analyse

DUEL = random_game(Rules(), 3).record()


def run(capsys, tmp_path, command, record, *options):
    (tmp_path / "game.json").write_text(json.dumps(record))
    with pytest.raises(SystemExit) as stopped:
        main([command, str(tmp_path / "game.json"), *options])
    return stopped.value.code, *capsys.readouterr()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("round", "turn", "exact"), [(0, 0, False), (1, 6, False), (2, 4, True), (2, 9, True)]
)
def test_a_hint_lists_every_move_best_first(round, turn, exact, capsys, tmp_path):
    record = cut_record(DUEL, round, turn)
    options = ("--seat", "1", "--seed", "5", "--work", "20000", "--json")
    status, out, _ = run(capsys, tmp_path, "hint", record, *options)
    found = json.loads(out)
    chances = [move["win_chance"] for move in found["moves"]]
    assert (status, found["exact"], chances) == (0, exact, sorted(chances, reverse=True))
    assert sorted(tuple(move["move"]) for move in found["moves"]) == sorted(Game.replay(record).options(1))
    assert sum(move["probability"] for move in found["moves"]) == pytest.approx(1)
    assert all(move["why"] for move in found["moves"])
    assert run(capsys, tmp_path, "hint", record, *options)[1] == out


@pytest.mark.parametrize(
    ("command", "record", "seat", "message"),
    [
        ("hint", DUEL, "0", "this game is over"),
        ("hint", {**DUEL, "rounds": DUEL["rounds"][:1]}, "0", "round 2: its 'hands' are missing"),
        ("hint", cut_record(DUEL, 0, 1), "2", "seat must be 0 to 1"),
        ("review", cut_record(DUEL, 2, 9), "0", "not over"),
        ("review", DUEL, "-1", "seat must be 0 to 1"),
    ],
)
def test_refusals(command, record, seat, message, capsys, tmp_path):
    status, out, error = run(capsys, tmp_path, command, record, "--seat", seat)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert message in error


@pytest.mark.slow
def test_a_hint_does_not_change_when_hidden_cards_are_swapped():
    game = next(game for game in positions(Rules("base", 4), 1) if game.turn == 1)
    twin = swap_hidden(game, 0, Random(1))
    assert twin.record() != game.record()
    assert hint(twin.view(0), 1, 10_000) == hint(game.view(0), 1, 10_000)


@pytest.mark.parametrize(
    ("chance", "error", "exact", "expected"),
    [
        (0.695, 0.001, False, "close"),
        (0.695, 0, True, "good"),
        (0.68, 0.04, False, "close"),
        (0.62, 0.04, False, "inaccuracy"),
        (0.654, 0.001, False, "inaccuracy"),  # shown as 70% and 65%
        (0.02, 0.22, False, "blunder"),
        (0.66, 0.001, False, "good"),
        (0.64, 0.001, False, "inaccuracy"),
        (0.59, 0.001, False, "mistake"),
        (0.54, 0.001, False, "blunder"),
    ],
)
def test_grades_allow_for_sampling_error(chance, error, exact, expected):
    assert (
        grade(MoveValue(("egg",), 0.7, error, 1), MoveValue(("squid",), chance, error, 0), exact) == expected
    )


@pytest.mark.slow
def test_a_terrible_pair_with_chopsticks_is_a_blunder_and_is_searched_well():
    game, move = Game(Rules(), 24), ("maki1", "egg")
    game.play(0, ["chopsticks"])
    game.play(1, bots.make("medium", 1).choose(game.view(1)))
    view = game.view(0)
    assert {choice.move: choice.grade for choice in hint(view).moves}[move] == "blunder"
    assert judge(Decision(view, move, ())).played.grade == "blunder"
    errors = {value.move: value.error for value in analyse(view, played=move).moves}
    assert errors[move] < 0.008 < max(errors.values()) < 0.03
    with pytest.raises(InputError, match="not a legal move"):
        analyse(view, played=("eel",))


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [Rules("base", 3), Rules("base", 2, ["dummy"]), Rules("party", 3, menu="master")], ids=label
)
def test_grades_follow_the_chances_shown(rules):
    order = ["best", "close", "good", "inaccuracy", "mistake", "blunder"]
    for game in positions(rules, 1):
        moves = hint(game.view(min(game.waiting)), work=3000).moves
        ranks = [order.index(choice.grade) for choice in moves]
        assert ranks == sorted(ranks)
        for choice, rank in zip(moves, ranks, strict=True):
            lost = percent(moves[0].win_chance) - percent(choice.win_chance)
            assert max(rank - 2, 0) == min(lost // 5, 3)


@pytest.mark.slow
def test_an_endgame_that_is_slow_to_solve_is_estimated_and_says_so():
    view = Game.replay(json.loads(Path(__file__).with_name("slow-endgame.json").read_text())).view(0)
    assert not hint(view, quick=True).exact
    assert not judge(Decision(view, view.legal[0], ())).exact
    assert hint(Game.replay(cut_record(DUEL, 2, 4)).view(0), quick=True).exact


@pytest.mark.slow
def test_ctrl_c_inside_a_callback_from_c_ends_a_review_in_silence():
    code = """
import ctypes, signal
from sushigo.cli import main, review
review.judge = lambda *_: ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()
main(["review", "-"])
"""
    done = subprocess.run(
        [sys.executable, "-c", code], input=json.dumps(DUEL), capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules("base", 3), Rules("party", 3, menu="master")], ids=["base", "party"])
def test_luck_and_skill_add_up_to_the_result(rules):
    game, made = decisions(random_game(rules, 2).record(), 1)
    review = summary(game, 1, made, [judge(decision, work=5000) for decision in made])
    assert review["start"] + review["skill"] + review["luck"] == pytest.approx(review["end"])
    assert review["end"] == (1 in game.result().winners)
    assert review["skill"] < -0.05  # random picks give chances away
    assert max(review["picks"], key=lambda pick: pick["cost"]) in [
        review["picks"][at] for at in review["moments"]
    ]
    assert all(decision.view.seat == 1 and decision.move in decision.view.legal for decision in made)


@pytest.mark.slow
def test_the_review_command(capsys, tmp_path):
    status, out, _ = run(capsys, tmp_path, "review", {**DUEL, "names": ["Ana", "Bo"]}, "--seat", "1")
    assert status == 0
    assert f"with {Game.replay(DUEL).result().totals[1]} points" in out
    assert out.startswith("Bo ")
    assert out.count("/learn/lesson/") == 3


@pytest.mark.slow
def test_the_server_receives_a_verdict_without_loading_numba():
    verdict = judge(decisions(DUEL, 0)[1][0], work=5000)
    code = "import pickle, sys, sushigo.site.coach.jobs; pickle.load(sys.stdin.buffer); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(verdict), capture_output=True)
    assert b"sushigo.coach.choice" in done.stdout.split()
    assert b"numba" not in done.stdout.split()
