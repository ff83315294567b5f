"""Plays single games, whatever the bots do."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random
from typing import Any

from sushigo.arena.entrants import labels, parse_entrant
from sushigo.arena.plan import Job, bot_seed
from sushigo.arena.players import open_player
from sushigo.arena.players.base import Fault, Player
from sushigo.bots.characters import RATINGS
from sushigo.rules import Game, InputError, Move, View
from sushigo.rules.errors import place


@dataclass
class Showing:
    """How one seat did in one game."""

    score: int = 0
    rank: int = 0
    seconds: float = 0.0
    timed: int = 0  # the moves that `seconds` covers
    faults: dict[str, int] = field(default_factory=dict)
    first_fault: str | None = None
    moves: int = 0  # the legal ones that the bot itself gave
    luck: float | None = None  # the winning chance that the deals gave it, if that was measured


@dataclass
class Outcome:
    number: int
    seats: list[Showing]
    record: dict[str, Any] | None = None


class Referee:
    """Keeps each bot ready from game to game. Close it to end their processes."""

    def __init__(self, job: Job) -> None:
        self.job, self._labels = job, labels(job.plan.bots)
        self._players: list[Player] = []
        with ExitStack() as stack:
            for name in job.plan.bots:
                self._players.append(open_player(parse_entrant(name), job))
                stack.callback(self._players[-1].close)
            self.close = stack.pop_all().close

    def play(self, number: int) -> Outcome:
        plan = self.job.plan
        seating = plan.fixture(number).seating
        game = Game(plan.rules, plan.deal_seed(number))
        players, seats = [self._players[bot] for bot in seating], [Showing() for _ in seating]
        for seat, player in enumerate(players):
            player.begin(seat, bot_seed(number, seat))
        measured = 0
        while not game.over:
            if self.job.luck and game.round == measured:
                _add_luck(game, bot_seed(number, -1 - measured), seats)
                measured += 1
            moves = {seat: _decide(game, number, seat, players[seat], seats[seat]) for seat in game.waiting}
            for seat, move in moves.items():
                game.play(seat, move)
            for player in players:
                player.witness(game, moves)
        result = game.result()
        for showing, score, rank in zip(seats, result.totals, result.ranks, strict=False):
            showing.score, showing.rank = score, rank
        if not self.job.records:
            return Outcome(number, seats)
        names = [str(self._labels[bot]) for bot in seating]
        bots = [name if (name := plan.bots[bot]) in RATINGS else None for bot in seating]
        return Outcome(number, seats, {**game.record(), "names": names, "bots": bots})


def _add_luck(game: Game, seed: int, seats: list[Showing]) -> None:
    from sushigo.search.luck import luck_of_deal

    for showing, luck in zip(seats, luck_of_deal(game, seed).tolist(), strict=True):
        showing.luck = (showing.luck or 0.0) + luck


def _decide(game: Game, number: int, seat: int, player: Player, showing: Showing) -> Move:
    if not player.asked_when_forced and len(options := game.options(seat)) == 1:
        return options[0]
    view = game.view(seat)
    try:
        answer = player.choose(view)
        if answer.seconds is not None:
            showing.seconds += answer.seconds
            showing.timed += 1
        move = _checked(game, view, answer.move)
    except Fault as fault:
        showing.faults[fault.kind] = showing.faults.get(fault.kind, 0) + 1
        where = f"game {number + 1}, {place(view.round, view.turn, seat)}"
        showing.first_fault = showing.first_fault or f"{where}: {fault.detail}"
        return Random(f"{number}/{seat}/{view.step}").choice(view.legal)
    showing.moves += 1
    return move


def _checked(game: Game, view: View, move: Any) -> Move:
    if isinstance(move, list | tuple) and tuple(move) in view.legal:
        return tuple(move)
    try:
        return game.check(view.seat, move)
    except InputError as error:
        raise Fault("illegal", str(error).partition(": ")[2]) from None
