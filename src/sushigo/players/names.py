"""Which names are one person's, and which are nobody's."""

import re
from collections.abc import Collection

from sushigo.rules.names import tidy

UNNAMED = "Chef"
"""What the pages call somebody who has not given a name, in every language."""

_STAND_IN = re.compile(r"(player|jugador) \d|#\d|grown-up|adulto")


def key_of(name: str) -> str:
    return tidy(name).casefold()


def is_stand_in(name: str) -> bool:
    """Whether a page made this name up for an empty field, so that it may be anybody's next time."""
    return _STAND_IN.fullmatch(key_of(name)) is not None


def as_asked(name: str, elsewhere: Collection[str]) -> str:
    """A seat's name without the number that it got because a seat on another device had that name.

    >>> as_asked("Ana 2", ["ana"]), as_asked("Apollo 9", ["Ana"])
    ('Ana', 'Apollo 9')
    """
    stem, _space, number = name.rpartition(" ")
    return stem if number.isdecimal() and key_of(stem) in map(key_of, elsewhere) else name
