import json
import os
import signal
import subprocess
import sys
from io import StringIO
from random import Random

import psutil
import pytest
from rich.console import Console
from support.games import positions, staged
from support.process import running
from support.tables import wait_for

from sushigo import Game, Rules
from sushigo.cli.terminal.prompts import Asker

PLAY = [sys.executable, "-m", "sushigo", "play"]


def run(*options, typed=""):
    return subprocess.run([*PLAY, *options], input=typed, capture_output=True, text=True, timeout=120)


def asker(answers):
    console = Console(file=StringIO(), width=100)
    console.input = lambda _prompt: next(answers)
    return Asker(console, {})


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--variant", "dummy"], ["--menu", "master", "--players", "8"]])
def test_a_whole_game(options, tmp_path):
    out = tmp_path / "game.json"
    done = run(*options, "--seed", "3", "--name", "[bold]Jo", "--out", str(out), typed="1\n" * 120 + "n\n")
    game = Game.replay(json.loads(out.read_text()))
    assert (done.returncode, done.stderr, game.over) == (0, "", True)
    assert f"with {max(game.result().totals[: game.rules.players])} points" in done.stdout
    assert "[bold]Jo played" in done.stdout


@pytest.mark.slow
def test_the_end_of_input_leaves_cleanly_and_the_game_can_be_resumed(tmp_path):
    out = str(tmp_path / "game.json")
    first = run("--out", out, "--seed", "1", typed="1\n1\n")
    assert (first.returncode, first.stderr) == (0, "")
    assert "turn 3 of 9" in run("--resume", out, typed="q\n").stdout


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_leaves_cleanly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with running(
        PLAY, **pipes, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        while process.stdout.read(1) not in (">", ""):
            pass
        # Python misses a signal that comes in the instant before it starts to wait for input.
        wait_for(lambda: psutil.Process(process.pid).status() == psutil.STATUS_SLEEPING)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
        assert "Thanks for playing" in process.stdout.read()
        assert process.stderr.read() == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--bot", "meduim"], "medium"),
        (["--players", "9", "--menu", "surprise"], "2 to 8"),
        (["--players", "2", "--bot", "easy", "--bot", "easy"], "only 1 other seats"),
        (["--players", "many"], "--players"),
        (["--resume", "missing.json"], "missing.json: No such file"),
    ],
)
def test_bad_options_get_one_line(options, message):
    done = run(*options)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_cards_by_name_with_a_second_thought_and_chopsticks():
    game = staged(Rules(), [["chopsticks", "egg"], ["wasabi", "egg"]], [(1, 0, "squid"), (1, 0, "sashimi")])
    game.play(0, ["chopsticks"])
    game.play(1, ["egg"])
    ask = asker(iter(["s", "99", "Squid Nigiri", "b", "WAS", "squid"]))
    assert ask.move(game.view(0), ["A", "B"]) == ("wasabi", "squid")
    assert "could be several" in ask.console.file.getvalue()


@pytest.mark.slow
def test_any_answers_end_in_a_legal_move_in_every_phase():
    random, phases = Random(1), set()
    ask = asker(iter(lambda: random.choice(["", "1", "2", "3", "1 2", "b", "x"]), None))
    for seed in range(12):
        for specials in ("spoon takeout", "menu special-order", "chopsticks special-order"):
            rules = Rules("party", 4, menu=["maki", "eel", "miso", "onigiri", *specials.split(), "fruit"])
            for game in positions(rules, seed):
                view = game.view(game.waiting[0])
                if view.phase != "pick" or seed == 0:
                    assert ask.move(view, "ABCD") in view.legal
                    phases.add(view.phase)
    assert len(phases) == 7


@pytest.mark.slow
def test_with_no_bot_named_a_newcomers_opponents_introduce_themselves():
    said = run("--players", "4", typed="q\n").stdout
    assert "Bubu the pufferfish, level 2. Forgets all about pudding." in said
    assert "Pip the snail" in said and "Bubu 3" in said
