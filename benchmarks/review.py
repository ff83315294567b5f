"""Whether reviews measure the player: `python benchmarks/review.py [GAMES] [WORK]`.

One seat of each game between bots is reviewed. It prints each bot's accuracy in won and in lost games, and
how often seats won at each chance that a review showed.
"""

import math
import sys
from collections import defaultdict
from random import Random
from statistics import fmean, stdev
from typing import Any

from sushigo import Game, Rules, bots
from sushigo.bots.characters import CHARACTERS
from sushigo.coach.review import decisions, judge, summary

LEVELS = {"random": 3, "easy": 3, "medium": 1, "hard": 2}  # times the games
RIVALS = (*LEVELS, *(one.id for one in CHARACTERS[:8]))
TABLES = {"Base, 2": Rules(), "Base, 4": Rules("base", 4), "Party, 3": Rules("party", 3, menu="sushi-go")}
EDGES = (0.02, 0.2, 0.4, 0.6, 0.8, 0.98)


def reviewed(rules: Rules, level: str, seed: int, work: int) -> dict[str, Any]:
    """Half of the games are among equals, so that every level both wins and loses."""
    rivals = Random(seed).choices(RIVALS if seed % 2 else [level], k=rules.players - 1)
    game, players = (
        Game(rules, seed),
        [bots.make(name, 8 * seed + at) for at, name in enumerate([level, *rivals])],
    )
    while not game.over:
        for seat in game.waiting:
            game.play(seat, players[seat].choose(game.view(seat)))
    record = {**game.record(), "bots": [None, *rivals]}
    made = decisions(record, 0)[1]
    return summary(game, 0, made, [judge(decision, seed, work, shown=0) for decision in made], record)


def mean_and_error(values: list[float]) -> str:
    return f"{fmean(values):.1f} ± {1.96 * stdev(values) / math.sqrt(len(values)):.1f}" if values[1:] else "–"


def print_calibration(label: str, field: str, reviews: list[dict[str, Any]]) -> None:
    """For each band of chances: the mean of those shown, and how often the seat then won."""
    bands = defaultdict[int, list[tuple[float, float]]](list)
    for review in reviews:
        for pick in review["picks"]:
            bands[sum(pick[field] >= edge for edge in EDGES)].append((pick[field], review["end"]))
    means = (map(fmean, zip(*bands[band], strict=True)) for band in sorted(bands))
    print(f"| `{field}`, {label} |", " | ".join(f"{said:.0%}: {won:.0%}" for said, won in means), "|")


if __name__ == "__main__":
    games, work = (*map(int, sys.argv[1:]), *(28, 2000)[len(sys.argv) - 1 :])
    everything, strong = [], []
    print("| Game, players | Result |", " | ".join(f"`{level}`" for level in LEVELS), "|")
    for name, rules in TABLES.items():
        reviews = {
            level: [reviewed(rules, level, seed, work) for seed in range(games * times)]
            for level, times in LEVELS.items()
        }
        everything += [review for some in reviews.values() for review in some]
        strong += reviews["hard"]
        for result, won in (("won", True), ("lost", False)):
            rows = ([one["accuracy"] for one in some if bool(one["end"]) == won] for some in reviews.values())
            print(f"| {name} | {result} |", " | ".join(map(mean_and_error, rows)), "|", flush=True)
    print("\nChance shown: share of those games won")
    for label, some in ((f"{len(strong)} games of `hard`", strong), (f"all {len(everything)}", everything)):
        for field in ("win_chance", "table_chance" if some is strong else "likely_chance"):
            print_calibration(label, field, some)
