"""A puzzle's themes and its difficulty."""

from collections.abc import Mapping

from sushigo.bots import make
from sushigo.coach.choice import theme_of
from sushigo.coach.puzzles.puzzle import effect_of, points_now
from sushigo.coach.reasons import explain
from sushigo.rules import Move, View
from sushigo.rules.actions import SPECIAL_ORDER


def themes_of(view: View, chances: Mapping[Move, float], exact: bool) -> tuple[str, ...]:
    """The theme of the coach's reason for the first of `chances`, then any other that plainly applies."""
    best, second, *_rest = chances
    themes = [explain(view, best, second, (chances[best], chances[second]), exact=exact)["theme"]]
    if (len(best) == 2 and not view.rules.party) or {"chopsticks", "use:chopsticks"} & set(best):
        themes.append("chopsticks")
    played = (word.removeprefix("use:") for word in best if not word.startswith(SPECIAL_ORDER.verbs))
    if "party-actions" in map(theme_of, played):
        themes.append("party-actions")
    if exact:
        themes.append("endgame")
    return tuple(dict.fromkeys(themes))


def difficulty_of(view: View, best: Move) -> str:
    """Count the ways of missing it: by grabbing the most points at once, and by thinking as `medium` does."""
    answer = effect_of(view, best)
    others = [points_now(view, move) for move in view.legal if effect_of(view, move) != answer]
    grabbed = points_now(view, best) > max(others)
    found = effect_of(view, make("medium", seed=0).choose(view)) == answer
    return "easy" if grabbed and found else "medium" if grabbed or found else "hard"
