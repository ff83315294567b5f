"""The net's forward pass: every seat's winning chance and final score, and each action's worth."""

from typing import Any, NamedTuple

import numpy as np

from sushigo.net.features import write_inputs
from sushigo.net.inputs import INPUTS, RACES, place_of
from sushigo.net.sparse import BLOCK, Floats, next_layer, sum_rows
from sushigo.sim.bits import has, lowest_bit
from sushigo.sim.catalogue import ACTIONS, NIGIRI, PLAIN, WASABI_EXTRA
from sushigo.sim.engine import legal, win_share
from sushigo.sim.jit import helper, inline, kernel
from sushigo.sim.rng import uniform
from sushigo.sim.state import COPY, FOR_DUMMY, GIVE, MAX_SEATS, TAKEOUT, USE, State

MAX_WIDTH = 512

# The last layer's outputs. Each action has two: one for taking a card, one for the other kinds of choice.
POINTS, EDGE, LEVEL, SHARPNESS, GAIN_WEIGHT, PRIZE_WEIGHT, FIRST_WORTH = 0, 8, 16, 17, 18, 20, 32
OUTPUTS = -(-(FIRST_WORTH + 2 * ACTIONS) // BLOCK) * BLOCK
POINTS_SCALE, EDGE_SCALE, LEVEL_SCALE, WORTH_SCALE, BASE_SHARPNESS = 5.0, 2.0, 25.0, 2.0, 0.2


class Net(NamedTuple):
    """The layers, a row for each input. All but the first end with a row for the bias."""

    first: Floats
    second: Floats
    third: Floats
    last: Floats


Work = Any
"""A record of `WORK`: room for one evaluation, and its results."""

WORK = np.dtype(
    [
        ("layer", np.float32, MAX_WIDTH),
        ("hidden", np.float32, MAX_WIDTH),
        ("inputs", np.dtype(INPUTS, align=True)),
        ("win", np.float32, MAX_SEATS),
        ("points", np.float32, MAX_SEATS),
        ("worth", np.float32, ACTIONS),
        ("policy", np.float32, ACTIONS),
        ("sharpness", np.float32),  # how much one point adds to the log odds of winning
    ],
    align=True,
)


def new_work() -> Work:
    """Scratch space for one thread."""
    return np.zeros(1, WORK).view(np.recarray)[0]


@kernel
def opinion_work(net: Net) -> float:
    """What one evaluation costs a search, in units of work. A wider net takes longer."""
    return float(net.first.shape[1] + net.second.shape[1] + net.third.shape[1]) / 256


@inline
def head_of(stage: int) -> int:
    """Which of an action's two outputs a stage uses."""
    return int(stage == FOR_DUMMY or stage == GIVE or stage == TAKEOUT or stage == USE)  # noqa: SIM109


@helper
def _read_values(s: State, seat: int, work: Work) -> None:
    out = work.layer
    work.sharpness = BASE_SHARPNESS * np.exp(min(out[SHARPNESS], np.float32(4)))
    best, total = np.float32(-1e9), np.float32(0)
    for other in range(s.players):
        place = place_of(s, seat, other)
        points = work.inputs.banked[place] + POINTS_SCALE * out[POINTS + place]
        for race in range(RACES):
            points += out[PRIZE_WEIGHT + race] * work.inputs.prizes[race, place]
        work.points[other] = points + LEVEL_SCALE * out[LEVEL]
        work.win[other] = work.sharpness * (points + EDGE_SCALE * out[EDGE + place])
        best = max(best, work.win[other])
    for other in range(s.players):
        work.win[other] = np.exp(work.win[other] - best)
        total += work.win[other]
    for other in range(s.players):
        work.win[other] /= total


@kernel
def evaluate(net: Net, s: State, seat: int, work: Work) -> None:
    """Fill `work.win` and `work.points` by seat and `work.worth` by legal action, as `seat` sees them."""
    if s.over:
        for other in range(s.players):
            work.win[other] = win_share(s, other)
            work.points[other] = s.scores[other]
        return
    x, choices = work.inputs, legal(s, seat)
    write_inputs(s, seat, choices, x)
    sum_rows(net.first, x.rows, x.values, x.count, work.hidden)
    next_layer(net.second, work.hidden, work.layer)
    next_layer(net.third, work.layer, work.hidden)
    next_layer(net.last, work.hidden, work.layer)
    _read_values(s, seat, work)
    head = head_of(s.stage[seat])
    while choices:
        action = lowest_bit(choices)
        choices &= choices - 1
        learned = WORTH_SCALE * work.layer[FIRST_WORTH + 2 * action + head]
        work.worth[action] = learned + work.layer[GAIN_WEIGHT + head] * x.gain[action]
    if s.stage[seat] == COPY and has(legal(s, seat), PLAIN):
        _value_plain_copy(legal(s, seat), work)


@helper
def _value_plain_copy(choices: int, work: Work) -> None:
    """No net has learnt to keep a copy off the wasabi. A lower bound: the copy on it, less the triple."""
    work.worth[PLAIN] = -np.inf
    for card in range(len(NIGIRI)):
        if NIGIRI[card] and has(choices, card):
            work.worth[PLAIN] = max(work.worth[PLAIN], work.worth[card] - WASABI_EXTRA * NIGIRI[card])


@inline
def best_action(choices: int, work: Work) -> int:
    """The choice that the last evaluation valued most."""
    best = lowest_bit(choices)
    while choices:
        action = lowest_bit(choices)
        choices &= choices - 1
        if work.worth[action] > work.worth[best]:
            best = action
    return best


@kernel
def policy(s: State, seat: int, work: Work, temperature: float) -> None:
    """After `evaluate`, fill `work.policy`: an action worth `temperature` points less is e times rarer."""
    choices = legal(s, seat)
    best, total = work.worth[best_action(choices, work)], 0.0
    work.policy[:] = 0
    while choices:
        action = lowest_bit(choices)
        choices &= choices - 1
        work.policy[action] = np.exp(np.float32((work.worth[action] - best) / max(temperature, 1e-6)))
        total += work.policy[action]
    for action in range(ACTIONS):
        work.policy[action] /= total


@helper
def draw_action(s: State, choices: int, work: Work) -> int:
    """Draw one of `choices` by `work.policy`."""
    luck = uniform(s)
    while choices:
        action = lowest_bit(choices)
        choices &= choices - 1
        luck -= work.policy[action]
        if luck < 0:
            return action
    return action


@kernel
def net_action(net: Net, s: State, seat: int, work: Work, temperature: float) -> int:
    """The net's choice for a waiting seat. At temperature 0 it leaves the game's generator alone."""
    choices = legal(s, seat)
    if choices & (choices - 1) == 0:
        return lowest_bit(choices)
    evaluate(net, s, seat, work)
    if temperature == 0:
        return best_action(choices, work)
    policy(s, seat, work, temperature)
    return draw_action(s, choices, work)
