"""Reading JSON as people save it, within limits, and records one at a time."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, BinaryIO

from sushigo.rules.errors import InputError, quote

LARGEST_JSON = 1_000_000  # characters in one record or sheet
DEEPEST_JSON = 20

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKET = re.compile(r"[^\[\]{}]+")
_PADDING = " \t\r\n\ufeff\x1a"  # with the marks that Windows tools leave at a file's start and end


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("sushigo-windows", _as_windows_text)


def open_text(source: BinaryIO) -> io.TextIOWrapper:
    """Read bytes as UTF-8, UTF-16 or UTF-32, with or without a mark; stray bytes are Windows-1252."""
    buffered = io.BufferedReader(source)  # type: ignore[type-var]
    start = buffered.peek(4)[:4]
    encoding = next((name for mark, name in _BOMS if start.startswith(mark)), None)
    if encoding is None and b"\0" in start[:2]:
        encoding = "utf-16-be" if start[0] == 0 else "utf-16-le"
    if encoding:
        return io.TextIOWrapper(buffered, encoding, errors="replace")
    return io.TextIOWrapper(buffered, "utf-8-sig", errors="sushigo-windows")


def nested_deeper(text: str, most: int) -> bool:
    """Whether JSON has more than `most` brackets open at once. The parser would recurse for each."""
    brackets = _NOT_BRACKET.sub("", _STRING.sub("", text))
    return any(depth > most for depth in accumulate(1 if bracket in "[{" else -1 for bracket in brackets))


def parse_json(text: str, line: int = 1) -> Any:
    """Parse JSON that begins on `line` of its file. Errors name the line."""
    if len(text) > LARGEST_JSON:
        raise InputError(f"line {line}: more than {LARGEST_JSON:,} characters of JSON")
    if nested_deeper(text, DEEPEST_JSON):
        raise InputError(f"line {line}: JSON nested more than {DEEPEST_JSON} deep")
    try:
        return json.loads(text.lstrip("\ufeff").rstrip(_PADDING), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {line + error.lineno - 1}, column {error.colno}"
        raise InputError(f"{where}: not valid JSON ({error.msg.removesuffix(' at').lower()})") from None
    except InputError as error:
        raise InputError(f"line {line}: {error}") from None
    except ValueError:
        raise InputError(f"line {line}: a number has too many digits") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if data.setdefault(key, value) != value:
            raise InputError(f"{quote(key)} is given twice in one object, with different values")
    return data


def read_records(source: BinaryIO) -> Iterator[tuple[int, Any]]:
    """The JSON of each record in a file, with its line.

    A `.jsonl` file is read a line at a time. A `.json` file holds one record, or a list of them.
    """
    text = open_text(source)
    number, found = 0, False
    while line := text.readline(LARGEST_JSON + 1):
        number += 1
        content = line.strip(_PADDING)
        if not content:
            continue
        if not found and not _closes(content):  # one record, over several lines
            line += text.read(LARGEST_JSON)
        parsed = parse_json(line, number)
        for record in parsed if isinstance(parsed, list) and not found else [parsed]:
            found = True
            yield number, record
    if not found:
        raise InputError("there is no record in it")


def read_record_file(source: BinaryIO) -> Any:
    """The JSON of the one record that a file should hold."""
    records = read_records(source)
    _line, record = next(records)
    for line, _another in records:
        raise InputError(f"line {line}: a second game begins here; give a file with just one")
    return record


def _closes(line: str) -> bool:
    brackets = _STRING.sub("", line)
    return brackets.count("{") + brackets.count("[") <= brackets.count("}") + brackets.count("]")
