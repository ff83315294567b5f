"""The measurements as they are stored, and the verdicts that follow from them."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

FORMAT = "sushigo-advice/1"
SHIPPED = Path(__file__).with_name("measured.json")
PLAYERS = (2, 3, 4, 5)

Verdict = Literal["holds", "wrong", "unclear"]


class Estimate(NamedTuple):
    """A mean, and half the width of its 95% interval."""

    value: float
    margin: float

    @property
    def low(self) -> float:
        return self.value - self.margin

    @property
    def high(self) -> float:
        return self.value + self.margin

    @property
    def verdict(self) -> Verdict:
        """What to make of advice that gains this much."""
        return "holds" if self.low > 0 else "wrong" if self.high < 0 else "unclear"


class Outcome(NamedTuple):
    """One piece of advice at one size of table, in shares of games won."""

    following: float
    otherwise: float
    gain: Estimate  # following, less otherwise
    over_judgement: Estimate  # following, less the net left to itself
    games: int  # paired deals


class Results(NamedTuple):
    games: int  # the fewest behind any outcome
    positions: int
    seed: int
    advice: dict[str, dict[int, Outcome]]  # by the advice's id and the number of players
    cards: dict[int, dict[str, list[Estimate]]]  # by the number of players, the card and the turn

    def to_json(self) -> dict[str, Any]:
        advice = {
            name: {players: outcome._asdict() for players, outcome in outcomes.items()}
            for name, outcomes in self.advice.items()
        }
        return {"format": FORMAT, **self._asdict(), "advice": advice}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Results":
        advice = {
            name: {players: {"games": data["games"], **outcome} for players, outcome in outcomes.items()}
            for name, outcomes in data["advice"].items()
        }
        fields = {name: data[name] for name in cls._fields}
        return TypeAdapter(cls).validate_python({**fields, "advice": advice})


@cache
def shipped() -> Results:
    """The results in the wheel."""
    return Results.from_json(json.loads(SHIPPED.read_text(encoding="utf-8")))
