"""The kernels that come compiled in the package."""

import os
import subprocess
import sys

import pytest

from sushigo.sim import prebuilt

REHEARSAL = """from sushigo.coach.rehearsal import rehearse
from sushigo.sim.jit import announce_compilation

def refuse(notice):
    raise SystemExit("a kernel that a hint needs has changed: run scripts/prebuild")

with announce_compilation(refuse):
    rehearse(lambda *call: None)
"""


@pytest.mark.skipif(not prebuilt.fits_here(), reason="they are for x86-64 Linux with AVX2")
def test_with_an_empty_cache_hints_and_bots_compile_nothing(tmp_path):
    empty = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", REHEARSAL], env=empty, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_processor_without_their_instructions_gets_none(monkeypatch):
    monkeypatch.setattr(prebuilt.llvm, "get_host_cpu_features", lambda: {"avx2": False, "sse2": True})
    assert not prebuilt.fits_here.__wrapped__()
