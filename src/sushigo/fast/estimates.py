"""What a seat's moves are worth: the net's first impression, corrected by paired samples."""

import numpy as np

from sushigo.fast.position import Options, softmax
from sushigo.fast.solver.simplex import Floats

NET_DOUBT = 0.5
"""The standard error, in points, of the net's opinion of a move."""
_LEAST_DOUBT = 0.002
_LEAST_SPREAD = 0.01  # so that a few samples that happen to agree are not taken for certainty
_HOPELESS = 2.0  # standard errors behind the leader at which a move is sampled no more


class Estimates:
    """Winning chances of a seat's moves. `live` lists those still worth sampling."""

    def __init__(self, options: Options, sharpness: float, widest: int) -> None:
        self.options = options
        self.live = np.argsort(-options.worth, kind="stable")[:widest]
        self.values = self.errors = np.zeros(len(options.paths))
        self.slope = 0.0  # the winning chance that one point buys
        self._sharpness = sharpness
        self._samples = np.zeros(len(options.paths))
        self._squares = np.zeros(len(options.paths))
        self._sums: list[Floats] = []
        self._sampled: list[Floats] = []

    def add(self, outcomes: Floats) -> None:
        """Take in a row for each deal and a column for each live move, and drop the hopeless moves."""
        deals, moves = outcomes.shape
        sums, sampled = np.zeros((2, len(self.values)))
        sums[self.live], sampled[self.live] = outcomes.sum(axis=0), 1
        self._sums.append(sums)
        self._sampled.append(sampled)
        spread = (
            outcomes
            - outcomes.sum(axis=1, keepdims=True) / moves
            - (sums[self.live] - sums.sum() / moves) / deals
        )
        self._squares[self.live] += (
            (spread * spread).sum(axis=0) * moves / max(moves - 1, 1) * deals / (deals - 1)
        )
        self._samples[self.live] += deals
        self._update()
        values, errors = self.values[self.live], self.errors[self.live]
        behind = (values.max() - values) / np.hypot(errors, errors[values.argmax()])
        self.live = self.live[np.argsort(behind, kind="stable")[: max(2, int((behind < _HOPELESS).sum()))]]

    def strategy(self, points: float) -> Floats:
        """Hedge's answer to the play sampled so far: a move that is `points` worse is e times rarer."""
        return softmax(self.values / (points * self.slope) + self.options.worth)

    def _update(self) -> None:
        anchor, sums, samples = self.live[0], np.array(self._sums), np.maximum(self._samples, 1)
        level = sums[:, anchor].sum() / samples[anchor]
        measured = level + ((sums - sums[:, anchor, None]) * self._sampled).sum(axis=0) / samples
        precision = self._samples * samples / (self._squares + 4 * _LEAST_SPREAD**2)
        self.slope = self._sharpness * max(level * (1 - level), 0.01)
        doubt = (NET_DOUBT * self.slope) ** 2 + _LEAST_DOUBT**2
        # The net's opinion is linear only near the best move, so it binds less the farther a move is behind.
        expected = self.slope * self.options.worth
        doubts = doubt + (0.4 * expected) ** 2
        trust = precision / (1 + doubts * precision)
        expected += trust @ (measured - expected) / trust.sum()
        self.values = np.clip((measured * precision + expected / doubts) / (precision + 1 / doubts), 0, 1)
        self.errors = (precision + 1 / doubts) ** -0.5
