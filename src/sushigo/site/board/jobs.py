"""What a runner does for the board. Workers import this module, so it must stay quick to import."""

from collections.abc import Iterable

from sushigo.rules import Move, View, lines
from sushigo.rules.position import thinned

_PICK_WORK = 20_000  # for each other seat's move
_ENDGAME_WORK = 300_000
_DEALS, _DEAL_WORK = 24, 4_000  # for a chance where the seat cannot decide yet


def guess(view: View, chosen: Iterable[tuple[int, Move]], seed: int) -> lines.Step:
    """A step, with the coach's move for each seat that has none."""
    from sushigo.search.analysis import analyse  # the site imports this module too, and never loads Numba

    def choose(own: View) -> Move:
        return analyse(own, seed, _PICK_WORK, endgame_work=_ENDGAME_WORK).moves[0].move

    return lines.guess(view, dict(chosen), choose, seed)


def chance(view: View) -> float:
    """The seat's chance to win, over some deals of what must happen before it next decides."""
    from sushigo.search.analysis import analyse

    def in_deal(view: View, seed: int) -> float:
        def choose(own: View) -> Move:
            return analyse(own, seed, 1, endgame_work=1).moves[0].move

        while not (view.legal or view.over):
            view = lines.after(view, lines.guess(view, {}, choose, seed))
        if view.over:
            return share(view)
        return analyse(thinned(view), seed, _DEAL_WORK, endgame_work=_DEAL_WORK).win_chance

    return sum(in_deal(view, seed) for seed in range(_DEALS)) / _DEALS


def share(finished: View) -> float:
    return finished.winners.count(finished.seat) / len(finished.winners)
