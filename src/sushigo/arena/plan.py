"""Which games a run consists of. Everything about a game follows from the plan and its number."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import combinations
from typing import Any, NamedTuple

from sushigo.rules import Rules


class Fixture(NamedTuple):
    """One game to play."""

    deal: int  # games with the same deal are not independent
    seating: tuple[int, ...]  # the bot in each seat


@dataclass(frozen=True)
class Plan:
    """Every line-up of the bots plays a deal once from each seat, and then all move on to the next deal."""

    bots: tuple[str, ...]
    rules: Rules
    seed: int
    paired: bool = True

    @cached_property
    def line_ups(self) -> list[tuple[int, ...]]:
        return list(combinations(range(len(self.bots)), self.rules.players))

    @property
    def games_a_deal(self) -> int:
        return len(self.line_ups) * self.rules.players

    def fixture(self, number: int) -> Fixture:
        deal, within = divmod(number, self.games_a_deal)
        turns, line_up = divmod(within, len(self.line_ups))
        order = list(self.line_ups[line_up])
        if deal:  # who passes to whom matters, and rotating never changes it
            order.sort(key=lambda bot: _digest("order", self.seed, deal, bot))
        return Fixture(deal, tuple(order[-turns:] + order[:-turns]))

    def deal_seed(self, number: int) -> int:
        return _digest("deal", self.seed, number // self.games_a_deal if self.paired else f"game {number}")

    def to_json(self) -> dict[str, Any]:
        rules = self.rules.to_json()
        return {"bots": list(self.bots), "rules": rules, "seed": self.seed, "paired": self.paired}


@dataclass(frozen=True)
class Job:
    """All that a worker needs in order to play any game of a run."""

    plan: Plan
    timeout: float
    folder: str  # where commands run and modules are looked for
    records: bool
    luck: bool = False  # whether to measure each deal's luck


def bot_seed(number: int, seat: int) -> int:
    """A bot's seed for one game. It ignores the run's seed: a small one could be guessed back from a hash."""
    return _digest("bot", number, seat) % 2**31


def _digest(*parts: object) -> int:
    return int.from_bytes(sha256("/".join(map(str, ("arena", *parts))).encode()).digest())
