"""Keeps compiled functions on disk, and knows when they are stale.

Numba's own cache looks only at the file that defines a function. This one goes by its `fingerprint`.
"""

import hashlib
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

from sushigo.files.writing import replacing
from sushigo.sim import prebuilt
from sushigo.sim.fingerprint import fingerprint


class _Files:
    """One file for each signature. A file that cannot be read or written only costs a compilation."""

    def __init__(self, folder: str, function: FunctionType, options: object) -> None:
        self.folder, self.function, self.options = Path(folder), function, options

    def load(self, key: Any) -> Any:
        with suppress(Exception):  # a damaged pickle can raise anything
            stamp, check, data = pickle.loads(self._path(key).read_bytes())
            if stamp == self._stamp(key) and check == hashlib.sha256(data).digest():
                return pickle.loads(data)
        return prebuilt.load(self.function, self.options, key[0])

    def save(self, key: Any, compiled: Any) -> None:
        data = dumps(compiled)  # type: ignore[no-untyped-call]
        with replacing(self._path(key)) as draft:
            draft.write_bytes(dumps((self._stamp(key), hashlib.sha256(data).digest(), data)))  # type: ignore[no-untyped-call]

    def _stamp(self, key: Any) -> object:
        return fingerprint(self.function), self.options, key[0]

    def _path(self, key: Any) -> Path:
        signature, processor, (_code, closure) = key
        variant = repr((numba.__version__, sys.version_info[:2], signature, processor, closure))
        name = f"{Path(self.function.__code__.co_filename).stem}.{self.function.__name__}"
        return self.folder / f"{name}.{hashlib.sha256(variant.encode()).hexdigest()[:12]}.nbc"


class KernelCache(FunctionCache):
    def __init__(self, function: FunctionType, options: object) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self.options = options
        self._cache_file: Any = _Files(self.cache_path, function, options)
        self.lock = Path(self.cache_path, f"{function.__module__}.{function.__name__}.lock")

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]
