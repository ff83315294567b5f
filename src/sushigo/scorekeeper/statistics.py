"""What each player's finished games add up to. A player is a name, in any letter case."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from sushigo.rules.cards import KINDS
from sushigo.rules.scoring import Result
from sushigo.scorekeeper.draft import Played

RECENT = 30  # games in a player's chart

_Z = 1.96  # for 95% intervals


@dataclass
class _Player:
    name: str = ""
    games: list[dict[str, Any]] = field(default_factory=list)
    best_round: int | None = None
    points: Counter[str] = field(default_factory=Counter)  # by kind
    offered: Counter[str] = field(default_factory=Counter)  # the games that had each kind

    def add(self, game: Played, result: Result, seat: int) -> None:
        self.name = game.sheet.players[seat]
        when = game.when.timestamp() if game.when else None
        self.games.append({"played": when, "total": result.totals[seat], "won": seat in result.winners})
        best = max(points[seat] for points in result.rounds)
        self.best_round = best if self.best_round is None else max(best, self.best_round)
        lines = [line for part in (*result.round_lines, result.dessert_lines or ()) for line in part[seat]]
        for line in lines:
            self.points[line.kind] += line.points
        self.offered.update({*game.sheet.kinds, *(line.kind for line in lines)})

    def to_json(self) -> dict[str, Any]:
        totals = [game["total"] for game in self.games]
        wins = sum(game["won"] for game in self.games)
        sources = sorted(
            ((total / self.offered[kind], kind) for kind, total in self.points.items()), reverse=True
        )
        return {
            "name": self.name,
            "games": len(totals),
            "wins": wins,
            "interval": _wilson(wins, len(totals)),
            "mean": fmean(totals),
            "best": max(totals),
            "best_round": self.best_round,
            "recent": self.games[-RECENT:],
            "sources": [
                {"kind": kind, "name": str(KINDS[kind].name), "mean": mean} for mean, kind in sources
            ],
        }


def statistics(games: Iterable[Played]) -> list[dict[str, Any]]:
    """For games given oldest first. Those who played most come first; a shared win is a win for each."""
    players: dict[str, _Player] = {}
    for game in games:
        if (result := game.sheet.result()).winners:
            for seat, name in enumerate(game.sheet.players[: result.players]):
                players.setdefault(name.casefold(), _Player()).add(game, result, seat)
    found = [player.to_json() for player in players.values()]
    return sorted(found, key=lambda each: (-each["games"], -each["wins"], -each["mean"]))


def _wilson(wins: int, games: int) -> tuple[float, float]:
    middle = wins + _Z**2 / 2
    reach = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0, (middle - reach) / (games + _Z**2)), min(1, (middle + reach) / (games + _Z**2))
