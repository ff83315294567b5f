"""Making a puzzle of a player's own blunder. This module needs Numba."""

from collections.abc import Mapping
from dataclasses import replace
from math import hypot
from typing import Any

from sushigo.coach.accuracy import SLIPS
from sushigo.coach.puzzles.generate import LEAST_ANSWERS, puzzle_of
from sushigo.coach.puzzles.puzzle import Puzzle
from sushigo.coach.puzzles.verify import ERRORS
from sushigo.rules import Move, View
from sushigo.rules.record import cut_record
from sushigo.search.analysis import analyse

_WORK, _ENDGAME_WORK = 150_000, 300_000
_FRESH_SEED = 1  # a review's is 0, and luck in its samples proves nothing


def puzzle_from(record: Mapping[str, Any], view: View, played: Move) -> Puzzle | None:
    """None unless a deeper search is sure of the blunder, and most picks would be wrong.

    A puzzle asks for one seat's pick alone, so a game with a dummy gives none.
    """
    if view.phase != "pick" or view.rules.dummy:
        return None
    analysis = analyse(view, _FRESH_SEED, _WORK, played=played, endgame_work=_ENDGAME_WORK)
    best, own = analysis.moves[0], next(value for value in analysis.moves if value.move == played)
    if best.win_chance - own.win_chance - ERRORS * hypot(best.error, own.error) < SLIPS["blunder"]:
        return None
    puzzle = puzzle_of(view, 0, (), analysis)
    answers, right = len(puzzle.chances), puzzle.right_answers
    if answers < LEAST_ANSWERS or 2 * len(right) > answers or puzzle.answer_to(view, played) in right:
        return None
    return replace(puzzle, opening=cut_record(record, view.round, view.turn))
