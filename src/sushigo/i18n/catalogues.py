"""Reads the `.po` catalogues: one folder a language, one file for each part of the product."""

from functools import cache, lru_cache
from pathlib import Path

from babel import Locale
from babel.messages.pofile import read_po

FOLDER = Path(__file__).parent


@cache
def messages(language: str, part: str = "*") -> dict[str, tuple[str, ...]]:
    """Each translated message's forms (one, or a singular and a plural), by its English singular."""
    found: dict[str, tuple[str, ...]] = {}
    for path in sorted((FOLDER / language).glob(f"{part}.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                text = message.string or ""
                forms = (text,) if isinstance(text, str) else tuple(text)
                if message.id and all(forms):
                    found[message.id if isinstance(message.id, str) else message.id[0]] = forms
    return found


@lru_cache(maxsize=1024)
def plural_form(language: str, count: int) -> int:
    """Which of a message's two forms the language uses for this count. The pages' scripts choose alike."""
    return 0 if Locale(language).plural_form(abs(count)) == "one" else 1
