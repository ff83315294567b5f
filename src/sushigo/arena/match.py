"""A match: one bot a seat."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, Unpack

from sushigo.arena.entrants import Contender
from sushigo.arena.intervals import anytime_interval, fixed_interval, rules_out
from sushigo.arena.plan import Plan
from sushigo.arena.referee import Outcome
from sushigo.arena.running import Options, Run
from sushigo.arena.standings import Standing, Standings, Wins
from sushigo.rules import InputError, Rules

LEVEL_MARGIN = 0.02

Conclusion = Literal["stronger", "weaker", "level", "undecided"]


@dataclass(frozen=True)
class MatchResult:
    games: int
    bots: tuple[Standing, ...]  # in the order given
    seed: int
    rules: Rules
    verdict: Conclusion | None  # on the first bot, if the match was played until decided

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "bots": [asdict(bot) for bot in self.bots], "rules": self.rules.to_json()}


def play_match(
    bots: Sequence[Contender],
    rules: Rules | None = None,
    games: int = 200,
    *,
    until_decided: bool = False,
    **options: Unpack[Options],
) -> MatchResult:
    """Play `games` games; or with `until_decided`, at most so many. A bot is a name, an object or a class."""
    rules = rules or Rules("base", len(bots))
    if len(bots) != rules.players:
        raise InputError(f"a match has one bot a seat: {rules.players} players, but {len(bots)} bots")
    if until_decided and options.get("luck"):
        raise InputError("--luck: it needs a number of games chosen beforehand, not --until-decided")
    run = Run(bots, rules, options)
    standings, test = Standings(run.plan), SequentialTest(run.plan) if until_decided else None

    def take(outcome: Outcome) -> bool:
        standings.add(outcome)
        return test is not None and test.add(outcome) != "undecided"

    run.play(games, take)
    table = tuple(standings.table(anytime_interval if test else fixed_interval))
    return MatchResult(standings.games, table, run.plan.seed, rules, test.verdict if test else None)


class SequentialTest:
    """Asks after each deal whether the first bot's seats win more than their share, or less, or just that."""

    def __init__(self, plan: Plan) -> None:
        if len(set(plan.bots)) > 2:
            raise InputError("--until-decided: it compares two bots, such as A B, or A B B B")
        side = [seat for seat, name in enumerate(plan.bots) if name == plan.bots[0]]
        side = side if len(side) < len(plan.bots) else [0]
        self._plan, self._wins, self._fair = plan, Wins(plan, side), len(side) / len(plan.bots)
        self.verdict: Conclusion = "undecided"

    def add(self, outcome: Outcome) -> Conclusion:
        self._wins.add(outcome)
        if (outcome.number + 1) % self._plan.games_a_deal == 0:
            deals, fair = self._wins.deals(), self._fair
            if rules_out(deals, fair, 1):
                self.verdict = "stronger"
            elif rules_out(deals, fair, -1):
                self.verdict = "weaker"
            elif rules_out(deals, fair - LEVEL_MARGIN, 1) and rules_out(deals, fair + LEVEL_MARGIN, -1):
                self.verdict = "level"
        return self.verdict
