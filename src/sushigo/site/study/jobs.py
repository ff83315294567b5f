"""What a runner does for a player's practice. Workers import this module, so it must stay quick to import."""

from typing import Any, NamedTuple

from sushigo.coach.accuracy import Mark
from sushigo.coach.review import Decision, judge

_WORK = 20_000


class Verdict(NamedTuple):
    mark: Mark
    habit: str | None
    chance_lost: float


def verdict(decision: Decision) -> Verdict:
    found = judge(decision, work=_WORK, shown=0)
    return Verdict(found.mark, found.habit, found.played.loss)


def puzzle(record: dict[str, Any], decision: Decision) -> str | None:
    from sushigo.coach.puzzles.blunders import puzzle_from  # the site never loads Numba

    found = puzzle_from(record, decision.view, decision.move)
    return found.to_line() if found else None
