"""The best moves for one view, with their winning chances and reasons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from sushigo.coach.accuracy import RIGHT, SLIPS, marks
from sushigo.coach.choice import Choice, different, percent, theme_of
from sushigo.coach.naming import cards_in, move_name
from sushigo.coach.odds import Levels, assumption, at_table
from sushigo.coach.reasons import DEALS, Explainer, Question, is_settled
from sushigo.i18n import _
from sushigo.rules import Move, View
from sushigo.rules.cards import CARDS, KINDS
from sushigo.search.analysis import DEFAULT_WORK, ENDGAME_WORK, Analysis, MoveValue, analyse
from sushigo.search.leads import final_leads

_QUICK_ENDGAME_WORK = 300_000
_REASONS_SHARE = 0.22  # of the search's work, on top of it, for play-outs
_POINTS_SHARE = 0.1  # likewise, for the final leads of a settled game
_LEAST_DEALS = 32
_FAR = 0.1  # in winning chance
_LEADERS = 5  # the moves that get solved lines and most of the play-outs
_ALWAYS_CLOSE, _NEVER_CLOSE = 0.01, 0.03
_CLOSE_ERRORS = 2 * 2**0.5  # two standard errors of the difference between two well-searched moves


@dataclass(frozen=True)
class Hint:
    exact: bool
    win_chance: float
    moves: list[Choice]  # every legal move, best first
    table_chance: float | None = None  # the best move's, against the bots that are really there
    by_points: bool = False  # the result is settled, so the moves that win as often are in order of points

    @property
    def assumes(self) -> str:
        return assumption((), 0)

    @property
    def outlook(self) -> str:
        """Words for `table_chance` if it is far from the moves' own chances, which tell them apart better."""
        if self.table_chance is None or abs(self.table_chance - self.moves[0].win_chance) < _FAR:
            return ""
        words = _("Play well here and you win about {n} times in 100. The figures below are against experts.")
        return words.format(n=min(max(percent(self.table_chance), 1), 99))

    @property
    def too_close(self) -> bool:
        """Whether a really different move may be as good as the first."""
        first = sorted(self.moves[0].move)
        return any(other.grade == "close" and sorted(other.move) != first for other in self.moves)

    def to_json(self) -> dict[str, Any]:
        moves = [{**vars(choice), "move": list(choice.move)} for choice in self.moves]
        words = {"assumes": self.assumes, "outlook": self.outlook}
        return {**vars(self), "too_close": self.too_close, **words, "moves": moves}


def hint(
    view: View,
    seed: int = 0,
    work: int = DEFAULT_WORK,
    *,
    played: Move | None = None,
    quick: bool = False,
    shown: int | None = None,
    names: Sequence[str] = (),
    levels: Levels = (),
    by_points: bool = False,
) -> Hint:
    """The same arguments give the same hint. A `quick` one estimates an endgame that is slow to solve.

    With `shown`, only `played` and so many different moves from the top get a reason; with 0, none does.
    With the `levels` of the seats' bots, the hint also has its chance against them.
    With `by_points`, a settled game's moves are told apart as a review does it.
    """
    endgame_work = _QUICK_ENDGAME_WORK if quick else ENDGAME_WORK
    analysis = analyse(view, seed, work, played=played, endgame_work=endgame_work)
    choices = [_choice(view, analysis, one) for one in analysis.moves]
    level = [choice for choice in choices if choice.grade in RIGHT]
    by_points = by_points and len(level) > 1 and is_settled((level[0].win_chance, level[-1].win_chance))
    poorer: set[Move] = set()
    if by_points:
        level, poorer = _by_points(view, level, seed, work)
        choices = [*level, *(choice for choice in choices if choice.grade not in RIGHT)]
    if len(choices) == 1:
        choices = [replace(choices[0], why=_("It is your only choice."))]
    elif shown != 0:
        choices = _explained(Explainer(view, seed, names), choices, analysis.exact, work, played, shown)
    choices = [replace(choice, grade="good") if choice.move in poorer else choice for choice in choices]
    best = choices[0]
    here = (at_table(view, {best.move: best.win_chance}, levels, seed) or {}).get(best.move)
    return Hint(analysis.exact, analysis.win_chance, choices, here, by_points)


def _by_points(view: View, level: list[Choice], seed: int, work: int) -> tuple[list[Choice], set[Move]]:
    """Moves that win as often, the highest score first, and those of them that score clearly less."""
    leads, of = final_leads(view, seed, work * _POINTS_SHARE), {choice.move: choice for choice in level}
    best, *rest = marks(level, [fmean(leads[move]) for move in of])
    others = (replace(of[mark.move], grade="close") for mark in rest)
    poorer = {mark.move for mark in rest if mark.verdict not in RIGHT}
    return [replace(of[best.move], grade="best", loss=0.0), *others], poorer


def grade(best: MoveValue, value: MoveValue, exact: bool) -> str:
    """By the chances as shown, and by one margin for all moves: a lower chance never grades higher."""
    if value.move == best.move:
        return "best"
    margin = 1e-6 if exact else min(max(_CLOSE_ERRORS * best.error, _ALWAYS_CLOSE), _NEVER_CLOSE)
    if best.win_chance - value.win_chance < margin:
        return "close"
    lost = percent(best.win_chance) - percent(value.win_chance)
    return next((name for name, least in SLIPS.items() if lost >= percent(least)), "good")


def _choice(view: View, analysis: Analysis, value: MoveValue) -> Choice:
    best, move = analysis.moves[0], value.move
    cards = [name if name in CARDS else KINDS[name].cards[-1].id for name in cards_in(view, move)]
    return Choice(
        move=move,
        name=move_name(view, move),
        cards=cards,
        win_chance=value.win_chance,
        probability=value.probability,
        loss=best.win_chance - value.win_chance,
        grade=grade(best, value, analysis.exact),
        why="",
        theme=theme_of(cards[0]) if cards else "party-actions",
    )


def _explained(
    explainer: Explainer,
    choices: list[Choice],
    exact: bool,
    work: int,
    played: Move | None,
    shown: int | None,
) -> list[Choice]:
    """The best is set against the player's own pick or else the runner-up, and the rest against it."""
    round_work, best = explainer.position.round_work, choices[0]
    leaders = different(choices)[:_LEADERS]
    own = [one for one in choices[1:] if one.move == played]
    rival = [*(one for one in own if sorted(one.move) != sorted(best.move)), *leaders[1:], choices[1]][0]
    chief = {one.move for one in (*leaders[:shown], *own)}

    def explained(choice: Choice) -> Choice:
        if shown and choice.move not in chief:
            return choice
        other = rival if choice is best else best
        chances, close = (choice.win_chance, other.win_chance), "close" in (choice.grade, other.grade)
        solved, settled = exact and choice.move in chief, close and is_settled(chances)
        question = Question(choice.move, other.move, chances, close, solved, by_points=settled)
        sharing = len(chief) if choice.move in chief else 2 * len(choices)
        deals = int(min(max(work * _REASONS_SHARE / round_work / sharing, _LEAST_DEALS), DEALS))
        reason = explainer.reason(question, deals)
        if choice is best and reason["verdict"] == "worse":  # on points alone: it still wins as often
            reason = explainer.reason(question._replace(by_points=False), deals)
        return replace(choice, why=reason["text"], theme=reason["theme"], reason=reason)

    return list(map(explained, choices))
