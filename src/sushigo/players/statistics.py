"""What each person's finished games add up to."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from sushigo.players.games import Played
from sushigo.rules.cards import KINDS

RECENT = 30  # games in a player's chart

_Z = 1.96  # for 95% intervals


def statistics(appearances: Iterable[Played]) -> list[dict[str, Any]]:
    """From each game once a seat, oldest first. Those who played most come first."""
    people = defaultdict[tuple[str, str], list[Played]](list)
    for game in appearances:
        people[game.who(game.seat)].append(game)
    found = map(career, people.values())
    return sorted(found, key=lambda each: (-each["games"], -each["wins"], -each["mean"]))


def career(games: Sequence[Played]) -> dict[str, Any]:
    """One person's figures, from at least one game, oldest first."""
    finishes = [game.mine for game in games]
    totals, wins = [finish.total for finish in finishes], sum(finish.won for finish in finishes)
    by_kind = defaultdict[str, list[int]](list)  # the points in each game that had the kind
    for finish in finishes:
        for kind, points in finish.sources.items():
            by_kind[kind].append(points)
    sources = sorted(((fmean(each), kind) for kind, each in by_kind.items() if sum(each)), reverse=True)
    return {
        "name": finishes[-1].name,
        "player": games[-1].players.get(games[-1].seat),
        "games": len(games),
        "wins": wins,
        "interval": _wilson(wins, len(games)),
        "mean": fmean(totals),
        "best": max(totals),
        "best_round": max(
            (each.best_round for each in finishes if each.best_round is not None), default=None
        ),
        "recent": [
            {"played": game.played, "when": game.typed, "total": game.mine.total, "won": game.mine.won}
            for game in games[-RECENT:]
        ],
        "sources": [{"kind": kind, "name": str(KINDS[kind].name), "mean": mean} for mean, kind in sources],
    }


def _wilson(wins: int, games: int) -> tuple[float, float]:
    middle = wins + _Z**2 / 2
    reach = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0, (middle - reach) / (games + _Z**2)), min(1, (middle + reach) / (games + _Z**2))
