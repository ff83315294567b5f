"""Elo ratings for puzzles and those who solve them. A first try is a game between the two.

A try is kept with the puzzle's rating as it stood, so a player's rating follows from their tries alone.
Two histories therefore merge by joining their tries.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import log2
from typing import Literal, NamedTuple

from sushigo.coach.puzzles.puzzle import Puzzle

Standing = Literal["tried", "solved", "perfect"]
"""`perfect` is solved at the first try, with no clue."""
STANDINGS: tuple[Standing, ...] = ("tried", "solved", "perfect")

NEWCOMER = 800.0
_PRIORS = {"easy": 750, "medium": 1100, "hard": 1450}
_TWICE_THE_ANSWERS = 120  # which halves the odds of a guess
_SOLVER_STEPS, _PUZZLE_STEPS = (160, 32), (60, 12)  # K at the first try, and its floor
_COMFORT = 100  # a puzzle so far below a player is solved about two times in three


class Try(NamedTuple):
    won: bool
    against: float


class Form(NamedTuple):
    rating: float
    streak: int
    best_streak: int


def form_of(tries: Sequence[Try]) -> Form:
    """A player's, from their rated first tries, the earliest first."""
    runs = [len(list(run)) * won for won, run in groupby(one.won for one in tries)] or [0]
    rating = NEWCOMER
    for count, one in enumerate(tries):
        rating += _change(rating, one, count, *_SOLVER_STEPS)
    return Form(rating, runs[-1], max(runs))


def first_rating(puzzle: Puzzle) -> float:
    """A guess from its difficulty and its number of answers, which people's tries then correct."""
    return _PRIORS[puzzle.difficulty] + _TWICE_THE_ANSWERS * log2(len(puzzle.chances) / 4)


def puzzle_change(rating: float, tries: int, solver: float, solved: bool) -> float:
    """How a first try moves a puzzle that has had so many before."""
    return _change(rating, Try(not solved, solver), tries, *_PUZZLE_STEPS)


def next_for(rating: float, ratings: Mapping[str, float], standings: Mapping[str, Standing]) -> str | None:
    """The id that suits a player best: a new puzzle if there is one, or else one that they have missed."""
    unsolved = (id for id in ratings if standings.get(id, "tried") == "tried")
    return min(unsolved, key=lambda id: (id in standings, abs(ratings[id] + _COMFORT - rating)), default=None)


def _change(rating: float, game: Try, count: int, first_step: float, least_step: float) -> float:
    expected: float = 1 / (1 + 10 ** ((game.against - rating) / 400))
    return max(least_step, first_step / (1 + count / 15)) * (game.won - expected)
