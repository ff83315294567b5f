"""The compiled code's cache, in a package of two tiny files."""

import subprocess
import sys

CALLER = """from sushigo.fast.jit import announce_compilation, kernel
from .callee import number

@kernel
def twice():
    return 2 * number()

with announce_compilation():
    print(twice())
"""
CALLEE = "from sushigo.fast.jit import helper\n\n@helper\ndef number():\n    return {}\n"


def test_code_is_cached_until_a_callee_changes_and_compiling_is_announced_once(tmp_path):
    def run():
        done = subprocess.run(
            [sys.executable, "-B", "-m", "tiny.caller"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=True,
        )
        return int(done.stdout), done.stderr.count("Compiling")

    (tmp_path / "tiny").mkdir()
    (tmp_path / "tiny/caller.py").write_text(CALLER)
    (tmp_path / "tiny/callee.py").write_text(CALLEE.format(1))
    assert [run(), run()] == [(2, 1), (2, 0)]
    (tmp_path / "tiny/callee.py").write_text(CALLEE.format(4))
    assert run() == (8, 1)
