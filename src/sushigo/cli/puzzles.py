"""`sushigo puzzles`: generate puzzles that have one clearly best answer."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sushigo.coach.puzzles.collection import read_puzzles
from sushigo.coach.puzzles.puzzle import DIFFICULTIES, Puzzle
from sushigo.coach.puzzles.themes import THEMES
from sushigo.files.writing import replacing
from sushigo.rules import InputError
from sushigo.rules.errors import unknown


def command(
    file: Annotated[str, Argument(metavar="FILE", help="A .jsonl file. Puzzles already in it are kept.")],
    count: Annotated[int, Option(metavar="N", min=1, max=100_000, help="How many it should hold.")] = 240,
    seed: Annotated[int, Option(metavar="S", min=0, max=2**31, help="It fixes the games searched.")] = 0,
    work: Annotated[
        int, Option(metavar="W", min=20_000, max=10**9, help="To verify one puzzle; a million is 1 to 4 s.")
    ] = 600_000,
    tag: Annotated[
        str, Option("--tag", metavar="TAG", help="Add only puzzles of this theme or difficulty.")
    ] = "",
    recheck: Annotated[
        bool, Option("--recheck", help="Verify them again: correct or retire those that fail.")
    ] = False,
) -> None:
    """Find positions with one clearly best answer, verify and tag them, and add them to a file."""
    if tag not in ("", *THEMES, *DIFFICULTIES):
        raise InputError(f"--tag: {unknown('theme or difficulty', tag, [*THEMES, *DIFFICULTIES])}")
    puzzles = _recheck(Path(file), seed, work, tag) if recheck else _add(Path(file), count, seed, work, tag)
    print(_summary(puzzles))


def _read(file: Path, lines: Sequence[bytes]) -> list[Puzzle]:
    try:
        return read_puzzles(lines)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def _recheck(file: Path, seed: int, work: int, tag: str) -> list[Puzzle]:
    before = _read(file, file.read_bytes().splitlines())

    from sushigo.coach.puzzles.generate import recheck
    from sushigo.sim.jit import announce_compilation

    print(f"Checking {len(before)} puzzles.", file=sys.stderr)
    with announce_compilation():
        after = recheck(before, seed, work, tag)
    with replacing(file) as draft:
        draft.write_bytes("".join(f"{puzzle.to_line()}\n" for puzzle in after).encode())
    for number, (old, new) in enumerate(zip(before, after, strict=False), start=1):
        if change := _change(old, new):
            print(f"Puzzle {number}: {old.id} {change}.")
    for number, new in enumerate(after[len(before) :], start=len(before) + 1):
        print(f"Puzzle {number}: {new.id} is new.")
    return after


def _change(old: Puzzle, new: Puzzle) -> str:
    if old.retired != new.retired:
        return "has no clearly best answer, and is retired" if new.retired else "is back in rotation"
    if new.retired or new.answer_to(new.view(), old.best) == new.best:
        return ""
    return f"is corrected from {'+'.join(old.best)} to {'+'.join(new.best)}"


def _add(file: Path, count: int, seed: int, work: int, tag: str) -> list[Puzzle]:
    with file.open("a+b") as target:
        target.seek(0)
        lines = target.readlines()
        puzzles = _read(file, lines)
        if lines and not lines[-1].endswith(b"\n"):
            target.write(b"\n")

        from sushigo.coach.puzzles.generate import generate
        from sushigo.sim.jit import announce_compilation

        with announce_compilation():
            for puzzle in generate(count, seed, tuple(puzzles), work, tag):
                target.write(f"{puzzle.to_line()}\n".encode())
                target.flush()
                puzzles.append(puzzle)
                tags = ", ".join([puzzle.difficulty, *puzzle.themes])
                print(f"{len(puzzles)} of {count}: {puzzle.id} ({tags})", file=sys.stderr)
    return puzzles


def _summary(everything: Sequence[Puzzle]) -> str:
    puzzles = [puzzle for puzzle in everything if not puzzle.retired]
    tallies = {
        "Verified": Counter("solved" if puzzle.exact else "searched" for puzzle in puzzles),
        "Difficulty": Counter(puzzle.difficulty for puzzle in puzzles),
        "Themes": Counter(theme for puzzle in puzzles for theme in puzzle.themes),
        "Tables": Counter(f"{puzzle.rules.edition} for {puzzle.rules.players}" for puzzle in puzzles),
    }
    rows = [
        f"{title}: " + ", ".join(f"{name} ({count})" for name, count in tally.most_common())
        for title, tally in tallies.items()
    ]
    retired = len(everything) - len(puzzles)
    return "\n".join([f"Puzzles: {len(puzzles)}", *[f"Retired: {retired}"] * bool(retired), *rows])
