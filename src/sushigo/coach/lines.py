"""A solved position played out to the end, with both players choosing as the solver does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, product
from typing import Any, NamedTuple

import numpy as np

from sushigo.coach.naming import move_name
from sushigo.i18n import _
from sushigo.rules import Game, Move, View
from sushigo.rules.cards import CARDS
from sushigo.rules.kind import Table
from sushigo.search.analysis import Analysis, analyse
from sushigo.search.ledger import ACCOUNT, SOURCES, Accounts
from sushigo.sim.catalogue import INDEX, WASABI_EXTRA

_WORK = 300_000  # for each position along a line
_NOISE = 1e-3  # stored chances are rounded


class Unsolved(Exception):
    """Some position along a line takes too long to solve."""


class Play(NamedTuple):
    view: View
    move: Move


@dataclass
class Node:
    """A game, and the plays that led to it from the position."""

    game: Game
    seat: int
    plays: tuple[Play, ...] = ()

    def __post_init__(self) -> None:
        self._children: dict[tuple[Move, ...], Node] = {}
        self._solved: dict[int, Analysis] = {}

    @classmethod
    def at(cls, view: View, seed: int) -> "Node":
        return cls(Game.from_view(replace(view, picked=None), seed), view.seat)

    @cached_property
    def views(self) -> dict[int, View]:
        """Of the seats that must move."""
        return {seat: self.game.view(seat) for seat in self.game.waiting}

    def after(self, moves: dict[int, Move]) -> "Node":
        key = tuple(moves[seat] for seat in self.views)
        if key not in self._children:
            game, plays = self.game.copy(), tuple(map(Play, self.views.values(), key))
            for view, move in plays:
                game.play(view.seat, move)
            self._children[key] = Node(game, self.seat, self.plays + plays)
        return self._children[key]

    def solved(self, seat: int) -> Analysis:
        if seat not in self._solved:
            self._solved[seat] = analyse(self.views[seat], work=_WORK, endgame_work=_WORK)
        if not self._solved[seat].exact:
            raise Unsolved
        return self._solved[seat]

    def ranked(self, seat: int) -> list[tuple[Move, float]]:
        """A seat's moves with how often it should play each, the most usual first."""
        if len(legal := self.views[seat].legal) == 1:
            return [(legal[0], 1.0)]
        return sorted(
            ((one.move, one.probability) for one in self.solved(seat).moves), key=lambda one: -one[1]
        )

    @cached_property
    def chance(self) -> float:
        """The seat's share of the win."""
        if self.game.over:
            winners = self.game.result().winners
            return (self.seat in winners) / len(winners)
        if self.seat in self.views:
            return self.solved(self.seat).win_chance
        return 1 - self.solved(1 - self.seat).win_chance

    def onward(self) -> Iterator["Node"]:
        """The positions that best play leads to."""
        sound = ([move for move, often in self.ranked(seat) if often] for seat in self.views)
        return (self.after(dict(zip(self.views, moves, strict=True))) for moves in product(*sound))

    def end(self, *, lucky: bool) -> "Node":
        """Where best play leads, if every guess along the way goes well for the seat, or else badly."""
        node = self
        while not node.game.over:
            nodes = list(node.onward())
            node = (max if lucky else min)(nodes, key=lambda one: one.chance) if nodes[1:] else nodes[0]
        return node


def play_both(root: Node, better: Move, worse: Move, chances: tuple[float, float]) -> tuple[Node, Node]:
    """The ends of two lines. The opponent cannot see the pick, so both meet the best reply to `worse`."""
    seat, rival = root.seat, 1 - root.seat
    replies = [{rival: reply} for reply, _often in root.ranked(rival)] if rival in root.views else [{}]
    tried = []
    for reply in replies:
        high, low = (root.after(reply | {seat: move}) for move in (better, worse))
        if low.chance <= chances[1] + _NOISE and high.chance >= chances[0] - _NOISE:
            break
        tried.append((high, low))
    else:
        high, low = max(tried, key=lambda pair: pair[0].chance - pair[1].chance)
    return high.end(lucky=True), low.end(lucky=False)


def accounts_at(end: Node) -> Accounts:
    """A line as one deal of the ledger, from the rules' own score."""
    result, start = end.game.result(), end.plays[0].view
    accounts = np.zeros((1, start.rules.places), ACCOUNT)
    for seat, (account, table) in enumerate(zip(accounts[0], end.game.past_tables[-1], strict=True)):
        for line in (*result.round_lines[-1][seat], *(result.dessert_lines or ())[seat]):
            account["points"][SOURCES.index(line.kind)] += line.points
        for card in (*(laid.card for laid in table), *start.desserts[seat]):
            account["cards"][INDEX[card]] += 1
        for value in (CARDS[laid.card].value for laid in table if laid.pair and laid.card != "wasabi"):
            account["dipped"][value] += 1
            account["points"][SOURCES.index("nigiri")] -= WASABI_EXTRA * value
            account["points"][SOURCES.index("wasabi")] += WASABI_EXTRA * value
    for view, move in reversed(end.plays[len(start.waiting) :]):  # so that the first use stays
        account = accounts[0, view.seat]
        if view.phase in ("chopsticks", "spoon") or (len(move) == 2 and not view.rules.party):
            now = [laid.card for laid in view.laid[view.seat] if laid.turn == view.turn]
            account["utensil"] = INDEX["spoon" if view.phase == "spoon" else "chopsticks"]
            account["turn"], account["extra"] = view.turn, INDEX[move[-1].removeprefix("ask:")]
            account["picked"] = INDEX[now[0] if now else move[0]] if view.phase != "spoon" else 0
    return accounts


def drawn(end: Node, names: Sequence[str]) -> dict[str, Any]:
    """A line as JSON data: for each turn, what each seat holds and does, and its table afterwards."""
    seats, start = (1 - end.seat, end.seat), end.plays[0].view
    turns = [list(plays) for _turn, plays in groupby(end.plays, lambda play: play.view.turn)]
    afterwards = [*(plays[0].view.laid for plays in turns[1:]), end.game.past_tables[-1]]
    frames = [
        {
            "turn": (first := plays[0].view).turn,
            "seats": [
                {
                    "name": names[seat],
                    "hand": first.known_hands[seat] or (),
                    "does": [move_name(view, move) for view, move in plays if view.seat == seat],
                    "table": _pieces(start.desserts[seat], tables[seat], first.turn),
                }
                for seat in seats
            ],
        }
        for plays, tables in zip(turns, afterwards, strict=True)
    ]
    own = next(play for play in end.plays if play.view.seat == end.seat)
    return {"name": move_name(*own), "result": _result(end), "turns": frames}


def _pieces(desserts: Sequence[str], table: Table, turn: int) -> list[dict[str, Any]]:
    pieces = [{"id": card, "on": None, "fresh": False} for card in desserts] + [
        {"id": laid.card, "on": "wasabi" if laid.pair else None, "fresh": laid.turn == turn}
        for laid in table
        if not (laid.pair and laid.card == "wasabi")
    ]
    return sorted(pieces, key=lambda piece: list(CARDS).index(str(piece["id"])))


def _result(end: Node) -> str:
    totals = end.game.result().totals
    own, theirs = totals[end.seat], totals[1 - end.seat]
    if own != theirs:
        words = _("You win, {own} to {theirs}.") if own > theirs else _("You lose, {own} to {theirs}.")
    else:
        words = {
            1.0: _("It is {own} each, and you win on desserts."),
            0.5: _("It is {own} each, and you share the win."),
            0.0: _("It is {own} each, and you lose on desserts."),
        }[end.chance]
    return words.format(own=own, theirs=theirs)
