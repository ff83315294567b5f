"""The simulated games. Seat 0 is under test, and every other seat plays as the net does.

Luck is drawn afresh from the game's number, the round, the turn and the seat, so two games with one number
have the same deals and the same dice whatever seat 0 does.
"""

import numpy as np
from numpy.typing import NDArray

from sushigo.coach.advice.blindness import blur
from sushigo.coach.advice.habits import allowed
from sushigo.coach.advice.treatments import Treatment
from sushigo.net.forward import Net, Work, best_action, evaluate, net_action
from sushigo.sim import catalogue as cat
from sushigo.sim.bits import lowest_bit
from sushigo.sim.engine import deal, legal, step, win_share
from sushigo.sim.jit import helper, inline, kernel
from sushigo.sim.pieces import lay, lift
from sushigo.sim.rng import reseed
from sushigo.sim.rounds import shuffle
from sushigo.sim.state import PICK, State, States, copy_state

TEMPERATURE = 0.2
GUESSES = 6
_DEALER = 7  # stands for a seat, in the luck of a deal


@inline
def _roll_dice(s: State, game: int, seat: int) -> None:
    reseed(s, (((game * 4 + s.round + 1) * 16 + s.turn) * 8 + seat) * 16 + s.stage[seat])


@helper
def _deal(s: State, game: int) -> None:
    s.turn = 0
    _roll_dice(s, game, _DEALER)
    deal(s)


@helper
def _begin(s: State, game: int) -> None:
    s.pause = 1
    shuffle(s)
    _deal(s, game)


@helper
def _play_as_net(net: Net, s: State, game: int, work: Work) -> None:
    """Make the next decision, or deal the next round."""
    if s.waiting:
        seat = lowest_bit(s.waiting)
        _roll_dice(s, game, seat)
        step(s, seat, net_action(net, s, seat, work, TEMPERATURE))
    else:
        _deal(s, game)


@helper
def _judge_blindly(net: Net, pair: States, game: int, treatment: int, work: Work) -> None:
    """Fill `work.worth` with its sum over several guesses at what seat 0 has not noticed."""
    work.policy[:] = 0
    for guess in range(1 if treatment >= Treatment.FORGETS_ROUNDS else GUESSES):
        copy_state(pair[1], pair[0])
        _roll_dice(pair[1], ~(game * GUESSES + guess), 0)
        blur(pair[1], 0, treatment)
        evaluate(net, pair[1], 0, work)
        for action in range(cat.BASE_CARDS):
            work.policy[action] += work.worth[action]
    for action in range(cat.BASE_CARDS):
        work.worth[action] = work.policy[action]


@kernel
def choose(net: Net, pair: States, game: int, treatment: int, work: Work) -> int:
    """Seat 0's decision in `pair[0]`: the net's favourite, as far as its treatment lets it."""
    s = pair[0]
    choices = legal(s, 0)
    if choices & (choices - 1) == 0:
        return lowest_bit(choices)
    if treatment >= Treatment.FORGETS_HANDS:
        _judge_blindly(net, pair, game, treatment, work)
    else:
        evaluate(net, s, 0, work)
    # What a habit says of one card goes for the first of a turn; a limit binds chopsticks' second card too.
    limited = treatment in (
        Treatment.LATE_PUDDING,
        Treatment.NO_PUDDING,
        Treatment.TWO_SETS,
        Treatment.ONE_SET,
        Treatment.LEAVES_LOST_RACES,
    )
    if s.stage[0] == PICK or limited:
        choices = allowed(s, 0, treatment, choices, best_action(choices, work))
    return best_action(choices, work)


@kernel
def play_games(
    net: Net, pair: States, treatment: int, first: int, work: Work, wins: NDArray[np.float64]
) -> None:
    """Write seat 0's share of the win in each game, from number `first` on."""
    s = pair[0]
    for index in range(len(wins)):
        game = first + index
        _begin(s, game)
        while not s.over:
            if s.waiting & 1:
                step(s, 0, choose(net, pair, game, treatment, work))
            else:
                _play_as_net(net, s, game, work)
        wins[index] = win_share(s, 0)


@helper
def _lead_with(net: Net, s: State, card: int, game: int, work: Work) -> float:
    """Swap the card that seat 0 has just played for another, or for none, and play out the round."""
    s.laid[0] -= 1
    lift(s, 0, s.laid[0])
    if card:
        lay(s, 0, card, card, 0)
    s.earlier[0] = s.laid[0]
    while s.waiting:
        _play_as_net(net, s, game, work)
    evaluate(net, s, 0, work)
    lead: float = 0.0
    for other in range(1, s.players):
        lead += (work.points[0] - work.points[other]) / (s.players - 1)
    return lead


@kernel
def value_cards(net: Net, pair: States, first: int, work: Work, leads: NDArray[np.float64]) -> None:
    """Fill `leads[game, turn, card]`: seat 0's final lead over the average rival, had it played that card.

    Each game is tried in one round, the three in rotation. Card 0 is a blank, and the last turn is left out.
    """
    s = pair[0]
    for index in range(len(leads)):
        game = first + index
        _begin(s, game)
        while s.round < game % s.rounds:
            _play_as_net(net, s, game, work)
        for turn in range(s.deal_size - 1):
            while s.turn == turn:
                _play_as_net(net, s, game, work)
            for card in range(cat.BASE_CARDS):
                copy_state(pair[1], s)
                leads[index, turn, card] = _lead_with(net, pair[1], card, game, work)
