"""Finds the table in a CSV file, whatever its separator, and whatever stands above its headings."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from sushigo.i18n import _
from sushigo.rules.errors import InputError, quote
from sushigo.scorekeeper import fields
from sushigo.scorekeeper.cardtext import is_card_heading
from sushigo.scorekeeper.draft import MOST_COLUMNS, Allowance, Draft
from sushigo.scorekeeper.rows import Row, drafts_from
from sushigo.scorekeeper.vocabulary import label

SEPARATORS = ",;\t| "
MOST_LINES_ABOVE = 50
MOST_ROWS = 50_000

_RULED = re.compile(r"[-=_:+\s]*")  # a blank row, or a line drawn across the table
_LONGEST_HEADINGS = 5_000


def read_csv(text: str, allowance: Allowance) -> Iterator[Draft]:
    lines = text.split("\n")
    if sum(bool(line.strip(SEPARATORS)) for line in lines) > MOST_ROWS:
        raise InputError(_("more than {most} rows").format(most=MOST_ROWS))
    start, separator, headings = _find_headings(lines)
    with fields.at(_row(start + 1)):
        columns = _Columns(headings, separator)
    rows = (columns.row(where, cells) for where, cells in _split(lines, start + 1, separator))
    above = _settings_in(lines[:start])
    for draft in drafts_from((row for row in rows if row), allowance):
        for where, name, value in above:
            with fields.at(where):
                draft.set(name, value)
        yield draft


def _row(number: int) -> str:
    return _("row {n}").format(n=number)


def _find_headings(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    written = (pair for pair in enumerate(lines) if pair[1].strip(SEPARATORS))
    nearest: tuple[int, int, set[str]] = (0, 0, set())
    for index, line in islice(written, MOST_LINES_ABOVE):
        for separator in SEPARATORS:
            reader = csv.reader([line[:_LONGEST_HEADINGS]], delimiter=separator, skipinitialspace=True)
            headings = next(reader)[: MOST_COLUMNS + 1]
            found = {field for heading in headings if (field := fields.field_of(heading))}
            if {"round", "player"} <= found and (
                found & {"cards", "card"} or any(map(is_card_heading, headings))
            ):
                return index, separator, headings
            needed = found & {"round", "player", "cards"}
            nearest = max(nearest, (len(needed), -index, needed), key=lambda each: each[:2])
    if nearest[0] < 2:
        raise InputError(
            _("no row has the headings 'round', 'player' and 'cards'; put them above the columns")
        )
    (missing,) = {"round", "player", "cards"} - nearest[2]
    raise InputError(f"{_row(1 - nearest[1])}: " + _("no column is named {name}").format(name=quote(missing)))


def _settings_in(titles: Sequence[str]) -> list[tuple[str, str, str]]:
    """What the lines above the headings say of the rules: "Menu: sampler", or the box's name in a title."""
    found = []
    for number, line in enumerate(titles, start=1):
        heading, *value = re.split("[:=,;\t|]", line, maxsplit=1)
        if value and (name := fields.field_of(heading)) in ("edition", "menu", "variants"):
            found.append((_row(number), name, value[0].strip(SEPARATORS + ':"')))
        elif "sushi go party" in label(line):
            found.append((_row(number), "edition", "party"))
    return found


def _split(lines: Sequence[str], start: int, separator: str) -> Iterator[tuple[str, list[str]]]:
    """Each row's place and cells. A quoted cell may run over several lines, but must end."""
    reader = csv.reader((line + "\n" for line in lines[start:]), delimiter=separator, skipinitialspace=True)
    first = start
    try:
        for cells in reader:
            last = start + reader.line_num
            if last > first + 1 and sum(line.count('"') for line in lines[first:last]) % 2:
                raise csv.Error
            if not _RULED.fullmatch("".join(cells)):
                yield _row(first + 1), cells
            first = last
    except csv.Error:
        raise InputError(
            f"{_row(first + 1)}: " + _("a cell is too long, or lacks its closing quote")
        ) from None


class _Columns:
    def __init__(self, headings: list[str], separator: str) -> None:
        while not headings[-1].strip():
            headings.pop()
        if len(headings) > MOST_COLUMNS:
            raise InputError(_("more than {most} columns").format(most=MOST_COLUMNS))
        self._headings, self._joiner = headings, " " if separator == " " else ","
        self._fields = [fields.field_of(heading) for heading in headings]
        self._counted = [is_card_heading(heading) for heading in headings]
        for heading in headings:
            fields.refuse_misspelt(heading)
        for field in self._fields:
            if field not in (None, "cards") and self._fields.count(field) > 1:
                raise InputError(_("two columns give the {name}").format(name=quote(field)))

    def row(self, where: str, cells: list[str]) -> Row | None:
        """None for a comment, or for the headings again."""
        if self._is_remark(cells):
            return None
        if any(cells[MOST_COLUMNS:]):
            raise InputError(f"{where}: " + _("more than {most} columns").format(most=MOST_COLUMNS))
        row, field = Row(where), None
        for column, cell in enumerate(cells[:MOST_COLUMNS]):
            if column < len(self._headings) and self._headings[column].strip():
                field = self._fields[column]
            elif field != "cards":  # cards without quotes run on into the cells beside them
                if column >= len(self._headings) and cell.strip():
                    message = _("more cells than headings; put quotes around the cards")
                    raise InputError(f"{where}: {message}")
                continue
            if field:
                joined = row.values[field] + self._joiner if field in row.values else ""
                row.values[field] = joined + fields.from_text(cell.strip())
            elif self._counted[column]:
                row.counts.append((self._headings[column], cell))
        return row

    def _is_remark(self, cells: Sequence[str]) -> bool:
        column = self._fields.index("round")
        round = cells[column] if column < len(cells) else ""
        is_comment = cells[0].startswith("#") and not re.search("^#? ?[0-9]", round.strip())
        return (is_comment and not "".join(cells[1:]).strip()) or fields.field_of(round) == "round"
