"""Where a search starts, and what it finds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sushigo.net.forward import Net, new_work, opinion_work
from sushigo.rules import View
from sushigo.search.paths import MAX_PICKS, Paths, list_picks, path_of, weigh_paths
from sushigo.sim.moves import to_actions
from sushigo.sim.views import from_view

Floats = NDArray[np.float64]

PRIOR_TEMPERATURE = 0.3
"""In points. The prior over moves is softmax(the net's worth / temperature)."""


@dataclass(frozen=True)
class Candidates:
    """A seat's moves, and the net's worth of each in points."""

    paths: Paths
    worth: Floats

    @property
    def prior(self) -> Floats:
        return softmax(self.worth / PRIOR_TEMPERATURE)


@dataclass(frozen=True)
class Findings:
    """For each of the view's legal moves in order: a winning chance, its error, and how often to play it."""

    exact: bool
    win_chance: float
    values: Floats
    errors: Floats
    mix: Floats


class Position:
    """A seat's view in the simulator's terms. Whatever the view does not show is drawn from `seed`."""

    def __init__(self, view: View, net: Net, seed: int) -> None:
        self.view, self.net, self.seed = view, net, seed % 2**63
        self.work = new_work()
        self.pair = np.repeat(from_view(view, seed), 2)  # the position, and room to play on from it
        self.pair["pause"] = 1
        self.cards = view.rules.hand_size - view.turn
        self.opinion_work = opinion_work(net)
        self.round_work = self.opinion_work * view.rules.players * self.cards  # of one play-out by the net
        self.last_round = view.round + 1 == view.rules.rounds
        self.own = self._weighed(
            view.seat, np.array([path_of(to_actions(view, move)) for move in view.legal], np.int64)
        )

    @property
    def open_handed(self) -> bool:
        """Whether every player has by now held every hand, and the view says what they hold."""
        view = self.view
        return view.turn + 1 >= view.rules.players and not view.rules.dummy and None not in view.known_hands

    def options(self, seat: int) -> Candidates:
        """The moves of another seat, whose hand is known. After the reveal it has only the empty move."""
        if self.view.phase != "pick":
            return Candidates(np.zeros(1, np.int64), np.zeros(1))
        paths = np.empty(MAX_PICKS, np.int64)
        return self._weighed(seat, paths[: list_picks(self.pair[0], seat, self.pair[1], paths)])

    def _weighed(self, seat: int, paths: Paths) -> Candidates:
        worth = np.empty(len(paths))
        weigh_paths(self.net, self.pair, seat, paths, self.work, worth)
        return Candidates(paths, worth)


def softmax(logits: Floats) -> Floats:
    weights: Floats = np.exp(logits - logits.max())
    return weights / float(weights.sum())
