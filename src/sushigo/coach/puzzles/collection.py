"""Files of puzzles, and the one in the wheel."""

import json
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from pathlib import Path

from sushigo.coach.puzzles.puzzle import FORMAT, Puzzle
from sushigo.rules import InputError

SHIPPED = Path(__file__).with_name("puzzles.jsonl")


def read_puzzles(lines: Iterable[bytes]) -> list[Puzzle]:
    puzzles = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                puzzles.append(Puzzle.from_json(json.loads(line)))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError):
            raise InputError(f"line {number}: not a {FORMAT} puzzle") from None
    return puzzles


@cache
def shipped() -> Mapping[str, Puzzle]:
    """By id, in the file's order, which gives each puzzle its number."""
    return {puzzle.id: puzzle for puzzle in read_puzzles(SHIPPED.read_bytes().splitlines())}


def in_rotation() -> list[Puzzle]:
    return [puzzle for puzzle in shipped().values() if not puzzle.retired]


def of_the_day(day: date) -> Puzzle:
    """Every puzzle in rotation has its day before any comes round again."""
    puzzles = sorted(in_rotation(), key=lambda puzzle: puzzle.id)
    return puzzles[day.toordinal() % len(puzzles)]
