"""Deciding whether a position has one clearly best answer."""

from math import hypot

from sushigo.coach.puzzles.puzzle import Puzzle, distinct_answers, effect_of
from sushigo.rules import View
from sushigo.search.analysis import Analysis, MoveValue, analyse

SOLVED_GAP = 0.15
"""The winning chance that every other answer must lose in a solved position."""
SEARCHED_GAP = 0.06
"""The same in a searched one, after taking off three standard errors."""
ERRORS = 3
_SECOND_OPINIONS = (5, 6)  # seeds


def answers_of(view: View, analysis: Analysis) -> list[MoveValue]:
    """One move for each different answer, the best first."""
    values = {value.move: value for value in analysis.moves}
    return [values[move] for move in distinct_answers(view, values)]


def is_clear(view: View, analysis: Analysis, errors: float = ERRORS) -> bool:
    best, *others = answers_of(view, analysis)
    gap = SOLVED_GAP if analysis.exact else SEARCHED_GAP
    return all(
        best.win_chance - other.win_chance - errors * hypot(best.error, other.error) >= gap
        for other in others
    )


def is_confirmed(puzzle: Puzzle, work: int) -> bool:
    """Whether shorter searches agree with the one of `work`: of many positions tried, some pass by luck."""
    view = puzzle.view()
    return puzzle.exact or all(
        effect_of(view, found.moves[0].move) == effect_of(view, puzzle.best)
        and is_clear(view, found, errors=0)
        for found in (analyse(view, seed, work // 3) for seed in _SECOND_OPINIONS)
    )
