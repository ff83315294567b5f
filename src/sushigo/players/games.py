"""A finished game as a history keeps it, whether it was played at a table or with real cards."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from sushigo.players.names import key_of

Source = Literal["table", "pad"]
Unrated = Literal["undo", "deal", "head_start", "hints", "stand_in"]

FREE_HINTS = 3
"""Hinted picks in a game that still counts for the rating."""


class Finish(NamedTuple):
    """How one seat did."""

    name: str
    total: int
    place: int  # from 0; seats that are level share one
    best_round: int | None
    sources: dict[str, int]  # points by kind of card; none if a round was entered as a number
    bot: str | None = None
    unrated: Unrated | None = None

    @property
    def won(self) -> bool:
        return self.place == 0


class Played(NamedTuple):
    """A game as one of its players has it."""

    id: int
    source: Source
    code: str | None
    played: float  # when it began, in seconds
    typed: str | None  # its date, where that lacks a zone or a time
    finished: float
    edition: str
    seats: Sequence[Finish]
    players: Mapping[int, str]  # by seat, the id of each player who is known
    seat: int

    @property
    def mine(self) -> Finish:
        return self.seats[self.seat]

    @property
    def others(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if seat != self.seat]

    def who(self, seat: int) -> tuple[str, str]:
        """The same for a seat's occupant in every game."""
        if bot := self.seats[seat].bot:
            return "bot", bot
        return (
            ("player", self.players[seat])
            if seat in self.players
            else ("name", key_of(self.seats[seat].name))
        )


def finishes(
    names: Sequence[str], result: Mapping[str, Any], sources: Sequence[dict[str, int]]
) -> list[Finish]:
    """From a stored result, which may have the dummy's points after the players'."""
    ranks = [(total, seat in result["winners"]) for seat, total in enumerate(result["totals"][: len(names)])]
    return [
        Finish(
            name,
            ranks[seat][0],
            sum(other > ranks[seat] for other in ranks),
            max((row[seat] for row in result["rounds"]), default=None),
            sources[seat],
        )
        for seat, name in enumerate(names)
    ]
