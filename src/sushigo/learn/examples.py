"""Cards on a few tables, stacked and scored by the rules: what examples, drills and the scorer show."""

from collections.abc import Sequence
from typing import NamedTuple

from sushigo.i18n import _
from sushigo.rules import Line
from sushigo.rules.kind import Table
from sushigo.rules.outlook import Group, groups
from sushigo.rules.setup import ROUNDS
from sushigo.rules.sheet import Sheet

RIVALS = ("Momo", "Yuzu", "Kiki", "Taro", "Mochi", "Ume", "Nori")


class Scored(NamedTuple):
    """One player's cards and their score."""

    table: Table
    lines: tuple[Line, ...]

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def groups(self) -> list[Group]:
        """The stacks, then an empty one for each kind that scores without cards, as no puddings do."""
        stacks = groups(self.table, self.lines)
        shown = {stack.kind for stack in stacks}
        for kind in dict.fromkeys(line.kind for line in self.lines if line.kind not in shown):
            stacks.append(Group(kind, (), (), sum(line.points for line in self.about(kind)), None))
        return stacks

    def about(self, kind: str) -> list[Line]:
        return [line for line in self.lines if line.kind == kind]


def names(players: int) -> list[str]:
    """Who sits at a lesson's table."""
    return [_("You"), *RIVALS][:players]


def score_tables(tables: Sequence[Sequence[str]], edition: str = "base") -> list[Scored]:
    """Score tables as the last round of a game, desserts included. A lone table faces an empty one."""
    seated = [*tables, ()] if len(tables) == 1 else list(tables)
    empty: list[Sequence[str]] = [()] * len(seated)
    rounds = [seated, *[empty] * (ROUNDS - 1)]
    sheet = Sheet(edition, names(len(seated)), rounds)
    result, (laid, _places) = sheet.result(), sheet.tables(0)
    assert result.dessert_lines is not None
    return [
        Scored(laid[seat], result.round_lines[0][seat] + result.dessert_lines[seat])
        for seat in range(len(tables))
    ]
