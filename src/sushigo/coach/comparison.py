"""The difference between two picks in points, split by whose they are and where they come from.

What counts is the seat's lead: its own points less its rivals', each weighed by how often the win lies
between the two of them. The parts add up to the change in that lead.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from sushigo.rules import Move, View
from sushigo.rules.actions import left_by
from sushigo.search.ledger import Accounts, points_from
from sushigo.search.position import Floats

_DOUBT = (4.0, 7.0, 9.0)  # the lead that makes a win e times likelier, by the rounds still to come
_NO_DOUBT = 0.25
_LEAST_POINTS = 0.3  # a smaller difference is not worth a word


class Outcome(NamedTuple):
    """A move, and how the rounds that began with it ended."""

    move: Move
    accounts: Accounts  # by deal and seat


class Part(NamedTuple):
    seat: int
    kind: str
    points: float  # how many more that seat scores from that kind
    worth: float  # what that adds to the lead
    error: float  # the standard error of `points`

    @property
    def is_clear(self) -> bool:
        return abs(self.points) >= max(_LEAST_POINTS, 2 * self.error)


class Comparison:
    """`this` pick against `that` one, on the deals that both have met."""

    def __init__(self, view: View, this: Outcome, that: Outcome) -> None:
        self.view, self.deals = view, min(len(this.accounts), len(that.accounts))
        self.this, self.that = (Outcome(move, accounts[: self.deals]) for move, accounts in (this, that))
        self.kinds = (*view.rules.kinds, *left_by(view.rules.kinds))
        self._rounds_to_come = view.rules.rounds - 1 - view.round
        both = np.stack([self.this.accounts, self.that.accounts])[..., : view.rules.players]
        self._points = points_from(both, self.kinds)  # by pick, deal, seat and kind
        self._totals = self._points.sum(axis=3) + view.scores[: view.rules.players]

    @cached_property
    def weights(self) -> Floats:
        """What a point of each seat's adds to the lead: 1 for the seat's own, and -1 over all its rivals."""
        view, chances = self.view, self._chances(_DOUBT[self._rounds_to_come])
        weights: Floats = (chances * chances[..., [view.seat]]).sum(axis=(0, 1))
        weights[view.seat] = 0
        weights /= -weights.sum()
        weights[view.seat] = 1
        return weights

    @cached_property
    def parts(self) -> list[Part]:
        """The largest first."""
        differences = self._points[0] - self._points[1]
        means, errors = differences.mean(axis=0), differences.std(axis=0) / self.deals**0.5
        parts = [
            Part(seat, kind, float(means[seat, at]), float(means[seat, at] * weight), float(errors[seat, at]))
            for seat, weight in enumerate(self.weights)
            for at, kind in enumerate(self.kinds)
            if means[seat, at]
        ]
        return sorted(parts, key=lambda part: (-round(abs(part.worth), 6), part.seat != self.view.seat))

    @cached_property
    def leads(self) -> Floats:
        """By pick and deal."""
        leads: Floats = self._totals @ self.weights
        return leads

    @property
    def gain(self) -> float:
        """How much more this pick leads by."""
        return float((self.leads[0] - self.leads[1]).mean())

    @property
    def wins(self) -> float:
        """How much more often this pick wins, as far as the totals tell."""
        this, that = self._chances(_DOUBT[self._rounds_to_come] if self._rounds_to_come else _NO_DOUBT)
        return float((this - that)[:, self.view.seat].mean())

    def largest(self, *, gains: bool) -> Part | None:
        """The largest part for this pick, or against it, unless even that could be chance."""
        part = next((part for part in self.parts if (part.worth > 0) == gains), None)
        return part if part and part.is_clear else None

    def reversed(self) -> "Comparison":
        return Comparison(self.view, self.that, self.this)

    def _chances(self, doubt: float) -> Floats:
        """Of winning, by pick, deal and seat."""
        odds = np.exp((self._totals - self._totals.max(axis=2, keepdims=True)) / doubt)
        chances: Floats = odds / odds.sum(axis=2, keepdims=True)
        return chances
