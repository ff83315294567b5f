"""The appetizers: sets, mostly."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sushigo.i18n.phrase import Phrase, nphrase, phrase
from sushigo.rules.kind import Award, Card, Kind, Table, count, single


def _tempura(held: int) -> Phrase:
    if held < 2:
        return phrase("tempura without a pair")
    return nphrase("{n} tempura pair", "{n} tempura pairs", held // 2)


def _sashimi(held: int) -> Phrase:
    if held < 3:
        return phrase("sashimi, only {held} of 3", held=held)
    return nphrase("{n} sashimi set", "{n} sashimi sets", held // 3)


def _edamame(tables: Sequence[Table], party: bool) -> Iterator[Award]:
    counts = [count(table, "edamame") for table in tables]
    rivals = sum(map(bool, counts)) - 1
    for seat, held in enumerate(counts):
        if held:
            why = nphrase(
                "{held} edamame, {n} opponent with any",
                "{held} edamame, {n} opponents with any",
                rivals,
                held=held,
            )
            yield Award(seat, held * min(rivals, 4), why)


def _onigiri_sets(table: Table) -> list[int]:
    """The size of each set of different shapes, largest first."""
    shapes = Counter(laid.card for laid in ONIGIRI.among(table)).values()
    return [sum(held > depth for held in shapes) for depth in range(max(shapes, default=0))]


def _onigiri(tables: Sequence[Table], party: bool) -> Iterator[Award]:
    for seat, table in enumerate(tables):
        for size in _onigiri_sets(table):
            yield Award(seat, size * size, nphrase("{n} onigiri shape", "{n} onigiri shapes", size))


TEMPURA = single(
    "tempura", phrase("Tempura"), "appetizer", base=14, party=8, rule=phrase("2 cards = 5"),
    ladder=lambda held: held // 2 * 5, says=_tempura, set_size=2,
)  # fmt: skip
SASHIMI = single(
    "sashimi", phrase("Sashimi"), "appetizer", base=14, party=8, rule=phrase("3 cards = 10"),
    ladder=lambda held: held // 3 * 10, says=_sashimi, set_size=3,
)  # fmt: skip
DUMPLING = single(
    "dumpling", phrase("Dumpling"), "appetizer", base=14, party=8, rule=phrase("1, 3, 6, 10, 15"),
    ladder=lambda held: (0, 1, 3, 6, 10, 15)[min(held, 5)],
    says=lambda held: nphrase("{n} dumpling", "{n} dumplings", held),
)  # fmt: skip
EDAMAME = single(
    "edamame", phrase("Edamame"), "appetizer", party=8, rule=phrase("1 for each rival with any, up to 4"),
    score=_edamame, contested=True, players=range(3, 9),
)  # fmt: skip
EEL = single(
    "eel", phrase("Eel"), "appetizer", party=8, rule=phrase("One −3, two or more 7"),
    ladder=lambda held: (0, -3, 7)[min(held, 2)], says=lambda held: nphrase("{n} eel", "{n} eels", held),
)  # fmt: skip
TOFU = single(
    "tofu", phrase("Tofu"), "appetizer", party=8, rule=phrase("One 2, two 6, more 0"),
    ladder=lambda held: (0, 2, 6, 0)[min(held, 3)], says=lambda held: nphrase("{n} tofu", "{n} tofu", held),
)  # fmt: skip
ONIGIRI = Kind(
    "onigiri", phrase("Onigiri"), "appetizer", "onigiri",
    (
        Card("onigiri-circle", phrase("Round onigiri"), party=2),
        Card("onigiri-triangle", phrase("Triangle onigiri"), party=2),
        Card("onigiri-square", phrase("Square onigiri"), party=2),
        Card("onigiri-rectangle", phrase("Rectangle onigiri"), party=2),
    ),
    phrase("Different shapes: 1, 4, 9, 16"), score=_onigiri,
    progress=lambda table: phrase("{held} of 4 shapes", held=max(_onigiri_sets(table), default=0)),
)  # fmt: skip
MISO = single(
    "miso", phrase("Miso soup"), "appetizer", party=8, rule=phrase("3, if it is the turn's only one"),
    ladder=lambda held: 3 * held, says=lambda held: nphrase("{n} miso soup", "{n} miso soups", held),
    contested=True,
)  # fmt: skip

KINDS = (TEMPURA, SASHIMI, DUMPLING, EDAMAME, EEL, TOFU, ONIGIRI, MISO)
