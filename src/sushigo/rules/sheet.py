"""A score sheet: the cards that lay on real tables, and their score."""

from collections.abc import Sequence
from dataclasses import dataclass

from sushigo.i18n import _
from sushigo.rules.cards import CARDS, KINDS, is_dessert, kind_of
from sushigo.rules.errors import InputError, place, quote, unknown
from sushigo.rules.kind import Laid
from sushigo.rules.kinds.rolls import URAMAKI_PLACES
from sushigo.rules.scoring import Result, place_uramaki, score_desserts, score_round
from sushigo.rules.setup import ROUNDS, Rules
from sushigo.rules.table import COPY, table_of

NEVER_STAY = ("menu", "takeout", COPY)  # discarded once used, or else turned into a copy
MOST_CARDS = 200  # on one table; the larger box holds 181


@dataclass(frozen=True)
class Sheet:
    """Each player's cards for up to three rounds, in the order laid. Making one checks it.

    A card is an id, `turned`, or a special order's copy such as `special-order:egg`. With the dummy variant
    the dummy is the third name. `uramaki` gives, by round and player, the places (8, 5, 2) taken during the
    round, whose cards are then left out; for a round with none, the race is run over the order laid.
    """

    edition: str
    players: Sequence[str]
    rounds: Sequence[Sequence[Sequence[str]]]
    variants: Sequence[str] = ()
    menu: str | Sequence[str] | None = None
    uramaki: Sequence[Sequence[Sequence[int]]] = ()

    def __post_init__(self) -> None:
        if "dummy" in self.variants and len(self.players) != 3:
            raise InputError(_("players: with the dummy, list both players and then the dummy"))
        party = self.rules.party
        if len(self.rounds) > ROUNDS:
            raise InputError(_("rounds: a game has three rounds, not {n}").format(n=len(self.rounds)))
        for number, tables in enumerate(self.rounds):
            self._check_players(tables, place(number))
            for name, cards in zip(self.players, tables, strict=True):
                _check_cards(cards, party, f"{place(number)}, {quote(name)}")
        if len(self.uramaki) > len(self.rounds):
            raise InputError("uramaki: there are places for more rounds than the sheet has")
        for number, taken in enumerate(self.uramaki):
            self._check_players(taken, f"{place(number)}, uramaki")
            if not all(party and points in URAMAKI_PLACES for places in taken for points in places):
                raise InputError(f"{place(number)}, uramaki: a place is 8, 5 or 2, and only in Party")

    def _check_players(self, entries: Sequence[object], where: str) -> None:
        if len(entries) != len(self.players):
            raise InputError(f"{where}: {len(entries)} entries for {len(self.players)} players")

    @property
    def rules(self) -> Rules:
        """The rules. Their menu means nothing when the sheet gives none."""
        return Rules(self.edition, len(self.players) - ("dummy" in self.variants), self.variants, self.menu)

    @property
    def kinds(self) -> list[str]:
        """The kinds in play: those of the box or the menu, and any others that the sheet shows."""
        named = self.rules.kinds if self.menu or not self.rules.party else ()
        shown = {kind_of(counts_as(card)).id for tables in self.rounds for cards in tables for card in cards}
        return [kind for kind in KINDS if kind in named or kind in shown]

    def tables(self, round: int) -> tuple[list[list[Laid]], list[list[int]]]:
        """A round's tables as it ended, and the uramaki places taken during it."""
        laid = [table_of(card for card in cards if card not in NEVER_STAY) for cards in self.rounds[round]]
        if round < len(self.uramaki) and any(self.uramaki[round]):
            taken = [list(places) for places in self.uramaki[round]]
            place_uramaki(laid, taken)
            return laid, taken
        tables: list[list[Laid]] = [[] for _cards in laid]
        taken = [[] for _cards in laid]
        for position in range(max(map(len, laid))):
            for table, cards in zip(tables, laid, strict=True):
                table += cards[position : position + 1]
            place_uramaki(tables, taken)
        return tables, taken

    def result(self) -> Result:
        """The itemised score. Desserts score once three rounds are there."""
        party, lines = self.rules.party, []
        kept: list[list[Laid]] = [[] for _name in self.players]
        for round in range(len(self.rounds)):
            tables, taken = self.tables(round)
            lines.append(score_round(tables, party, taken))
            for desserts, table in zip(kept, tables, strict=True):
                desserts += [laid for laid in table if is_dessert(laid.card)]
        kinds = [kind for kind in self.kinds if KINDS[kind].course == "dessert"]
        dessert = score_desserts(kept, party, kinds) if len(self.rounds) == ROUNDS else None
        return Result(tuple(lines), dessert, tuple(map(len, kept)), self.rules.players)


def counts_as(written: str) -> str:
    """The card that an entry on a sheet counts as."""
    return written.removeprefix(f"{COPY}:")


def _check_cards(cards: Sequence[str], party: bool, where: str) -> None:
    if len(cards) > MOST_CARDS:
        raise InputError(f"{where}: more than {MOST_CARDS} cards")
    for written in cards:
        card = counts_as(written)
        if card not in CARDS:
            raise InputError(f"{where}: {unknown('card', written, CARDS)}")
        if card != written and card in NEVER_STAY:
            raise InputError(f"{where}: a special order cannot be a copy of {card}")
        if not party and (card != written or not CARDS[card].base):
            raise InputError(f"{where}: {written} is a Party card, and this sheet is for the base game")
