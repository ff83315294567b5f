"""A finished game, looked at again from one seat. Each pick is graded on that seat's view at the time.

The winning chance moves for two reasons. A pick gives up its `loss` against the best one: that is skill.
Whatever else changes before the seat's next choice, from the deal and the others' picks, is `luck`. So the
first chance, less the losses, plus the luck, is exactly the seat's share of the win.
Those chances are among strong players. `accuracy` grades on points too, and `odds` allows for weaker ones.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from sushigo.coach.accuracy import SLIPS, Mark, accuracy, marks
from sushigo.coach.choice import Choice, why
from sushigo.coach.habits import habit_of
from sushigo.coach.odds import Leads, Levels, assumption, at_table, corrected, levels_in, rating_for
from sushigo.i18n import _
from sushigo.rules import Game, InputError, Move, View
from sushigo.rules.events import Event
from sushigo.rules.record import names_in

REVIEW_WORK = 100_000
MOMENTS = 3
_ALTERNATIVES = 3
_SAME_CHANCE = 0.01
_HABIT_DEALS = 64
_POINTS_SHARE = 0.25  # of the search's work, on top of it


@dataclass(frozen=True)
class Decision:
    view: View
    move: Move
    events: tuple[Event, ...]  # all that happened between this decision and the seat's next


@dataclass(frozen=True)
class Assessment:
    exact: bool
    played: Choice
    best: list[Choice]
    mark: Mark  # the played move's
    marks: list[Mark]  # every legal move's, best first
    leads: Leads
    habit: str | None  # a key of `habits.HABITS`, for a slip


def decisions(record: object, seat: int) -> tuple[Game, list[Decision]]:
    """The finished game, and each real choice that the seat made in it."""
    game = Game.replay(record)
    if not game.over:
        raise InputError(_("this game is not over, and only a finished one can be reviewed"))
    if game.rules.practice:
        raise InputError(_("practice games are too short to review"))
    game.view(seat)  # refuses a seat that is not there
    found = [
        (view, moves[seat], len(then.events))
        for then, moves in Game.steps(record)
        if seat in moves and len((view := then.view(seat)).legal) > 1
    ]
    ends = [*(told for *_rest, told in found[1:]), None]
    return game, [
        Decision(view, move, game.events[told:end])
        for (view, move, told), end in zip(found, ends, strict=False)
    ]


def judge(
    decision: Decision, seed: int = 0, work: int = REVIEW_WORK, shown: int = _ALTERNATIVES
) -> Assessment:
    """Grade one pick. It and the first `shown` moves get reasons; with 0, which is quicker, none does."""
    from sushigo.coach.hints import hint  # the server imports this module, but leaves Numba to its workers
    from sushigo.search.leads import final_leads

    view, move = decision.view, decision.move
    found = hint(view, seed, work, played=move, quick=True, shown=shown)
    leads = final_leads(view, seed, work * _POINTS_SHARE)
    graded = marks(found.moves, [fmean(leads[choice.move]) for choice in found.moves])
    played = next(choice for choice in found.moves if choice.move == move)
    mark = next(mark for mark in graded if mark.move == move)
    habit = _habit(view, move, graded[0].move, seed) if mark.verdict in SLIPS else None
    return Assessment(found.exact, played, found.moves[:_ALTERNATIVES], mark, graded, leads, habit)


def _habit(view: View, move: Move, better: Move, seed: int) -> str:
    from sushigo.coach.reasons import Explainer

    cause = Explainer(view, seed).compare(move, better, _HABIT_DEALS).largest(gains=False)
    return habit_of(view, move, better, cause.kind if cause and cause.seat != view.seat else None)


def reason_for(view: View, assessment: Assessment, move: Move, names: Sequence[str] = ()) -> dict[str, Any]:
    """Why a move is worse than the best; for the best, why it beats the one played or else the runner-up."""
    best, *rest = assessment.marks
    mark = next(mark for mark in assessment.marks if mark.move == move)
    rivals = (other for other in (assessment.mark, *rest) if sorted(other.move) != sorted(best.move))
    other = next(rivals, rest[0]) if mark == best else best
    if assessment.exact and abs(mark.win_chance - other.win_chance) > _SAME_CHANCE:
        return why(view, move, other.move, (mark.win_chance, other.win_chance), True, names)
    return why(
        view, move, other.move, (best.win_chance - mark.cost, best.win_chance - other.cost), False, names
    )


def summary(
    game: Game,
    seat: int,
    made: Sequence[Decision],
    assessments: Sequence[Assessment],
    record: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """The review as JSON data. The `record` may say who played, and at what level."""
    result, levels = game.result(), levels_in(record or {}, game.rules)
    share = 1 / len(result.winners) if seat in result.winners else 0.0
    chances = [*(assessment.best[0].win_chance for assessment in assessments), share]
    accurate = accuracy(assessment.mark for assessment in assessments)
    rating = rating_for(accurate)
    picks: list[dict[str, Any]] = [
        {
            "round": decision.view.round,
            "turn": decision.view.turn,
            "step": decision.view.step,
            "exact": assessment.exact,
            "win_chance": before,
            "luck": after - assessment.played.win_chance,
            "played": vars(assessment.played),
            "best": list(map(vars, assessment.best)),
            **_graded(decision.view, assessment, levels, rating),
        }
        for decision, assessment, before, after in zip(made, assessments, chances, chances[1:], strict=False)
    ]
    return {
        "seat": seat,
        "totals": result.totals,
        "winners": result.winners,
        "accuracy": accurate,
        "start": chances[0],
        "end": share,
        "skill": -sum(assessment.played.loss for assessment in assessments),
        "luck": sum(pick["luck"] for pick in picks),
        "grades": Counter(assessment.played.grade for assessment in assessments),
        "verdicts": Counter(assessment.mark.verdict for assessment in assessments),
        "slips": [index for index, assessment in enumerate(assessments) if assessment.habit],
        "moments": _moments(assessments),
        "assumes": assumption(levels, seat, names_in(record or {}, game.rules)[seat]),
        "picks": picks,
    }


def _graded(view: View, assessment: Assessment, levels: Levels, rating: float) -> dict[str, Any]:
    best, leads = assessment.marks[0], assessment.leads
    here = (
        at_table(view, {mark.move: mark.win_chance for mark in assessment.marks}, levels, leads=leads) or {}
    )
    moves = [{**vars(mark), "table_chance": here.get(mark.move)} for mark in assessment.marks]
    return {
        "table_chance": here.get(best.move),
        "likely_chance": corrected(view, best.win_chance, leads[best.move], levels, rating) if here else None,
        "verdict": assessment.mark.verdict,
        "cost": assessment.mark.cost,
        "points_lost": assessment.mark.points_lost,
        "habit": assessment.habit,
        "better": moves[0],
        "moves": moves,
    }


def _moments(assessments: Sequence[Assessment]) -> list[int]:
    """The picks on which most hung, in the order played: the worst slips, or else the best finds."""

    def weight(index: int) -> float:
        mark = assessments[index].mark
        others = [other.cost for other in assessments[index].marks if sorted(other.move) != sorted(mark.move)]
        edge = min(others, default=mark.cost) - mark.cost
        return edge / 2 if edge > 0 else -edge

    return sorted(sorted(range(len(assessments)), key=weight, reverse=True)[:MOMENTS])
