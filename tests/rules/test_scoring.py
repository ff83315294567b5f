"""The points for each kind of card, with the ties and edges on which scorers usually slip."""

import pytest

from sushigo.rules.cards import pieces_of
from sushigo.rules.menus import MENUS
from sushigo.rules.scoring import Result, points, score_desserts, score_round
from sushigo.rules.table import table_of


def tables(text):
    return [table_of(part.split()) for part in text.split("|")]


def each(card, *counts):
    return "|".join(f"{card} " * count for count in counts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (each("dumpling", 1, 2, 3, 4, 5), [1, 3, 6, 10, 15]),
        (each("dumpling", 6, 8), [15, 15]),
        (each("tempura", 1, 2, 3, 4, 7), [0, 5, 5, 10, 15]),
        (each("sashimi", 2, 3, 5, 6), [0, 10, 10, 20]),
        (each("maki1", 5, 3, 3, 2), [6, 1, 1, 0]),
        (each("maki1", 4, 4, 2), [3, 3, 0]),
        (each("maki1", 1, 1, 1, 1), [1, 1, 1, 1]),
        (each("maki1", 2, 1, 1, 1, 1), [6, 0, 0, 0, 0]),
        (each("maki1", 2, 0, 0), [6, 0, 0]),
        (each("maki1", 0, 0), [0, 0]),
        ("maki1 maki1 maki2 | maki3 maki2", [3, 6]),
        ("egg salmon squid | wasabi | chopsticks pudding", [6, 0, 0]),
        ("wasabi dumpling salmon | salmon wasabi", [7, 2]),
        ("wasabi egg squid | wasabi wasabi squid egg salmon", [6, 14]),
    ],
)
def test_base_round(text, expected):
    assert points(score_round(tables(text), party=False)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (each("maki1", 5, 5, 3, 1), [6, 6, 3, 0]),
        (each("maki1", 5, 4, 3, 2, 1), [6, 3, 0, 0, 0]),
        (each("maki1", 5, 4, 4, 2, 1, 0), [6, 4, 4, 2, 0, 0]),
        (each("maki1", 1, 0, 0, 0, 0, 0), [6, 0, 0, 0, 0, 0]),
        (each("temaki", 3, 2, 0, 0), [4, 0, -4, -4]),
        (each("temaki", 2, 2, 1), [4, 4, -4]),
        (each("temaki", 1, 1, 1), [0, 0, 0]),
        (each("temaki", 2, 0), [4, 0]),
        (each("temaki", 1, 1), [4, 4]),
        (each("temaki", 0, 0), [0, 0]),
        (each("edamame", 3, 2, 1), [6, 4, 2]),
        (each("edamame", 3, 0, 0), [0, 0, 0]),
        (each("edamame", 2, 1, 1, 1, 1, 1), [8, 4, 4, 4, 4, 4]),
        (each("eel", 0, 1, 2, 4), [0, -3, 7, 7]),
        (each("tofu", 1, 2, 3, 4), [2, 6, 0, 0]),
        (each("miso", 1, 2), [3, 6]),
        (each("turned", 0, 3), [0, 6]),
        (
            "onigiri-circle onigiri-square onigiri-triangle onigiri-rectangle |" + " onigiri-circle" * 2,
            [16, 2],
        ),
        ("onigiri-circle onigiri-square onigiri-circle onigiri-square onigiri-triangle |", [13, 0]),
        ("soy soy tempura | sashimi chopsticks", [8, 0]),
        ("soy wasabi egg | tempura sashimi chopsticks", [3, 0]),
        ("soy turned turned pudding | soy tempura sashimi", [8, 4]),
        ("tea tea tempura | tea wasabi egg egg", [4, 7]),
        ("tea maki1 maki2 maki3 | tea fruit-ww fruit-op", [9, 2]),
        ("tea tempura special-order:tempura | wasabi squid special-order:squid", [7, 12]),
        ("uramaki5 | uramaki4 | uramaki5", [8, 0, 8]),
    ],
)
def test_party_round(text, expected):
    assert points(score_round(tables(text), party=True)) == expected


@pytest.mark.parametrize(
    ("taken", "text", "expected"),
    [
        ([[8], []], "uramaki3 | uramaki4", [8, 5]),
        ([[8], [8]], "uramaki3 |", [10, 8]),
        ([[8, 2], [5]], "| uramaki5 uramaki5", [10, 5]),
        ([[8], []], "|", [8, 0]),
    ],
)
def test_the_most_uramaki_left_takes_the_next_free_place(taken, text, expected):
    assert points(score_round(tables(text), True, taken)) == expected


@pytest.mark.parametrize(
    ("party", "kind", "text", "expected"),
    [
        (False, "pudding", each("pudding", 4, 3, 0, 0), [6, 0, -3, -3]),
        (False, "pudding", each("pudding", 2, 1, 1, 1, 1), [6, -1, -1, -1, -1]),
        (False, "pudding", each("pudding", 1, 1, 1, 1, 0), [1, 1, 1, 1, -6]),
        (False, "pudding", each("pudding", 2, 2, 2), [0, 0, 0]),
        (False, "pudding", each("pudding", 1, 1), [0, 0]),
        (False, "pudding", each("pudding", 0, 3), [0, 6]),
        (True, "pudding", each("pudding", 4, 2, 1, 1), [6, 0, -6, -6]),
        (True, "pudding", each("pudding", 2, 2, 2), [0, 0, 0]),
        (True, "pudding", each("pudding", 2, 2), [6, 6]),
        (True, "pudding", each("pudding", 0, 0), [0, 0]),
        (True, "pudding", each("pudding", 1, 0), [6, 0]),
        (True, "ice-cream", each("ice-cream", 3, 4, 7, 8), [0, 12, 12, 24]),
        (True, "fruit", "| fruit-wo | fruit-ww fruit-wo fruit-op", [-6, -2, 4]),
        (True, "fruit", "fruit-ww fruit-ww | fruit-pp fruit-pp fruit-op fruit-wp", [2, 10]),
    ],
)
def test_desserts(party, kind, text, expected):
    assert points(score_desserts(tables(text), party, [kind])) == expected


def test_scores_are_itemised():
    lines = score_round(tables("tempura " * 4 + "maki2 wasabi squid egg | maki2 | maki3"), party=False)[0]
    assert list(map(str, lines)) == [
        "Squid nigiri on wasabi: 9",
        "1 nigiri: 1",
        "maki, tied second: 1",
        "2 tempura pairs: 10",
    ]


@pytest.mark.parametrize(
    ("text", "desserts", "players", "winners"),
    [
        ("squid | squid | egg", (1, 2, 5), 3, [1]),
        ("squid | squid | egg", (2, 2, 5), 3, [0, 1]),
        ("egg | salmon | squid", (0, 0, 0), 2, [1]),  # the dummy cannot win
    ],
)
def test_winners(text, desserts, players, winners):
    assert Result((score_round(tables(text), False),), ((), (), ()), desserts, players).winners == winners


@pytest.mark.parametrize(("edition", "size"), [("base", 108), ("party", 181)])
def test_the_boxes(edition, size):
    printed = {"nigiri", *(kind for menu in MENUS.values() for kind in menu.kinds)}
    assert sum(len(pieces_of(kind, edition)) for kind in printed) == size
