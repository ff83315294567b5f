"""Kernels that come compiled in the package, so that a first hint does not wait.

They are Numba's own cache entries, for Linux on any x86-64 processor with AVX2. Elsewhere, with another
release of Numba, or after a kernel's source has changed, none fits, and Numba compiles as usual.
`scripts/prebuild` renews them.
"""

import hashlib
import lzma
import pickle
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import config

from sushigo.sim.fingerprint import fingerprint

FOLDER = Path(__file__).with_name("compiled")
_NEEDS = ("avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe")


@cache
def fits_here() -> bool:
    """Whether this machine can run them, and nobody has told Numba to compile in some other way."""
    told: Any = config
    plain = told.CPU_NAME is None and told.CPU_FEATURES is None and told.OPT == 3 and not told.BOUNDSCHECK
    linux = llvm.get_process_triple() == "x86_64-unknown-linux-gnu"
    return plain and linux and all(map(llvm.get_host_cpu_features().get, _NEEDS))


def path_of(function: FunctionType, options: object, signature: object) -> Path:
    release = numba.__version__.split(".")[:2]
    stamp = hashlib.sha256(repr((release, fingerprint(function, portable=True), options, signature)).encode())
    return FOLDER / f"{_name(function)}.{stamp.hexdigest()[:12]}.xz"


def _name(function: FunctionType) -> str:
    return f"{function.__module__.removeprefix('sushigo.')}.{function.__name__}"


def load(function: FunctionType, options: object, signature: object) -> Any:
    """A kernel as Numba's cache would hold it, or None."""
    if not fits_here() or not any(FOLDER.glob(f"{_name(function)}.*")):
        return None
    path = path_of(function, options, signature)
    return pickle.loads(lzma.decompress(path.read_bytes())) if path.exists() else None
