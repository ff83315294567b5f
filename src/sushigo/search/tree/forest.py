"""The trees of one search, grown one after another.

A big tree settles by chance on one of several equilibria, so much work is shared among several small ones.
"""

import numpy as np

from sushigo.search.paths import Paths
from sushigo.search.position import Floats, Position
from sushigo.search.tree.nodes import new_tree
from sushigo.search.tree.walk import explore

_TREE_CARDS = 6  # with more in hand, a walk branches so often that too few are made to tell moves apart
_TREE_WORK = 16_000


def suits_tree(position: Position) -> bool:
    """Whether all hands are known to all, and small."""
    return position.open_handed and position.cards <= _TREE_CARDS


class Forest:
    """Keeps the latest tree of a search that may do about `work` in all."""

    def __init__(self, position: Position, work: float) -> None:
        self._position, self._room = position, min(work, 2 * _TREE_WORK)
        self._plant()

    def _plant(self) -> None:
        self._tree, self._grown = new_tree(self._position.view.rules.players, self._room), 0.0

    def walk(self, paths: Paths, seed: int, work: float, most: int) -> tuple[Floats, float]:
        """Up to `most` samples of the winning chance after each of `paths`, and the work that they took."""
        at, outcomes, made, done = self._position, np.empty((most, len(paths))), 0, 0.0
        for parts in range(max(round(work / _TREE_WORK), 1), 0, -1):
            if self._grown > 0.75 * _TREE_WORK:
                self._plant()
            tree, share, room = self._tree, (work - done) / parts, outcomes[made:]
            tree.tally["work"] = share
            made += explore(at.net, tree, at.pair[0], at.view.seat, paths, seed + made, at.work, room)
            spent = share - float(tree.tally["work"][0])
            done, self._grown = done + spent, self._grown + spent
        return outcomes[:made], done
