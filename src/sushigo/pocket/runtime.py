"""Gathers what runs in the browser: Pyodide, the libraries, this package and its kernels, all compiled."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable
from fnmatch import fnmatch
from pathlib import Path

from sushigo.i18n import LANGUAGES
from sushigo.pocket.compiler import SETTINGS

Files = dict[str, bytes]

PACKAGE = Path(__file__).parents[1]
_PLATFORMS = (
    "pyemscripten_2026_0_wasm32",
    "manylinux2014_x86_64",
)  # the second for MarkupSafe's plain Python
_LEFT_OUT = """
    _pyrepl _pydecimal _pydatetime _pyio asyncio/windows_* asyncio/proactor_events asyncio/tools bdb cmd
    cProfile compileall concurrent/interpreters concurrent/futures/process configparser dbm doctest
    email/mime encodings/cp[0-9][0-9][0-9] encodings/mac_* ftplib http/cookiejar http/server imaplib
    logging/config logging/handlers mailbox modulefinder multiprocessing optparse pdb pickletools plistlib
    poplib profile pstats pyclbr pydoc smtplib socketserver symtable tabnanny tarfile trace tracemalloc
    unittest venv wave wsgiref xmlrpc zipapp
"""
_UNUSED_STANDARD = tuple(f"{name}[./]*" for name in _LEFT_OUT.split())
_USED_STANDARD = ("encodings/cp437.*",)
_UNUSED = (
    "*.dist-info/*", "*.pyi", "*.c", "*.h", "*.pxd", "*.pyx", "*.a", "*.md", "*linux-gnu.so", "*/tests/*",
    "*_tests.*", "babel/locale-data/*", "babel/messages/frontend.py", "pydantic/v1/*", "pydantic/mypy.py",
    "anyio/_backends/_trio.py", "dateutil/zoneinfo/*.gz", "numpy/*/_examples/*",
    *(f"numpy/{part}/*" for part in ("f2py", "fft", "ma", "polynomial", "testing", "_pyinstaller")),
    *(f"sushigo/{part}/*" for part in ("arena", "cli", "envs", "server", "train", "*/scripts", "*/styles")),
    "sushigo/site/core/static/*", "sushigo/sim/compiled/*",
)  # fmt: skip
_USED = tuple(f"babel/locale-data/{name}.dat" for name in ("root", *LANGUAGES))
_READERS = tuple(
    f"{name}/*" for name in ("charset_normalizer", "dateutil", "defusedxml", "et_xmlfile", "openpyxl")
)
_COACH = ("numpy/*", "sushigo/net/*", "sushigo/search/*", "sushigo/sim/*", "sushigo/pocket/kernels.*")


def gather(pyodide: Path, pins: Path, work: Path) -> dict[str, Files]:
    """The files of the packs that hold Python. Each slow step is kept in `work` until its input changes."""

    def compile_python(folder: Path) -> None:
        subprocess.run(["node", Path(__file__).with_name("precompile.mjs"), pyodide, folder], check=True)

    def standard(folder: Path) -> None:
        shutil.unpack_archive(pyodide / "python_stdlib.zip", folder)
        _prune(folder, _UNUSED_STANDARD, _USED_STANDARD)
        compile_python(folder)

    def libraries(folder: Path) -> None:
        options = [
            "--python-version=3.14",
            *(f"--platform={name}" for name in _PLATFORMS),
            "--only-binary=:all:",
        ]
        options += ["--quiet", "--disable-pip-version-check", "--no-deps", "--require-hashes"]
        subprocess.run(
            [sys.executable, "-m", "pip", "download", *options, "-r", pins, "-d", folder], check=True
        )
        for wheel in list(folder.iterdir()):
            shutil.unpack_archive(wheel, folder, "zip")
            wheel.unlink()
        _prune(folder, _UNUSED, _USED)
        compile_python(folder)

    def own(folder: Path) -> None:
        write(folder, ours)
        compile_python(folder)

    def kernels(folder: Path) -> None:
        (place := folder / "sushigo/pocket").mkdir(parents=True)
        settings = {**os.environ, **SETTINGS, "NUMBA_CACHE_DIR": str(work / "numba")}
        command = [sys.executable, "-W", "ignore", "-m", "sushigo.pocket.compiler", str(place)]
        subprocess.run(command, env=settings, check=True)

    ours = {
        f"sushigo/{name}": data
        for name, data in read(PACKAGE).items()
        if not _matches(f"sushigo/{name}", _UNUSED)
    }
    compiled_in = ("sushigo/rules/*.py", "sushigo/pocket/c*.py", "sushigo/coach/rehearsal.py", *_COACH[1:-1])
    recipe = [repr((_UNUSED, _UNUSED_STANDARD, _USED)).encode(), (pyodide / "package.json").read_bytes()]
    files = _kept(work, libraries, [*recipe, pins.read_bytes()]) | _kept(work, own, [*recipe, *ours.values()])
    files |= _kept(work, kernels, [data for name, data in ours.items() if _matches(name, compiled_in)])
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as stored:
        for name, data in _kept(work, standard, recipe).items():
            stored.writestr(zipfile.ZipInfo(name), data)
    python = {name: (pyodide / name).read_bytes() for name in ("pyodide.asm.wasm", "pyodide-lock.json")}
    module = (pyodide / "pyodide.asm.mjs").read_bytes()  # which becomes the body of a function
    python["pyodide.asm.js"] = b'"use strict";' + module.replace(b"import.meta", b"meta").replace(
        b"export default", b"return"
    )
    return {
        "python": {**python, "python_stdlib.zip": archive.getvalue()},
        "site": {name: data for name, data in files.items() if not _matches(name, _COACH + _READERS)},
        "readers": {name: data for name, data in files.items() if _matches(name, _READERS)},
        "coach": {name: data for name, data in files.items() if _matches(name, _COACH)},
    }


def read(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (path := folder / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _kept(work: Path, make: Callable[[Path], None], inputs: Iterable[bytes]) -> Files:
    folder = work / f"{make.__name__}-{hashlib.sha256(b''.join(inputs)).hexdigest()[:16]}"
    if not folder.exists():
        print(f"Compiling for the browser: {make.__name__}", file=sys.stderr)
        for old in work.glob(f"{make.__name__}-*"):
            shutil.rmtree(old)
        (draft := work / f"{make.__name__}-draft").mkdir(parents=True)
        make(draft)
        draft.rename(folder)
    return read(folder)


def _prune(folder: Path, unused: Iterable[str], used: Iterable[str]) -> None:
    for name in read(folder):
        if _matches(name, unused) and not _matches(name, used):
            (folder / name).unlink()


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)
