"""The reader's language. Text is looked up when it is shown, so each person at a table gets their own.

English needs the standard library alone; Babel is loaded with the first other language.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LANGUAGES = {"en": "English", "es": "Español"}

_language = ContextVar("language", default="en")


def language() -> str:
    """The code of the language that is being written now."""
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Write in another of `LANGUAGES` within the block."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


def _(message: str) -> str:
    """Translate a message. Fill in its `{placeholders}` afterwards, with `format`."""
    if language() == "en":
        return message
    from sushigo.i18n.catalogues import messages

    return messages(language()).get(message, (message,))[0]


def ngettext(one: str, many: str, count: int) -> str:
    """Translate a message whose form depends on a count."""
    if language() != "en":
        from sushigo.i18n.catalogues import messages, plural_form

        if forms := messages(language()).get(one):
            return forms[-plural_form(language(), count)]
    return one if abs(count) == 1 else many


def N_(message: str) -> str:
    """Mark a message for the catalogues where it is defined; pass it to `_` where it is shown."""
    return message
