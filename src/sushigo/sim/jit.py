"""How this project compiles with Numba, and how it says so the first time."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import parent_process
from typing import IO, Any, TypeVar, cast

from numba.core import config, event, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from sushigo.sim import NOTICE
from sushigo.sim.jit_cache import KernelCache
from sushigo.sim.jit_off import interpreted

F = TypeVar("F", bound=Callable[..., Any])

_NARROW = (types.int8, types.int16, types.int32, types.uint8, types.uint16, types.uint32)
_LOADING_SECONDS = 2.0


class Dispatcher(CPUDispatcher):
    """Compiles a callee once for all integers, where Numba would for each constant and each width."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        plain = [cast(Any, types).unliteral(arg) for arg in args]
        widened = [types.int64 if arg in _NARROW else arg for arg in plain]
        return cast(Any, super()).get_call_template(tuple(widened), kws)

    def compile(self, sig: Any) -> Any:
        """One process compiles a kernel, and the others that want it wait for its file."""
        with global_compiler_lock, ExitStack() as stack:
            with suppress(ImportError, OSError, AttributeError):  # on Windows, or with no cache
                if not self.is_compiling:
                    _lock(stack.enter_context(cast(Any, self)._cache.lock.open("w")))
            return cast(Any, super()).compile(sig)


def _lock(file: IO[str]) -> None:
    """A wait for longer than a kernel takes to load is a wait for the compiler, and is announced.

    The waiting thread announces it, so that whoever is told can give up the wait by raising.
    """
    import fcntl

    deadline = time.monotonic() + _LOADING_SECONDS
    while time.monotonic() < deadline:
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return
        time.sleep(0.01)
    _announcer.announce()
    fcntl.flock(file, fcntl.LOCK_EX)


def _compiled(function: F, **options: bool) -> F:
    if cast(Any, config).DISABLE_JIT:
        return cast(F, interpreted(function))
    shared = {"nopython": True, "nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    dispatcher = cast(Any, Dispatcher)(function, targetoptions=shared | options)
    with suppress(RuntimeError, OSError):  # nowhere to write, or no source file: compile in every process
        dispatcher._cache = KernelCache(dispatcher.py_func, shared | options)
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
    """Tells each open block of a compilation, once. Outside any block it tells standard error, once."""

    def __init__(self) -> None:
        self.blocks: list[list[Callable[[str], object]]] = []  # for each, whom it has yet to tell
        self.said = parent_process() is not None  # a worker leaves it to whoever gave it the work

    def on_start(self, event: Any) -> None:
        if isinstance(event.data["dispatcher"], Dispatcher):
            self.announce()

    def announce(self) -> None:
        untold = [block.pop() for block in self.blocks if block]
        for say in untold if self.blocks or self.said else [_to_standard_error]:
            say(NOTICE)
        self.said = True

    def on_end(self, event: object) -> None:
        """Only the start is worth a line."""


def _to_standard_error(notice: str) -> None:
    print(notice, file=sys.stderr, flush=True)


_announcer = _Announcer()
cast(Any, event).register("numba:compile", _announcer)


@contextmanager
def announce_compilation(say: Callable[[str], object] | None = None) -> Iterator[None]:
    """Say once if anything in the block has to be compiled: to `say`, an outer block or standard error."""
    block: list[Callable[[str], object]]
    block = [say] if say else [] if _announcer.blocks else [_to_standard_error]
    _announcer.blocks = [*_announcer.blocks, block]
    try:
        yield
    finally:
        _announcer.blocks = [other for other in _announcer.blocks if other is not block]
