"""A player's rating, and the opponent that suits it.

The model is OpenSkill's Bradley-Terry on Elo's scale, with each bot held at its measured strength. It reads
one player's games and no others, so it is the same wherever that history is taken, and tells nothing of games
that they were not in.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from sushigo.bots.characters import CHARACTERS, DEFAULT, RATINGS, Character, nearest
from sushigo.players.games import Played

REMEMBERED = 200
"""The rated games that are read. The drift leaves next to nothing of any before them."""
SETTLING = 10
"""The games before a rating is more than a first guess."""

_ELO = 400 / math.log(10)
_MODEL = BradleyTerryFull(mu=DEFAULT.rating, sigma=300, beta=_ELO / math.sqrt(2), tau=12)
_BOT_DOUBT = 1.0
_FLOOR = 100


class Step(NamedTuple):
    game: Played
    rating: int
    change: int


def ratings(games: Iterable[Played]) -> list[Step]:
    """The rating after each game that counts. Both are oldest first."""
    people: dict[tuple[str, str], tuple[float, float]] = {}
    steps: list[Step] = []
    for game in games:
        seats = [seat for seat in (game.seat, *game.others) if not game.seats[seat].unrated]
        if game.mine.unrated or len(seats) < 2:
            continue
        before = [
            (RATINGS[bot], _BOT_DOUBT)
            if (bot := game.seats[seat].bot)
            else people.get(game.who(seat), (_MODEL.mu, _MODEL.sigma))
            for seat in seats
        ]
        teams = [[_MODEL.rating(*belief)] for belief in before]
        after = _MODEL.rate(teams, ranks=[game.seats[seat].place for seat in seats])
        damping = math.sqrt(len(seats) - 1)  # one lucky deal beats every rival at once
        for seat, (mean, _doubt), (new,) in zip(seats, before, after, strict=True):
            people[game.who(seat)] = max(_FLOOR, mean + (new.mu - mean) / damping), new.sigma
        rating = round(people[game.who(game.seat)][0])
        steps.append(Step(game, rating, rating - round(before[0][0])))
    return steps


def suggestion(steps: Sequence[Step], latest: Sequence[Played]) -> Character:
    """The even match, but above any bots that were beaten twice running, or once by a newcomer.

    `latest` is newest first, and has unrated games too: a learner who wins with hints is also ready for more.
    """
    even = nearest(steps[-1].rating) if steps else DEFAULT
    run = [_level_beaten(game) for game in latest[: 1 if len(steps) < SETTLING else 2]]
    return CHARACTERS[min(max(even.level - 1, min(run, default=0)), len(CHARACTERS) - 1)]


def _level_beaten(game: Played) -> int:
    if not game.mine.won or game.mine.unrated in ("head_start", "stand_in"):
        return 0
    return max((nearest(RATINGS[seat.bot]).level for seat in game.seats if seat.bot), default=0)
