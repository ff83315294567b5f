"""What one seat has seen of the hidden cards, kept up to date from what the whole table sees."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from sushigo.rules.cards import face, in_order, kind_of, number_of


class Holding(NamedTuple):
    """What a seat knows of one hand."""

    sure: tuple[str, ...] = ()  # pieces that are certainly in it
    unknown: int = 0  # how many others it holds
    lacks: tuple[str, ...] = ()  # pieces that those others cannot be

    def without(self, piece: str) -> "Holding":
        """The hand after a piece was seen to leave it."""
        # Of several of a kind the lowest number goes first, so no lower one is there.
        card = face(piece)
        lower = [f"{card}#{number}" for number in kind_of(card).numbers if number < number_of(piece)]
        sure, unknown, lacks = self
        if piece in sure:
            at = sure.index(piece)
            left = Holding(sure[:at] + sure[at + 1 :], unknown, lacks)
        else:
            left = Holding(sure, unknown - 1, lacks)
        return left.lacking(lower) if lower or lacks else left

    def plus(self, piece: str) -> "Holding":
        """The hand after a piece was seen to join it."""
        return self._replace(sure=tuple(in_order((*self.sure, piece))))

    def lacking(self, pieces: Iterable[str]) -> "Holding":
        """The hand after it was shown to hold none of these."""
        return self._replace(lacks=tuple(in_order({*self.lacks, *pieces})) if self.unknown else ())


@dataclass
class Memory:
    """One seat's knowledge. It is told only what that seat sees, so a view built from it cannot leak."""

    holds: list[Holding] = field(default_factory=list)  # by the seat that holds the hand now
    in_deck: Counter[str] = field(default_factory=Counter)  # seen in a menu's draw, and not played
    fruit: Counter[str] = field(default_factory=Counter)  # seen in an earlier round, and reshuffled

    def copy(self) -> "Memory":
        return Memory(list(self.holds), self.in_deck.copy(), self.fruit.copy())

    def seen(self) -> list[str]:
        """The hidden pieces whose place this seat knows."""
        return [piece for holding in self.holds for piece in holding.sure] + [*self.in_deck.elements()]
