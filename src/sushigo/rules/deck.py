"""The undealt cards, and how a seed or a record decides which come out."""

from collections.abc import Mapping, Sequence
from hashlib import shake_256

from sushigo.rules.cards import KINDS, face, in_order, is_dessert, kind_of, lowest, number_of, pieces_of
from sushigo.rules.errors import InputError, place
from sushigo.rules.setup import Rules

Script = Mapping[tuple[int, int], Sequence[str]]
"""Cards that a record dictates, by round and draw: draw 0 is the deal, the others are a menu's."""


class Deck:
    """A bag of pieces. It has no order: each draw is a fresh shuffle, keyed by the seed.

    Stored games are a seed and their moves, so what a seed draws must never change. That is why the
    shuffle is a standard hash and not `random`, whose algorithms may differ between Python releases.

    Nobody sees which fruit cards Party shuffles in, so each stays a blank (the piece `fruit`) until it is
    first drawn. The odds are the same, and a record need not list cards that never left the deck.
    """

    def __init__(self, rules: Rules, seed: int, script: Script) -> None:
        self.seed, self.script = seed, script
        self.pieces = [piece for piece in rules.box() if not (rules.party and is_dessert(face(piece)))]
        self.spare: list[str] = []  # what a blank may turn out to be
        self.blank: str | None = None
        if rules.party and rules.dessert and len(KINDS[rules.dessert].cards) > 1:
            self.blank, self.spare = rules.dessert, pieces_of(rules.dessert, "party")

    def masked(self, piece: str) -> str:
        """A piece as the table knows it while it is face down."""
        return self.blank if self.blank and self.blank in (piece, _kind(piece)) else piece

    def draw(self, count: int, round: int, draw: int) -> list[str]:
        """Take pieces out."""
        if (round, draw) in self.script:
            return self._dictated(self.script[round, draw], round)
        shuffled = self._shuffled(self.pieces, f"{round}/{draw}")
        drawn, self.pieces = shuffled[:count], shuffled[count:]
        if self.blank in drawn:
            self.spare = self._shuffled(self.spare, f"{round}/{draw}/dessert")
        return [self.spare.pop() if piece == self.blank else piece for piece in drawn]

    def _shuffled(self, pieces: list[str], label: str) -> list[str]:
        keys = shake_256(f"sushigo/{self.seed}/{label}".encode()).digest(8 * len(pieces))
        keyed = ((keys[8 * i : 8 * i + 8], piece) for i, piece in enumerate(sorted(pieces)))
        return [piece for _, piece in sorted(keyed)]

    def _dictated(self, wanted: Sequence[str], round: int) -> list[str]:
        # Numbered pieces first, so that a card written without its number takes one that is left.
        order = sorted(range(len(wanted)), key=lambda i: not number_of(wanted[i]))
        taken = {i: self._take(wanted[i], round) for i in order}
        return [taken[i] for i in range(len(wanted))]

    def _take(self, wanted: str, round: int) -> str:
        if wanted not in self.pieces and wanted in map(face, self.pieces):
            wanted = lowest(self.pieces, wanted)
        if wanted in self.pieces:
            self.pieces.remove(wanted)
        elif self.blank and self.blank in self.pieces and wanted in self.spare:
            self.pieces.remove(self.blank)
            self.spare.remove(wanted)
        else:
            raise InputError(f"{place(round)}: more {wanted} cards come out than the deck holds")
        return wanted

    def contents(self) -> list[str]:
        """What everyone knows to be in the deck before a deal."""
        return in_order(map(self.masked, self.pieces))


def _kind(piece: str) -> str:
    return piece if piece in KINDS else kind_of(face(piece)).id
