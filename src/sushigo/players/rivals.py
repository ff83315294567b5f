"""A player's record against each person and bot."""

from collections.abc import Iterable
from dataclasses import dataclass

from sushigo.players.games import Played


@dataclass
class Rival:
    """The counts are of games in which the player finished ahead of this rival, level, or behind."""

    name: str
    bot: str | None
    player: str | None
    ahead: int = 0
    level: int = 0
    behind: int = 0


def rivals(games: Iterable[Played]) -> list[Rival]:
    """For games given newest first. Those met most come first; two like bots in a game count twice."""
    found: dict[tuple[str, str], Rival] = {}
    for game in games:
        for seat in game.others:
            other, who = game.seats[seat], game.who(seat)
            rival = found.get(who) or found.setdefault(
                who, Rival(other.name, other.bot, game.players.get(seat))
            )
            rival.ahead += game.mine.place < other.place
            rival.level += game.mine.place == other.place
            rival.behind += game.mine.place > other.place
    return sorted(found.values(), key=lambda rival: -(rival.ahead + rival.level + rival.behind))
