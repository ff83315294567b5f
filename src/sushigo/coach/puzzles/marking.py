"""What to tell somebody who has answered a puzzle."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sushigo.coach.naming import cards_in, move_name
from sushigo.coach.puzzles.puzzle import Puzzle, cards_taken, effect_of, points_now
from sushigo.coach.puzzles.themes import THEMES
from sushigo.coach.reasons import explain
from sushigo.i18n import _, ngettext
from sushigo.rules import InputError, Move, View
from sushigo.rules.cards import name_of
from sushigo.rules.outlook import preview

_WORTH_SAYING = 2  # points


def mark(puzzle: Puzzle, move: Move | None) -> dict[str, Any]:
    """The whole solution for the right move or for none; for a wrong move, only what is wrong with it."""
    view = puzzle.view()
    if move is not None:
        if move not in view.legal:
            raise InputError(_("move: this hand does not allow it"))
        answer = next(known for known in puzzle.chances if effect_of(view, known) == effect_of(view, move))
        if answer != puzzle.best:
            best_chance = puzzle.chances[puzzle.best]
            return {"right": False, "choices": [_choice(puzzle, view, answer)], "best_chance": best_chance}
    return {"right": move is not None, "choices": [_choice(puzzle, view, known) for known in puzzle.chances]}


def _choice(puzzle: Puzzle, view: View, move: Move) -> dict[str, Any]:
    return {
        "move": move,
        "name": move_name(view, move),
        "cards": cards_in(view, move),
        "win_chance": puzzle.chances[move],
        "why": explain(view, move).text,
        "flaw": "" if move == puzzle.best else next(_flaws(puzzle, view, move)),
    }


def _flaws(puzzle: Puzzle, view: View, move: Move) -> Iterator[str]:
    """True ways in which a move falls short of the answer, the most telling first."""
    offers = _offers(view, move)
    gift = max(offers, key=offers.__getitem__, default="")
    shortfall = points_now(view, puzzle.best) - points_now(view, move)
    extra = offers.get(gift, 0) - max(_offers(view, puzzle.best).values(), default=0)
    if extra >= max(_WORTH_SAYING, shortfall):
        yield _(
            "It passes on {card}, which would score the next player {points} as their table stands."
        ).format(card=name_of(gift), points=offers[gift])
    if shortfall >= _WORTH_SAYING:
        yield ngettext(
            "As things stand, the best pick adds {n} point more.",
            "As things stand, the best pick adds {n} points more.",
            shortfall,
        ).format(n=shortfall)
    clue = THEMES[puzzle.themes[0]].clue
    yield _("Points now are not everything here. {clue}").format(clue=clue) if shortfall <= 0 else str(clue)


def _offers(view: View, move: Move) -> dict[str, int]:
    """What each card that a move passes on would surely score the next player."""
    following = (view.seat + view.rules.direction(view.round)) % view.rules.players
    passed = Counter(view.hand) - Counter(cards_taken(move))
    gains = {card: preview(view, card, seat=following) for card in passed}
    return {card: gain.points for card, gain in gains.items() if gain.sure}
