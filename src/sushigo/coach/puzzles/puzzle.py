"""A puzzle, and the line of JSON that stores it."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sushigo.i18n import _
from sushigo.rules import Game, InputError, Move, Rules, View
from sushigo.rules.actions import SPECIAL_ORDER
from sushigo.rules.outlook import preview
from sushigo.rules.table import lay

FORMAT = "sushigo-puzzle/1"
DIFFICULTIES = ("easy", "medium", "hard")
TOLERANCE = 0.05
"""An answer is right if it loses less winning chance than this, which is where an inaccuracy begins."""


@dataclass(frozen=True)
class Puzzle:
    """A game, fixed by its seed and its moves, that stops where `seat` has to pick."""

    rules: Rules
    seed: int
    moves: tuple[Move, ...]  # of every seat, in the order in which the game waits for them
    seat: int
    chances: Mapping[Move, float]  # one move for each different answer, the best first
    exact: bool  # solved, and not only searched
    themes: tuple[str, ...]  # the main one first
    difficulty: str
    retired: bool = False  # a recheck found no clearly best answer: it opens by its link, but is not offered
    former: Move | None = None  # the first answer that it had, where a recheck found another
    opening: Mapping[str, Any] | None = None  # the record that the game plays on from

    @cached_property
    def id(self) -> str:
        """It depends on the position alone, so a link outlives any change of tags or of chances."""
        position = json.dumps([self.rules.players, self.seed, self.moves, self.seat])
        position += json.dumps(self.opening, sort_keys=True) if self.opening else ""
        return hashlib.sha256(position.encode()).hexdigest()[:8]

    @property
    def best(self) -> Move:
        return next(iter(self.chances))

    @property
    def right_answers(self) -> list[Move]:
        """Only the best, wherever one is clearly so."""
        least = self.chances[self.best] - TOLERANCE
        return [move for move, chance in self.chances.items() if chance > least]

    def answer_to(self, view: View, move: Move) -> Move:
        """The answer in `chances` that a move amounts to."""
        if move not in view.legal:
            raise InputError(_("move: this hand does not allow it"))
        return next(known for known in self.chances if effect_of(view, known) == effect_of(view, move))

    def view(self) -> View:
        game = Game.replay(self.opening, self.seed) if self.opening else Game(self.rules, self.seed)
        for move in self.moves:
            game.play(game.waiting[0], move)
        return game.view(self.seat)

    def to_line(self) -> str:
        data = {
            "format": FORMAT,
            "id": self.id,
            "themes": self.themes,
            "difficulty": self.difficulty,
            "exact": self.exact,
            "chances": {"+".join(move): chance for move, chance in self.chances.items()},
            "rules": self.rules.to_json(),
            "seed": self.seed,
            "seat": self.seat,
            "moves": " ".join(map("+".join, self.moves)),
        }
        data |= {"retired": True} if self.retired else {}
        data |= {"former": "+".join(self.former)} if self.former else {}
        data |= {"opening": self.opening} if self.opening else {}
        return json.dumps(data, separators=(",", ":"))

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Puzzle":
        if data["format"] != FORMAT or data["difficulty"] not in DIFFICULTIES:
            raise ValueError(data["format"])
        return cls(
            Rules.from_json(data["rules"]),
            int(data["seed"]),
            tuple(tuple(move.split("+")) for move in data["moves"].split()),
            int(data["seat"]),
            {tuple(move.split("+")): float(chance) for move, chance in data["chances"].items()},
            bool(data["exact"]),
            tuple(map(str, data["themes"])),
            data["difficulty"],
            bool(data.get("retired")),
            tuple(data["former"].split("+")) if "former" in data else None,
            data.get("opening"),
        )


def effect_of(view: View, move: Sequence[str]) -> tuple[object, ...]:
    """Equal for moves that are one answer: two cards whose order puts no other nigiri on wasabi."""
    if view.rules.party or len(move) == 1:
        return tuple(move)
    table = list(view.laid[view.seat])
    for card in move:
        lay(table, card)
    return tuple(sorted((laid.card, bool(laid.pair)) for laid in table))


def distinct_answers(view: View, moves: Iterable[Move]) -> list[Move]:
    """The first move of each effect."""
    answers: dict[object, Move] = {}
    for move in moves:
        answers.setdefault(effect_of(view, move), move)
    return list(answers.values())


def cards_taken(move: Move) -> list[str]:
    """The cards that a pick takes out of the hand."""
    return [word for word in move if ":" not in word]


def points_now(view: View, move: Move) -> int:
    """What a pick would add to the seat's standing at once."""
    cards = [word for word in move if word.startswith(SPECIAL_ORDER.verbs)] or cards_taken(move)
    return sum(preview(view, card, cards[:index]).points for index, card in enumerate(cards))
