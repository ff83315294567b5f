"""The manual's ladder: `python benchmarks/ladder.py`. Stop it at any time; it resumes.

Each character plays the one below it, and the first plays `easy`. Games are kept in `--folder` under a
digest of both bots' numbers and nets, so a change to one character replays only its two rows; after a change
to the bots' code, empty the folder.
"""

import argparse
import hashlib
import sys
from pathlib import Path

from sushigo import Rules
from sushigo.arena import play_match
from sushigo.arena.standings import Standing
from sushigo.bots.characters import CHARACTERS, Character, character
from sushigo.net.weights import SHIPPED, family_of

ROOT = Path(__file__).resolve().parent.parent
MANUAL = ROOT / "docs" / "bots.md"
HEADING = """| Level | Character | Habit | Two players | Four players | Party, two | Party, four |
|--:|---|---|--:|--:|--:|--:|
"""
COLUMNS = {
    Rules("base", 2): 600,
    Rules("base", 4): 100,
    Rules("party", 2, menu="first-meal"): 100,
    Rules("party", 4, menu="sampler"): 60,
}
SEARCHING_SHARE = 0.3  # of those games, for the level that searches
SEED = 2026


def digest(names: list[str], rules: Rules) -> str:
    known = [one for name in names if (one := character(name))]
    numbers = repr([(one.minds, one.care, one.kinds, one.fancy) for one in known]).encode()
    net = (SHIPPED / f"{family_of(rules)}.npz").read_bytes() * any(one.compiled for one in known)
    return hashlib.sha256(numbers + net).hexdigest()[:8]


def cell(upper: str, lower: str, rules: Rules, games: int, options: argparse.Namespace) -> str:
    """The upper bot's share of the wins. At four, each bot has two seats, in turn round the table."""
    seats = [upper, lower] * (rules.players // 2)
    name = f"{upper}-{lower}-{rules.menu or 'base'}-{rules.players}-{digest(seats, rules)}.jsonl"
    games = max(2, round(games * options.scale / rules.players)) * rules.players
    result = play_match(
        seats, rules, games, seed=SEED, workers=options.workers, checkpoint=options.folder / name, timeout=60
    )
    if faults := [bot.first_fault for bot in result.bots if bot.faults]:
        raise SystemExit(f"{name}: {faults[0]}")
    return figure(result.bots[::2])


def figure(seats: tuple[Standing, ...]) -> str:
    share = sum(seat.win_share for seat in seats)
    low, high = seats[0].interval
    return f"**{share:.0%}** ({100 * low:.0f}–{100 * high:.0f})" if len(seats) == 1 else f"{share:.0%}"


def row(one: Character, options: argparse.Namespace) -> str:
    pair = (one.id, CHARACTERS[one.level - 2].id) if one.level > 1 else (one.id, "easy")
    share = SEARCHING_SHARE if one.best_mind == "expert" else 1
    columns = list(COLUMNS.items())[: 1 if options.two else None]
    cells = [cell(*pair, rules, round(games * share), options) for rules, games in columns]
    return f"| {one.level} | `{one.id}` {one.creature} | {one.habit} | {' | '.join(cells)} |"


def write(rows: list[str], scale: float) -> None:
    before, rest = MANUAL.read_text(encoding="utf-8").split(HEADING)
    _table, _note, after = rest.split("\n\n", 2)
    *counts, last = (f"{round(games * scale):,}" for games in COLUMNS.values())
    note = f"The columns have {', '.join(counts)} and {last} games a row, and level 10 three tenths as many."
    MANUAL.write_text("\n\n".join([before + HEADING + "\n".join(rows), note, after]), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="of the usual games")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=ROOT / "build" / "ladder")
    parser.add_argument("--levels", type=int, nargs="+", help="only these rows")
    parser.add_argument("--two", action="store_true", help="only the first column, for tuning")
    parser.add_argument("--write", action="store_true", help="put the table in the manual")
    options = parser.parse_args()
    if options.write and (options.levels or options.two):
        parser.error("--write needs the whole table")
    options.folder.mkdir(parents=True, exist_ok=True)
    rows = []
    sys.stdout.write(HEADING)
    for one in CHARACTERS:
        if not options.levels or one.level in options.levels:
            rows.append(row(one, options))
            print(rows[-1], flush=True)
    if options.write:
        write(rows, options.scale)


if __name__ == "__main__":
    main()
