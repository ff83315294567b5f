"""The card reference and the tables of figures, made from the catalogue so that they cannot go stale."""

from dataclasses import dataclass

from sushigo.i18n.phrase import Phrase
from sushigo.learn.library import library
from sushigo.rules import Rules
from sushigo.rules.cards import BASE_KINDS, KINDS, pieces_of, rule_of
from sushigo.rules.kind import Kind
from sushigo.rules.menus import MENUS, player_range
from sushigo.rules.setup import PLAYERS
from sushigo.rules.sheet import NEVER_STAY

_LONGEST_LADDER = 6


@dataclass(frozen=True)
class Entry:
    """One kind of card in one edition."""

    kind: Kind
    rule: Phrase
    text: Phrase
    in_box: dict[str, int]
    ladder: list[int]  # the points for one card, two cards and so on; empty unless the kind is simple
    tables: list[list[str]]  # for the scorer to start from; empty for a card that never stays on a table


def entries(edition: str) -> list[Entry]:
    kinds = BASE_KINDS if edition == "base" else [kind for kind in KINDS if pieces_of(kind, edition)]
    return [_entry(KINDS[kind], edition) for kind in kinds]


def _entry(kind: Kind, edition: str) -> Entry:
    note, first = library().notes.get(kind.id), kind.cards[0].id
    rule = kind.rule if kind.cards[0].rule else rule_of(first, edition)
    tables = [list(table) for table in note.tables] if note else []
    if not tables and first not in NEVER_STAY:
        tables = [[first] * (kind.set_size or 2)]
    return Entry(
        kind=kind,
        rule=rule,
        text=((edition == "party" and note.party_text) or note.text) if note else rule,
        in_box={card.id: getattr(card, edition) for card in kind.cards},
        ladder=[kind.ladder(held) for held in range(1, _LONGEST_LADDER + 1)] if kind.ladder else [],
        tables=tables,
    )


def table_cards(edition: str) -> list[str]:
    """The cards that can lie on a table when it is scored."""
    cards = [card for entry in entries(edition) for card in entry.in_box if card not in NEVER_STAY]
    return [*cards, "turned"] if edition == "party" else cards


def hand_sizes(edition: str) -> dict[int, int]:
    return {players: Rules(edition, players).hand_size for players in PLAYERS[edition]}


def menu_players() -> dict[str, range]:
    return {name: player_range(menu.kinds) for name, menu in MENUS.items()}
