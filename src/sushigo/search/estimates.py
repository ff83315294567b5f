"""What a seat's moves are worth: a normal posterior, from the net's prior and paired samples."""

from collections.abc import Iterable

import numpy as np

from sushigo.search.position import Candidates, Floats, softmax

PRIOR_ERROR = 0.8
"""The standard error, in points, of the net's opinion of a move."""
_LEAST_PRIOR_ERROR = 0.002
# The variance is shrunk toward a usual one: (squares + k usual²) / (n + k), with k pseudo-samples.
_PSEUDO_SAMPLES, _USUAL_POINTS, _LEAST_SPREAD = 4, 2.5, 0.01
PRIOR_WEIGHT = 0.4  # it never fades, since every sample shares the net's model of the other players
STEEPEST = 0.08  # a point is never traded for more winning chance than this
_HOPELESS = 2.0  # racing: a move so many standard errors behind the leader is sampled no more


class Estimates:
    """Winning chances of a seat's moves. `live` lists those still worth sampling."""

    def __init__(self, options: Candidates, chance: float, sharpness: float, widest: int) -> None:
        self.options = options
        self.live = np.argsort(-options.worth, kind="stable")[:widest]
        self.values = self.errors = np.zeros(len(options.paths))
        self.slope = 0.0  # the winning chance that one point buys
        self._chance, self._sharpness = chance, sharpness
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

    def reopen(self, moves: Iterable[int]) -> None:
        """Sample these moves next, beside one that has met every deal and so ties the batches together."""
        anchor = np.lexsort((self.values, self._samples))[-1]
        self.live = np.array(list(dict.fromkeys([anchor, *moves])))

    def strategy(self, points: float) -> Floats:
        """Hedge: softmax((value in points + prior weight × the net's worth) / `points`)."""
        return softmax((self.values / min(self.slope, STEEPEST) + PRIOR_WEIGHT * self.options.worth) / points)

    def _update(self) -> None:
        sums, samples = np.array(self._sums), np.maximum(self._samples, 1)
        anchor = self.live[samples[self.live].argmax()]
        level = sums[:, anchor].sum() / samples[anchor]
        measured = level + ((sums - sums[:, anchor, None]) * self._sampled).sum(axis=0) / samples
        chance = (level * samples[anchor] + self._chance * _PSEUDO_SAMPLES) / (
            samples[anchor] + _PSEUDO_SAMPLES
        )
        self.slope = self._sharpness * max(chance * (1 - chance), 0.01)
        pseudo = _PSEUDO_SAMPLES * max(_USUAL_POINTS * self.slope, _LEAST_SPREAD) ** 2
        precision = self._samples * (samples + _PSEUDO_SAMPLES) / (self._squares + pseudo)
        variance = (PRIOR_ERROR * self.slope) ** 2 + _LEAST_PRIOR_ERROR**2
        # The net's opinion is linear only near the best move, so it binds less the farther a move is behind.
        expected = self.slope * self.options.worth
        variances = variance + (0.4 * expected) ** 2
        trust = precision / (1 + variances * precision)
        expected += trust @ (measured - expected) / trust.sum()
        self.values = np.clip(
            (measured * precision + expected / variances) / (precision + 1 / variances), 0, 1
        )
        self.errors = (precision + 1 / variances) ** -0.5
