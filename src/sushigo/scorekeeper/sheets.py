"""Reads a file of score sheets, CSV or JSON, as people and spreadsheets save them."""

import io
import re
from collections.abc import Sequence
from typing import Any, BinaryIO

from sushigo.i18n import _
from sushigo.rules.errors import InputError
from sushigo.rules.reading import open_text, parse_json, read_records
from sushigo.scorekeeper import fields
from sushigo.scorekeeper.csvsheet import read_csv
from sushigo.scorekeeper.draft import Allowance, Played
from sushigo.scorekeeper.jsonsheet import read_json

LARGEST_FILE = 1_000_000  # bytes

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # around a sheet that was pasted from a chat
_JSON_START = re.compile(r"""\s*+((//|/\*|#).*+\s*+)*+(\{|\[\s*([\[\]{"]|$))""")


def read_sheets(
    source: BinaryIO, *, edition: str | None = None, menu: str | None = None, variants: Sequence[str] = ()
) -> list[Played]:
    """Every game in a file. The other arguments give rules that the file leaves out."""
    data = source.read(LARGEST_FILE + 1)
    text = _decode(data)
    allowance = Allowance()
    is_json = _JSON_START.match(text)
    drafts = list(read_json(_documents(text), allowance) if is_json else read_csv(text, allowance))
    if not drafts:
        raise InputError(_("there is no game in it"))
    games = []
    for number, draft in enumerate(drafts, start=1):
        for name, value in (("edition", edition), ("menu", menu), ("variants", " ".join(variants))):
            draft.set(name, value or "")
        with fields.at(_("game {n}").format(n=number) if len(drafts) > 1 else ""):
            games.append(draft.finish())
    return games


def _decode(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise InputError(
            _("the file is larger than the limit of {limit} kB").format(limit=LARGEST_FILE // 1000)
        )
    if data.startswith(_WORKBOOKS):
        raise InputError(_("this is a workbook or an archive; save the sheet as CSV"))
    text = open_text(io.BytesIO(data)).read().replace("\ufeff", "").rstrip("\x1a\0")
    text = _FENCE.sub("", text)
    if "\0" in text:
        raise InputError(_("this is not a text file; save the sheet as CSV or JSON"))
    if not text.strip():
        raise InputError(_("the file is empty"))
    return text


def _documents(text: str) -> list[Any]:
    """One JSON value, or one a line."""
    if re.match(r"\s*\{.*\}[ \t]*\n\s*\{", text):
        return [document for _line, document in read_records(io.BytesIO(text.encode()))]
    return [parse_json(text)]
