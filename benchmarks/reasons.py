"""What a hint's reasons cost, and how often fresh play-outs agree: python benchmarks/reasons.py [HINTS]"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from sushigo import Game, Rules, View, bots
from sushigo.coach.hints import hint
from sushigo.coach.reasons import Explainer

RULES = [
    Rules("base", 2),
    Rules("base", 4),
    Rules("party", 2, menu="dinner-for-two"),
    Rules("party", 2, menu="first-meal"),
    Rules("party", 4, menu="master"),
    Rules("party", 4, menu="cutthroat"),
]


def views() -> Iterator[View]:
    """One pick from each of many games between `medium` bots."""
    for seed in count():
        game, bot, seen = Game(RULES[seed % len(RULES)], seed), bots.make("medium", seed=seed), []
        while not game.over:
            seen.append(view := game.view(game.waiting[0]))
            game.play(view.seat, bot.choose(view))
        yield Random(seed).choice([view for view in seen if len(view.legal) > 1])


def main(hints: int) -> None:
    tally: Counter[str] = Counter()
    searching = explaining = 0.0
    for view in islice(views(), hints):
        hint(view, work=1, quick=True, shown=1)  # compiles
        start = time.process_time()
        hint(view, quick=True, shown=0)
        middle = time.process_time()
        best, *others = hint(view, quick=True, shown=3).moves
        searching, explaining = searching + middle - start, explaining + time.process_time() - middle
        fresh = Explainer(view, seed=1)
        for choice in others:
            if not (reason := choice.reason):
                continue
            if choice.loss >= 0.05:
                tally.update(["slips", f"slips that are {reason['verdict']}"])
            if reason["cause"] is not None and not reason["lines"]:
                cause, again = reason["parts"][reason["cause"]], fresh.compare(choice.move, best.move)
                parts = {(part.seat, part.kind): part for part in again.parts}
                same = parts.get((cause["seat"], cause["kind"]))
                tally["causes"] += 1
                if same:
                    tally["causes that are the largest again"] += same == again.largest(gains=same.worth > 0)
                    tally["causes within a point"] += abs(same.points - cause["points"]) < 1
    print(f"search {searching / hints:.3f} s a hint, reasons {explaining / searching - 1:+.0%}")
    for what, times in sorted(tally.items()):
        print(f"{times:5} {what}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 150)
