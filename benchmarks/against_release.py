"""The bots against those of an earlier release, at equal time: `python benchmarks/against_release.py OLD`.

OLD is the `src` folder of a checkout of that release. The run resumes where it was stopped; after a change to
the bots or nets, empty `--folder`.
"""

import argparse
import re
import shlex
import sys
from pathlib import Path

from sushigo import Rules
from sushigo.arena import play_match
from sushigo.rules.menus import MENUS, player_range

ROOT = Path(__file__).resolve().parent.parent
YARDSTICK = ROOT / "benchmarks" / "yardsticks" / "released.py"
PRINTED = [Rules("party", 4, menu=name) for name, menu in MENUS.items() if 4 in player_range(menu.kinds)]
TABLES = {f"base, {players}": [Rules("base", players)] for players in (2, 3, 4)} | {"Party, 4": PRINTED}
SEED = 2026


def row(bot: str, table: str, options: argparse.Namespace) -> str:
    """Several menus share the games evenly, and their errors add in squares."""
    old = ["env", f"PYTHONPATH={options.old}", sys.executable, str(YARDSTICK), *bot.split(",")]
    games, shares, margins, menus = 0, [], [], TABLES[table]
    for rules in menus:
        deals = max(1, round(options.games / len(menus) / rules.players))
        seats = [bot, *[f"exec:{shlex.join(old)}"] * (rules.players - 1)]
        kept = options.folder / f"{bot}-{rules.menu or 'base'}-{rules.players}.jsonl"
        result = play_match(seats, rules, deals * rules.players, seed=SEED, checkpoint=kept, timeout=600)
        if faults := [each.first_fault for each in result.bots if each.faults]:
            raise SystemExit(f"{kept}: {faults[0]}")
        (low, high), games = result.bots[0].interval, games + result.games
        shares.append(result.bots[0].win_share)
        margins.append((high - low) / 2)
    share, margin = sum(shares) / len(menus), sum(each**2 for each in margins) ** 0.5 / len(menus)
    wins = f"{100 * share:.1f} ± {100 * margin:.1f}"
    return f"| `{bot}` | {table} | {games:,} | {wins} | {100 / rules.players:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("--games", type=int, default=1000, help="a row")
    parser.add_argument("--ms", type=float, default=4, help="that `expert` thinks for a move")
    parser.add_argument("--only", default="", help="a regular expression for the bot and the game")
    parser.add_argument("--folder", type=Path, default=ROOT / "build" / "against-release")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    print("| Bot | Game, players | Games | Wins, % | An equal's |\n|---|---|--:|--:|--:|")
    for bot in ("hard", f"expert,ms={options.ms:g}"):
        for table in TABLES:
            if re.search(options.only, f"{bot} {table}"):
                print(row(bot, table, options), flush=True)


if __name__ == "__main__":
    main()
