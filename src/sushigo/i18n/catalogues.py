"""Reads the `.po` catalogues: one folder a language, one file for each part of the product."""

from collections.abc import Callable
from functools import cache
from gettext import c2py
from pathlib import Path

from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po

FOLDER = Path(__file__).parent


@cache
def messages(language: str, part: str = "*") -> dict[str, tuple[str, ...]]:
    """Each translated message's forms (one, or one for each plural), by its English singular."""
    found: dict[str, tuple[str, ...]] = {}
    for path in sorted((FOLDER / language).glob(f"{part}.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                text = message.string or ""
                forms = (text,) if isinstance(text, str) else tuple(text)
                if message.id and all(forms):
                    found[message.id if isinstance(message.id, str) else message.id[0]] = forms
    return found


def plural_form(language: str, count: int) -> int:
    """Which of a message's forms the language uses for this count."""
    return _plural_rule(language)(abs(count))


@cache
def _plural_rule(language: str) -> Callable[[int], int]:
    return c2py(get_plural(language).plural_expr)
