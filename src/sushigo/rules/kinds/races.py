"""Comparing counts between players: the part that maki, temaki and pudding share."""

from collections.abc import Iterator, Sequence

from sushigo.i18n.phrase import Phrase, phrase
from sushigo.rules.kind import Award

_PLACES = (
    (phrase("{name}, most"), phrase("{name}, tied for most")),
    (phrase("{name}, second"), phrase("{name}, tied second")),
    (phrase("{name}, third"), phrase("{name}, tied third")),
)
_FEWEST = (phrase("{name}, fewest"), phrase("{name}, tied for fewest"))


def by_place(name: Phrase, counts: Sequence[int], prizes: Sequence[int], party: bool) -> Iterator[Award]:
    """Prizes for the highest counts above zero. In the base game a tie uses up the next place too."""
    levels = sorted({count for count in counts if count}, reverse=True)
    for level, prize, words in zip(levels, prizes, _PLACES, strict=False):
        yield from _share(name, counts, level, prize, words, party)
        if not party and counts.count(level) > 1:
            return


def most_and_fewest(name: Phrase, counts: Sequence[int], prize: int, party: bool) -> Iterator[Award]:
    """A prize for the most and, unless there are only two players, the same loss for the fewest."""
    most, fewest = max(counts), min(counts)
    duel = len(counts) == 2
    if most == fewest and not (party and duel and most):
        if most:
            yield from (Award(seat, 0, phrase("{name}, all level", name=name)) for seat in range(len(counts)))
        return
    yield from _share(name, counts, most, prize, _PLACES[0], party)
    if not duel:
        yield from _share(name, counts, fewest, -prize, _FEWEST, party)


def _share(
    name: Phrase, counts: Sequence[int], level: int, prize: int, words: tuple[Phrase, Phrase], party: bool
) -> Iterator[Award]:
    """Party pays tied players in full; the base game splits the prize and rounds toward zero."""
    seats = [seat for seat, count in enumerate(counts) if count == level]
    points = prize if party else int(prize / len(seats))
    why = phrase(words[len(seats) > 1].message, name=name)
    return (Award(seat, points, why) for seat in seats)
