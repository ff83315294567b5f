"""Sentences that are made now and put into a language only when somebody reads them."""

from dataclasses import dataclass

from sushigo.i18n import _, ngettext


@dataclass(frozen=True, slots=True)
class Phrase:
    """A message and its values. `str()` gives it in the reader's language."""

    message: str
    values: tuple[tuple[str, object], ...] = ()
    plural: str = ""
    count: int = 1

    def __str__(self) -> str:
        text = ngettext(self.message, self.plural, self.count) if self.plural else _(self.message)
        return text.format(n=self.count, **dict(self.values))


def phrase(message: str, **values: object) -> Phrase:
    """A phrase whose `{placeholders}` are filled from `values`, which may be phrases too."""
    return Phrase(message, tuple(values.items()))


def nphrase(one: str, many: str, count: int, **values: object) -> Phrase:
    """A phrase whose form depends on `count`, which it names as `{n}`."""
    return Phrase(one, tuple(values.items()), many, count)
