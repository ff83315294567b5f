"""How this project compiles with Numba, and how it says so the first time.

Numba's own cache looks only at the file that defines a function, so it would keep stale code after an edit
to a callee elsewhere or to a card. The decorators here stamp the cache with all of those.
"""

import hashlib
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba.core import event, types
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.registry import CPUDispatcher

F = TypeVar("F", bound=Callable[..., Any])

PACKAGE = Path(__file__).parent.parent
NOTICE = "Compiling the simulator. This happens once and can take a minute."
_IMPORT = re.compile(r"^from (sushigo\.|\.)([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_NARROW = (types.int8, types.int16, types.int32, types.uint8, types.uint16, types.uint32)
_COMPILED_PARTS = ("fast", "bots", "envs", "coach", "train")


@cache
def _imports(source: Path) -> list[Path]:
    """The files that `source` imports from the parts of the package that hold compiled code."""
    found = []
    for root, module, names in _IMPORT.findall(source.read_text(encoding="utf-8")):
        place = (source.parent if root == "." else PACKAGE).joinpath(*module.split("."))
        if root == "." or module.startswith(_COMPILED_PARTS):
            found += [place.with_suffix(".py"), *(place / f"{n}.py" for n in re.findall(r"\w+", names))]
    return [path for path in found if path.is_file()]


@cache
def source_stamp(source: Path) -> str:
    """A digest of `source`, of all that it imports, directly or not, and of the cards' definitions."""
    from sushigo.fast.catalogue import FINGERPRINT

    files = [source]
    for file in files:
        files += [path for path in dict.fromkeys(_imports(file)) if path not in files]
    return hashlib.sha256(FINGERPRINT + b"".join(file.read_bytes() for file in files)).hexdigest()


class _StampedCache(FunctionCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        cast(Any, super()).__init__(function)
        inner = cast(Any, self)
        stamp = source_stamp(Path(function.__code__.co_filename))
        inner._cache_file = cast(Any, IndexDataCacheFile)(inner._cache_path, inner._impl.filename_base, stamp)


class _Dispatcher(CPUDispatcher):
    """Compiles a callee once for all integers, where Numba would for each constant and each width."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        plain = [cast(Any, types).unliteral(arg) for arg in args]
        widened = [types.int64 if arg in _NARROW else arg for arg in plain]
        return cast(Any, super()).get_call_template(tuple(widened), kws)


def _compiled(function: F, **options: bool) -> F:
    shared = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    dispatcher = cast(Any, _Dispatcher)(function, targetoptions=shared | options)
    try:
        dispatcher._cache = _StampedCache(function)
    except (RuntimeError, OSError):  # nowhere to write, or no source file: compile in every process
        return cast(F, dispatcher)
    return cast(F, dispatcher)


def driver(function: F) -> F:
    """Compile a function that may allocate arrays."""
    return _compiled(function, _nrt=True)


def kernel(function: F) -> F:
    """Compile a function that allocates nothing, and so needs no reference counting."""
    return _compiled(function, _nrt=False)


def helper(function: F) -> F:
    """Compile a kernel that only other compiled code may call."""
    return _compiled(function, _nrt=False, no_cpython_wrapper=True)


def inline(function: F) -> F:
    """Compile a helper into each of its callers."""
    return _compiled(function, _nrt=False, no_cpython_wrapper=True, forceinline=True)


class _Announcer(event.Listener):
    def __init__(self, say: Callable[[str], object]) -> None:
        self.say = say
        self.said = False

    def on_start(self, event: object) -> None:
        if not self.said:
            self.said = True
            self.say(NOTICE)

    def on_end(self, event: object) -> None:
        """Only the start is worth a line."""


@contextmanager
def announce_compilation(say: Callable[[str], object] | None = None) -> Iterator[None]:
    """Say once, on standard error by default, if anything in the block has to be compiled."""
    announcer = _Announcer(say or (lambda notice: print(notice, file=sys.stderr, flush=True)))
    with cast(Any, event).install_listener("numba:compile", announcer):
        yield
