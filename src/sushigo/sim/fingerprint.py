"""A digest of all that is compiled into a kernel: its code, its constants, and the same for every callee."""

import dis
import hashlib
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_LIBRARIES = ("numba", "llvmlite", "numpy", *sys.stdlib_module_names)
_MEMBERS = ("LOAD_ATTR", "LOAD_METHOD")


def fingerprint(function: FunctionType, portable: bool = False) -> bytes:
    """Code counts as the bytecode that is running or, if `portable` to other Pythons, as its source."""
    reached, digest = {function: None}, hashlib.sha256()
    waiting = [function]
    for each in waiting:
        own, callees = _reading(each, portable)
        digest.update(own)
        waiting += [callee for callee in callees if callee not in reached]
        reached |= dict.fromkeys(callees)
    return digest.digest()


@cache
def _reading(function: FunctionType, portable: bool) -> tuple[bytes, list[FunctionType]]:
    """A digest of one function's code and constants, and the functions that it names."""
    callees: list[FunctionType] = []

    def parts(value: Any) -> object:
        if isinstance(value, ModuleType):
            return value.__name__
        if isinstance(value, CodeType) and portable:
            return inspect.getsource(value)
        if isinstance(value, CodeType):
            return value.co_code, value.co_names, value.co_varnames, parts(value.co_consts)
        if isinstance(value, np.ndarray):
            return str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest()
        if isinstance(value, tuple | list):
            return getattr(value, "_fields", ()), [parts(item) for item in value]
        if isinstance(value, frozenset):
            return sorted(map(repr, value))
        plain = inspect.unwrap(value)  # from within a dispatcher or an intrinsic
        if not isinstance(plain, FunctionType | type):
            return repr(value)
        if _is_library(plain.__module__):
            return plain.__module__, plain.__qualname__
        if isinstance(plain, type):
            members = [(name, member) for name, member in vars(plain).items() if name != "__firstlineno__"]
            return [(k, parts(v)) for k, v in members if k == "_fields" or isinstance(v, FunctionType | int)]
        callees.append(plain)
        return plain.__qualname__, getattr(value, "targetoptions", None)

    named = sorted(dict(_named(function.__code__, function.__globals__)).items())
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    whole = parts([function.__code__, function.__defaults__, named, enclosed])
    return hashlib.sha256(repr(whole).encode()).digest(), callees


def _named(code: CodeType, namespace: dict[str, Any]) -> Iterator[tuple[str, object]]:
    """The globals that code reads, and the members that it reads of our own modules, by name."""
    name, value = "", None
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            yield (name := step.argval), (value := namespace.get(step.argval))
        elif step.opname in _MEMBERS and isinstance(value, ModuleType) and not _is_library(value.__name__):
            yield (name := f"{name}.{step.argval}"), (value := getattr(value, step.argval))
        elif step.opname != "EXTENDED_ARG":
            value = None
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _named(inner, namespace)


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES
