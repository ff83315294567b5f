"""What one player taps in for one round: cards in any order, and the answers that order would have given."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sushigo.i18n import _
from sushigo.rules.cards import KINDS
from sushigo.rules.errors import InputError
from sushigo.rules.kind import Laid
from sushigo.rules.kinds.rolls import URAMAKI_PLACES
from sushigo.rules.sheet import counts_as, spelled_out, table_problem
from sushigo.rules.table import COPY

MOST_IN_A_BOX = 50  # five times the largest hand
NIGIRI = tuple(card.id for card in KINDS["nigiri"].cards)


@dataclass(frozen=True)
class Entry:
    cards: tuple[str, ...] = ()  # as a sheet writes them
    dipped: tuple[str, ...] | None = None  # the nigiri that sat on wasabi; None until somebody says
    places: tuple[int, ...] = ()  # taken in the uramaki race during the round
    done: bool = False

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Entry":
        dipped = None if data["dipped"] is None else tuple(data["dipped"])
        return cls(tuple(data["cards"]), dipped, tuple(data["places"]), data["done"])

    @classmethod
    def from_table(cls, table: Sequence[Laid], places: Sequence[int]) -> "Entry":
        cards = (f"{COPY}:{laid.card}" if laid.piece == COPY else laid.card for laid in table)
        dipped = (laid.card for laid in table if laid.pair and laid.card in NIGIRI)
        return cls(tuple(cards), tuple(dipped), tuple(places), True)

    def check(self, party: bool) -> None:
        if problem := table_problem(self.cards, party):
            raise InputError(problem)
        if len(list(spelled_out(self.cards))) > MOST_IN_A_BOX:
            raise InputError(_("more than {most} cards").format(most=MOST_IN_A_BOX))
        if not all(party and points in URAMAKI_PLACES for points in self.places):
            raise InputError(_("an uramaki place is 8, 5 or 2, and only in Party"))
        held = Counter(map(counts_as, self.cards))
        nigiri = Counter({card: held[card] for card in NIGIRI})
        if len(self.dipped or ()) > held["wasabi"] or Counter(self.dipped) - nigiri:
            raise InputError(_("each nigiri on wasabi needs its two cards on the table"))
        if self.done and self.dipped is None and held["wasabi"] and nigiri.total():
            raise InputError(_("say which nigiri sat on the wasabi"))

    def in_order(self) -> list[str]:
        """An order in which the cards could have been laid, so that the right nigiri are tripled."""
        wasabi = [card for card in self.cards if counts_as(card) == "wasabi"]
        rest = [card for card in self.cards if counts_as(card) != "wasabi"]
        pairs: list[str] = []
        for nigiri in self.dipped or ():
            pairs += wasabi.pop(0), rest.pop([counts_as(card) for card in rest].index(nigiri))
        return rest + pairs + wasabi
