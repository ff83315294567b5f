"""A league's table. A game counts if two members were in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

FORM = 5  # games


class Entry(NamedTuple):
    """A member's part in a game."""

    player: str
    seat: int
    place: int


@dataclass
class Line:
    player: str
    games: int = 0
    wins: int = 0
    points: int = 0
    rank: int = 0  # from 1; members who are level share one
    form: list[bool] = field(default_factory=list)  # whether each of the latest games was won, oldest first


def table(members: Sequence[str], games: Iterable[Sequence[Entry]]) -> list[Line]:
    """A point for each member finished ahead of, and one more for a win. Then wins decide, then fewer games.

    >>> game = [Entry("ana", 0, 1), Entry("bo", 1, 0), Entry("cy", 2, 3)]
    >>> [(line.player, line.points) for line in table(["ana", "bo", "cy"], [game])]
    [('bo', 3), ('ana', 1), ('cy', 0)]
    """
    lines = {member: Line(member) for member in members}
    for entries in games:
        places = {entry.seat: entry.place for entry in entries}
        for player, _seat, place in entries if len(places) > 1 else ():
            line, won = lines[player], place == 0
            line.games += 1
            line.wins += won
            line.points += won + sum(other > place for other in places.values())
            line.form = [*line.form, won][-FORM:]
    for line in lines.values():
        line.rank = 1 + sum(_merit(other) > _merit(line) for other in lines.values())
    return sorted(lines.values(), key=lambda line: line.rank)


def _merit(line: Line) -> tuple[int, ...]:
    return line.points, line.wins, line.games > 0, -line.games
