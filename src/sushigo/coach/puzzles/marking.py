"""What to tell somebody who has answered a puzzle."""

from collections.abc import Callable
from typing import Any

from sushigo.coach.naming import cards_in, move_name
from sushigo.coach.puzzles.puzzle import Puzzle
from sushigo.rules import Move


def mark(puzzle: Puzzle, move: Move | None, ask: Callable[[Move, bool], str]) -> dict[str, Any]:
    """The whole solution for a right move or for none; for a wrong move, only that move's chance.

    Marking needs no search. A choice's reason does, so it has an address, which `ask` makes from the move
    and from whether the answer is still a secret.
    """
    view, right = puzzle.view(), puzzle.right_answers

    def choice(move: Move, secret: bool = False) -> dict[str, Any]:
        return {
            "move": move,
            "name": move_name(view, move),
            "cards": cards_in(view, move),
            "win_chance": puzzle.chances[move],
            "grade": "best" if move == puzzle.best else "good" if move in right else "",
            "ask": ask(move, secret),
        }

    answer = None if move is None else puzzle.answer_to(view, move)
    if answer is not None and answer not in right:
        return {"right": False, "choices": [choice(answer, True)], "best_chance": puzzle.chances[puzzle.best]}
    return {"right": answer is not None, "answer": answer, "choices": list(map(choice, puzzle.chances))}
