"""How strong and how quick `gentle`, `easy` and `medium` are: `python benchmarks/simple_bots.py [GAMES]`.

Exits 1 if a win share is below its target.
"""

import sys
from pathlib import Path
from random import Random

from sushigo import Rules
from sushigo.arena import play_match
from sushigo.rules import Move, View
from sushigo.rules.menus import MENUS, player_range
from sushigo.rules.outlook import preview

CASUAL = Path(__file__).parents[2] / "shared" / "yardsticks" / "casual.py"
CHILD = f"{__file__}:Child"


class Child:
    """A stand-in for a young player: the card that scores most right now, but one time in three any card."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)

    def choose(self, view: View) -> Move:
        cards = self.random.sample(view.hand, len(view.hand))
        if self.random.random() < 1 / 3:
            return (cards[0],)
        return (max(cards, key=lambda card: preview(view, card).points),)


def matches() -> list[tuple[str, list[str], Rules, float]]:
    duel = Rules("base", 2)
    rows = [
        ("medium against easy", ["medium", "easy"], duel, 0.6),
        ("easy against random", ["easy", "random"], duel, 0.6),
        ("gentle against random", ["gentle", "random"], duel, 0.0),
        ("a child's play against easy", [CHILD, "easy"], duel, 0.0),
        ("a child's play against gentle", [CHILD, "gentle"], duel, 0.0),
    ]
    if CASUAL.exists():
        casual = f"exec:'{sys.executable}' '{CASUAL}'"
        rows += [(f"{bot} against casual.py", [bot, casual], duel, 0.0) for bot in ("medium", "easy")]
    return rows + [
        (f"medium against 3 random, {name}", ["medium", *["random"] * 3], Rules("party", 4, menu=name), 0.75)
        for name, menu in MENUS.items()
        if 4 in player_range(menu.kinds)
    ]


def main(games: int = 200) -> bool:
    met = True
    for title, bots, rules, target in matches():
        bot = play_match(bots, rules, games, seed=1).bots[0]
        low, high = bot.interval
        aim = f"  target {target:.0%}" if target else ""
        print(f"{title:<42}{bot.win_share:>7.1%} ({low:.0%} to {high:.0%}) {bot.ms_per_move:5.2f} ms{aim}")
        met &= bot.win_share >= target and not bot.faults
    return met


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:2])))
