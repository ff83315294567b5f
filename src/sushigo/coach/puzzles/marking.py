"""What to tell somebody who has answered a puzzle."""

from typing import Any
from urllib.parse import urlencode

from sushigo.coach.naming import cards_in, move_name
from sushigo.coach.puzzles.puzzle import Puzzle, effect_of
from sushigo.i18n import _
from sushigo.rules import InputError, Move, View


def mark(puzzle: Puzzle, move: Move | None) -> dict[str, Any]:
    """The whole solution for the right move or for none; for a wrong move, only that move's chance.

    Marking needs no search. A choice's reason does, so it has the address to `ask` for it.
    """
    view = puzzle.view()
    if move is not None and (answer := answer_to(puzzle, view, move)) != puzzle.best:
        choices = [_choice(puzzle, view, answer, secret=True)]
        return {"right": False, "choices": choices, "best_chance": puzzle.chances[puzzle.best]}
    return {"right": move is not None, "choices": [_choice(puzzle, view, known) for known in puzzle.chances]}


def answer_to(puzzle: Puzzle, view: View, move: Move) -> Move:
    """The move among the puzzle's own that does the same."""
    if move not in view.legal:
        raise InputError(_("move: this hand does not allow it"))
    return next(known for known in puzzle.chances if effect_of(view, known) == effect_of(view, move))


def _choice(puzzle: Puzzle, view: View, move: Move, secret: bool = False) -> dict[str, Any]:
    query = urlencode({"move": move, "secret": int(secret)}, doseq=True)
    return {
        "move": move,
        "name": move_name(view, move),
        "cards": cards_in(view, move),
        "win_chance": puzzle.chances[move],
        "ask": f"/coach/puzzles/{puzzle.id}/why?{query}",
    }
