"""What the search reaches besides the questions: the cards, and passages from the other reading pages."""

from collections.abc import Iterator
from typing import NamedTuple

from sushigo.i18n import LANGUAGES, _, speaking
from sushigo.learn import reference
from sushigo.learn.library import library
from sushigo.rules.cards import name_of
from sushigo.rules.kind import Kind
from sushigo.rules.menus import MENUS
from sushigo.scorekeeper.vocabulary import NICKNAMES


class Passage(NamedTuple):
    title: str
    text: str
    link: str
    keywords: str = ""
    ruling: bool = False


def cards() -> Iterator[tuple[reference.Entry | None, reference.Entry]]:
    """Every kind of card: its entry in the base game, if it has one, and its entry in Party."""
    base = {entry.kind.id: entry for entry in reference.entries("base")}
    return ((base.get(entry.kind.id), entry) for entry in reference.entries("party"))


def other_names(kind: Kind) -> str:
    """What a kind's cards are called in every language, since the box may not be in the reader's."""
    ids = (kind.id, *sorted(kind.ids))
    names = [name for id in ids for name in NICKNAMES.get(id, ())]
    for language in LANGUAGES:
        with speaking(language):
            names += [str(name_of(id)) for id in ids]
    return " ".join(dict.fromkeys(" ".join(names).split()))


def passages() -> Iterator[Passage]:
    """The full rules one by one, the introduction to Party, the printed menus and the advice."""
    content = library()
    for page in ("rules", "party"):
        for section in content.articles[page].sections:
            title, link = str(section.title), f"/learn/{page}#{section.id}"
            yield from (Passage(title, str(rule.text), link, ruling=rule.ruling) for rule in section.rules)
            yield from (Passage(title, str(text), link, title) for text in section.text)
    for menu in MENUS.values():
        kinds = ", ".join(str(name_of(kind)) for kind in menu.kinds)
        yield Passage(str(menu.name), f"{menu.suits} {kinds}.", "/learn/rules#menus", str(menu.name))
    for level in content.levels.values():
        for advice in level.advice:
            title = _("Advice, put to the test: {title}").format(title=advice.title)
            keywords = f"{advice.title} {_('strategy tips advice')}"
            yield Passage(title, str(advice.text), f"/learn/strategy#{advice.id}", keywords)
