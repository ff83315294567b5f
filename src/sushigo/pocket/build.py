"""Builds the pocket edition: `scripts/site OUT [--base /path/]`."""

import argparse
import gzip
import hashlib
import json
import re
import shutil
from pathlib import Path

from sushigo.i18n import LANGUAGES
from sushigo.pocket.reading import render_all
from sushigo.pocket.runtime import Files, gather, read, write
from sushigo.rules import InputError
from sushigo.site.core.pages import STATIC

_HERE = Path(__file__).parent
_FOLDERS = STATIC | {f"/static/pocket/{kind}": _HERE / kind for kind in ("scripts", "styles")}
_TYPES = {
    "html": "text/html; charset=utf-8", "js": "text/javascript; charset=utf-8", "css": "text/css",
    "svg": "image/svg+xml", "png": "image/png", "woff2": "font/woff2", "json": "application/json",
}  # fmt: skip
_WORKER = "worker.js"
_WORKER_START = b'import { serve } from "./static/pocket/scripts/service.js";\nserve('


def build(out: Path, base: str, checkout: Path, work: Path) -> dict[str, int]:
    """Write the site, in place of an earlier build. Returns each pack's size."""
    base = f"/{base.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", base, re.ASCII):
        raise InputError(f"--base: {base!r} is not a plain path such as /games/sushi/")
    if out.exists() and not _is_a_build(out) and (out.is_file() or any(out.iterdir())):
        raise InputError(f"{out}: holds something other than an earlier build; name a new or empty folder")
    pyodide, work = checkout.resolve() / "node_modules/pyodide", work.resolve()
    packs = gather(pyodide, checkout / "requirements/pocket.txt", work)
    static = {f"{at}/{name}": data for at, folder in _FOLDERS.items() for name, data in read(folder).items()}
    static["/static/pocket/scripts/pyodide.js"] = (pyodide / "pyodide.mjs").read_bytes()
    version = hashlib.sha256(b"".join(map(_joined, (static, *packs.values())))).hexdigest()[:12]
    pages = render_all(base, version)
    files, listed = static | pages.files | {".nojekyll": b""}, {}
    for name, contents in {"pages": static | pages.packed, **packs}.items():
        data = gzip.compress(_joined(contents), mtime=0)
        digest = hashlib.sha256(data).hexdigest()
        files[url := f"packs/{name}-{digest[:12]}.bin"] = data
        listed[name] = {"url": url, "sha256": digest, "size": len(data)}
    release = {"version": version, "languages": list(LANGUAGES), "types": _TYPES, "packs": listed}
    for earlier in ("packs", "static", "i18n", "learn", "puzzles"):  # and not a person's own, such as `.git`
        shutil.rmtree(out / earlier, ignore_errors=True)
    write(out, files | {_WORKER: _WORKER_START + f"{json.dumps(release)});\n".encode()})
    return {name: len(files[str(pack["url"])]) for name, pack in listed.items()}


def _is_a_build(folder: Path) -> bool:
    """Many sites have a file of the worker's name."""
    worker = folder / _WORKER
    return worker.is_file() and worker.read_bytes().startswith(_WORKER_START)


def _joined(files: Files) -> bytes:
    index = json.dumps([(name, len(data)) for name, data in files.items()])
    return b"".join([f"{index}\n".encode(), *files.values()])


def main() -> None:
    parser = argparse.ArgumentParser("scripts/site", description="Build the pocket edition as static files.")
    parser.add_argument("out", type=Path, metavar="OUT", help="the folder to write")
    parser.add_argument("--base", default="/", help="the path that it will be served below, such as /sushi/")
    parser.add_argument("--checkout", type=Path, required=True, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    try:
        sizes = build(asked.out, asked.base, asked.checkout, asked.checkout / "build/pocket")
    except (InputError, OSError) as error:
        parser.exit(2, f"scripts/site: {error}\n")
    print(f"{asked.out}:", ", ".join(f"{name} {size / 1e6:.1f} MB" for name, size in sizes.items()))


if __name__ == "__main__":
    main()
