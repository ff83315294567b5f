"""Adding games up, bot by bot, in memory that does not grow with their number."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from sushigo.arena.entrants import labels
from sushigo.arena.intervals import Deals, fixed_interval, share
from sushigo.arena.plan import Plan
from sushigo.arena.referee import Outcome, Showing


@dataclass(frozen=True)
class Standing:
    """How one bot did. A shared win counts as its share."""

    name: str
    win_share: float
    interval: tuple[float, float]
    mean_score: float
    ms_per_move: float
    faults: int
    games: int
    fault_kinds: dict[str, int]
    first_fault: str | None
    moves: int = field(default=0, kw_only=True)  # its own; each fault was a random move besides
    adjusted_share: float | None = field(
        default=None, kw_only=True
    )  # less the deals' luck, if that was asked
    adjusted_interval: tuple[float, float] | None = field(default=None, kw_only=True)


def row_names(bots: Sequence[Standing]) -> list[str]:
    """The bots' labels, marked where the figures are not wholly the bot's own doing."""
    return [name + _mark(bot) for name, bot in zip(labels([bot.name for bot in bots]), bots, strict=True)]


def _mark(bot: Standing) -> str:
    if bot.faults and bot.moves:
        return f" ({bot.faults:,} of {bot.faults + bot.moves:,} moves random)"
    return " (never played: all moves random)" if bot.faults else ""


class Wins:
    """The wins of a side, of one bot or several, deal by deal. If `adjusted`, less its luck."""

    def __init__(self, plan: Plan, bots: Collection[int], adjusted: bool = False) -> None:
        self._plan, self._bots, self._adjusted = plan, bots, adjusted
        self._finished: Deals = Counter()
        self._deal, self._wins, self._games = 0, 0.0, 0

    def add(self, outcome: Outcome) -> None:
        deal, seating = self._plan.fixture(outcome.number)
        if not any(bot in self._bots for bot in seating):
            return
        if deal != self._deal:
            self._finished, self._deal, self._wins, self._games = self.deals(), deal, 0.0, 0
        winners = [bot for bot, seat in zip(seating, outcome.seats, strict=True) if seat.rank == 0]
        self._wins += sum(bot in self._bots for bot in winners) / len(winners)
        self._games += 1
        for bot, seat in zip(seating, outcome.seats, strict=True):
            if self._adjusted and bot in self._bots:
                self._wins -= round(seat.luck or 0.0, 3)  # so that there are few different sums to keep

    def deals(self) -> Deals:
        return self._finished + Counter([(round(self._wins, 12), self._games)] if self._games else [])


class Standings:
    """Each bot's wins, and the sum of its showings."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self.games = plan, 0
        self._wins = [Wins(plan, [bot]) for bot in range(len(plan.bots))]
        self._adjusted = [Wins(plan, [bot], adjusted=True) for bot in range(len(plan.bots))]
        self._sums = [Showing() for _ in plan.bots]

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        for bot, showing in zip(self._plan.fixture(outcome.number).seating, outcome.seats, strict=True):
            self._wins[bot].add(outcome)
            if showing.luck is not None:
                self._adjusted[bot].add(outcome)
            total = self._sums[bot]
            total.score += showing.score
            total.seconds += showing.seconds
            total.timed += showing.timed
            total.moves += showing.moves
            total.faults |= {kind: total.faults.get(kind, 0) + n for kind, n in showing.faults.items()}
            total.first_fault = total.first_fault or showing.first_fault

    def table(self, interval: Callable[[Deals], tuple[float, float]] = fixed_interval) -> Iterator[Standing]:
        for bot, (name, total) in enumerate(zip(self._plan.bots, self._sums, strict=True)):
            low, high = interval(deals := self._wins[bot].deals())
            adjusted = self._adjusted[bot].deals()
            games = sum(size * count for (_wins, size), count in deals.items())
            yield Standing(
                name=str(name),
                win_share=round(share(deals), 10),
                interval=(round(low, 10), round(high, 10)),
                mean_score=total.score / games,
                ms_per_move=round(1000 * total.seconds / max(1, total.timed), 4),
                faults=sum(total.faults.values()),
                games=games,
                fault_kinds=total.faults,
                first_fault=total.first_fault,
                moves=total.moves,
                adjusted_share=share(adjusted) if adjusted else None,
                adjusted_interval=fixed_interval(adjusted) if adjusted else None,
            )
