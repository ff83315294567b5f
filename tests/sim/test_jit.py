"""The compiled code's cache, in two tiny packages."""

import subprocess
import sys

import pytest
from support.process import running

CALLER = """import elsewhere.callee
from sushigo.sim.jit import announce_compilation, kernel

@kernel
def twice():
    return 2 * elsewhere.callee.number()

with announce_compilation():
    print(twice())
"""
CALLEE = """from sushigo.sim.jit import helper
from .values import TABLE

@helper
def number():
    return TABLE[1] + {}
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Prints a number. Gives that, and how often compiling was announced."""

    def run(added=0, constant=1):
        (tmp_path / "elsewhere/callee.py").write_text(CALLEE.format(added))
        (tmp_path / "elsewhere/values.py").write_text(f"import numpy\nTABLE = numpy.array([0, {constant}])")
        command = [sys.executable, "-B", "-m", "caller"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True, timeout=120)
        return int(done.stdout), done.stderr.count("Compiling")

    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "caller.py").write_text(CALLER)
    return run


def test_code_is_cached_until_a_callee_or_its_constant_changes_in_any_package(run):
    assert [run(), run(), run(added=3), run(added=3, constant=2)] == [(2, 1), (2, 0), (8, 1), (10, 1)]


@pytest.mark.parametrize("block", ["if True", "with announce_compilation(), announce_compilation()"])
def test_compiling_is_announced_once_in_no_block_and_in_two(run, tmp_path, block):
    (tmp_path / "caller.py").write_text(CALLER.replace("with announce_compilation()", block))
    assert run() == (2, 1)


def test_waiting_for_another_process_to_compile_is_announced(run, tmp_path):
    fcntl = pytest.importorskip("fcntl")
    run()
    with next(tmp_path.rglob("*.twice.lock")).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with running([sys.executable, "-B", "-m", "caller"], cwd=tmp_path, **pipes) as waiting:
            assert waiting.stderr.readline().startswith("Compiling")
            fcntl.flock(lock, fcntl.LOCK_UN)
            assert waiting.communicate(timeout=120) == ("2\n", "")


def test_whoever_is_told_of_a_wait_for_the_compiler_can_give_it_up(run, tmp_path):
    fcntl = pytest.importorskip("fcntl")
    run()
    (tmp_path / "caller.py").write_text(CALLER.replace("compilation()", "compilation(exit)"))
    with next(tmp_path.rglob("*.twice.lock")).open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        command = [sys.executable, "-B", "-m", "caller"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (1, "") and done.stderr.startswith("Compiling")


def test_a_damaged_or_unwritable_cache_only_costs_a_compilation(run, tmp_path):
    run()
    callers, callees = sorted(tmp_path.rglob("*.nbc"))
    callers.write_bytes(b"")
    callees.unlink()
    callees.mkdir()  # which not even root can read as a file, or replace
    assert [run(), run()] == [(2, 1), (2, 0)]


PLAY = """from sushigo import Game, Rules, bots
from sushigo.sim.engine import step
for rules in (Rules("base", 2), Rules("party", 3, menu="master")):
    game, bot = Game(rules, seed=1), bots.make("hard", seed=1)
    while not game.round:
        for seat in game.waiting:
            game.play(seat, bot.choose(game.view(seat)))
    print(game.record()["rounds"][0]["turns"])
print(hasattr(step, "signatures"))
"""


def test_with_the_compiler_switched_off_the_same_game_is_played_in_plain_python(monkeypatch):
    def play(disabled):
        monkeypatch.setenv("NUMBA_DISABLE_JIT", disabled)
        return subprocess.check_output([sys.executable, "-c", PLAY], text=True, timeout=600).splitlines()

    *games, compiled = play("0")
    assert (compiled, play("1")) == ("True", [*games, "False"])
