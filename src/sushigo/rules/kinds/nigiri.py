"""Nigiri, which is on every menu."""

from collections.abc import Iterator, Sequence

from sushigo.i18n.phrase import nphrase, phrase
from sushigo.rules.kind import Award, Card, Kind, Table

WASABI_FACTOR = 3

_CARDS = (
    Card("egg", phrase("Egg nigiri"), base=5, party=4, value=1, rule=phrase("1 point")),
    Card("salmon", phrase("Salmon nigiri"), base=10, party=5, value=2, rule=phrase("2 points")),
    Card("squid", phrase("Squid nigiri"), base=5, party=3, value=3, rule=phrase("3 points")),
)
_BY_ID = {card.id: card for card in _CARDS}


def _score(tables: Sequence[Table], party: bool) -> Iterator[Award]:
    for seat, table in enumerate(tables):
        plain = []
        for laid in NIGIRI.among(table):
            card = _BY_ID[laid.card]
            if laid.pair:
                yield Award(seat, card.value * WASABI_FACTOR, phrase("{name} on wasabi", name=card.name))
            else:
                plain.append(card.value)
        if plain:
            yield Award(seat, sum(plain), nphrase("{n} nigiri", "{n} nigiri", len(plain)))


NIGIRI = Kind(
    "nigiri", phrase("Nigiri"), "nigiri", "yellow", _CARDS, phrase("1, 2 or 3 points"), score=_score
)

KINDS = (NIGIRI,)
