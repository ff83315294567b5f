"""What a board holds: a position, and a tree of steps from it. The page keeps it, and sends it each time."""

from typing import Annotated, Any, NoReturn

from pydantic import Field

from sushigo.i18n import _
from sushigo.rules import InputError, View, lines
from sushigo.rules.cards import name_of
from sushigo.rules.position import Position
from sushigo.scorekeeper.positions import position_from
from sushigo.site.core.board_link import link_to
from sushigo.tables.bodies import Body

MOST_STEPS = 200
MOST_LINES = 8

Words = Annotated[tuple[Annotated[str, Field(max_length=40)], ...], Field(min_length=1, max_length=12)]


class Board(Body):
    """Node 0 is the position, and node n follows `steps[n - 1]`: a parent, moves, and if it is a guess."""

    position: dict[str, Any]
    editing: bool = False
    steps: Annotated[tuple[tuple[int, tuple[Words, ...], bool], ...], Field(max_length=MOST_STEPS)] = ()
    at: int = 0

    def written(self) -> Position:
        return position_from(self.position, _refuse)

    def views(self) -> list[View]:
        """By node."""
        parents = [parent for parent, _moves, _guessed in self.steps]
        if not all(0 <= parent <= node for node, parent in enumerate([*parents, self.at])):
            raise InputError(_("a step of this board follows one that is not there"))
        if len(parents) - len(set(parents)) >= MOST_LINES:
            raise InputError(_("A board holds {n} lines. Remove one to try another.").format(n=MOST_LINES))
        views = [self.written().view(name_of)]
        for parent, moves, _guessed in self.steps:
            views.append(lines.after(views[parent], moves))
        return views

    def view(self) -> View:
        return self.views()[self.at]

    def after(self, step: lines.Step, guessed: bool) -> "Board":
        """The board one step on from where it is, along a line that it has or a new one."""
        for node, (parent, moves, was_guess) in enumerate(self.steps):
            if parent == self.at and moves == step:
                steps = (*self.steps[:node], (parent, moves, guessed and was_guess), *self.steps[node + 1 :])
                return self.model_copy(update={"steps": steps, "at": node + 1})
        if len(self.steps) == MOST_STEPS:
            raise InputError(_("A board holds {n} steps. Remove a line to go on.").format(n=MOST_STEPS))
        steps = (*self.steps, (self.at, step, guessed))
        return self.model_copy(update={"steps": steps, "at": len(steps)})

    def link(self) -> str:
        return link_to(self.model_dump(exclude_defaults=True) | {"position": self.written().to_json()})


def _refuse(note: str) -> NoReturn:
    raise InputError(note)
