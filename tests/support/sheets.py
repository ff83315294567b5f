"""Sheets and damaged files for the scorekeeper's tests."""

import io
import json

from sushigo.rules.sheet import Sheet
from sushigo.scorekeeper import read_sheets
from sushigo.scorekeeper.entry import Entry

SPLINTERS = [
    *'{}[]",:;\t\n\r|=\\\'-.()x×0179 \0\ufeff²٣', "null", "true", "-1", "1e999", "NaN", "9" * 30, "\\ud800",
    "maki", "maki=", "wasabi", " on ", "special-order:", "copy", "turned", "uramaki5", "round", "dummy",
]  # fmt: skip
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    3,
    8,
    2.5,
    10**30,
    "",
    "x",
    "egg",
    "maki=7",
    "\ud800",
    [],
    [[]],
    [None],
    {},
    {"a": {}},
]


def read(content, **rules):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    return read_sheets(io.BytesIO(content if isinstance(content, bytes) else content.encode()), **rules)


def sheet_of(content, **rules):
    (game,) = read(content, **rules)
    return game.sheet


def damage_bytes(data, random):
    """Cut, repeat or add a little, once or a few times."""
    for _change in range(random.choice([1, 1, 2, 5])):
        start = random.randrange(len(data) + 1)
        end = start + random.choice([0, 0, 1, 2, 8, 40])
        added = random.choice(
            [b"", random.choice(SPLINTERS).encode(), random.randbytes(1), data[start:end] * 2]
        )
        data = data[:start] + added + data[end:]
    return data


def damage_json(value, random):
    """Replace, drop or repeat one value, at any depth."""
    if not value or not isinstance(value, list | dict) or random.random() < 0.1:
        return random.choice(ODD_VALUES)
    copy = value.copy()
    key = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if (roll := random.random()) < 0.08:
        del copy[key]
    elif roll < 0.16 and isinstance(copy, list):
        copy.append(copy[key])
    else:
        copy[key] = damage_json(copy[key], random)
    return copy


def entries_of(game):
    """What people would tap in after each round of a finished game."""
    rounds = []
    for tables, lines in zip(game.past_tables, game.result().round_lines, strict=True):
        places = [[line.points for line in own if " to 10" in line.why.message] for own in lines]
        rounds.append([Entry.from_table(table, own) for table, own in zip(tables, places, strict=True)])
    return rounds


def sheet_from(game, names):
    rounds, rules = entries_of(game), game.rules
    cards = [[entry.in_order() for entry in entries] for entries in rounds]
    places = [[list(entry.places) for entry in entries] for entries in rounds]
    return Sheet(rules.edition, names[: rules.places], cards, rules.variants, rules.menu, places)
