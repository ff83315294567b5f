"""The tree: a node for each position at the start of a turn, where each seat learns a strategy of its own."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sushigo.net.forward import Net, Work, best_action, evaluate, net_action, opinion_work
from sushigo.search.estimates import PRIOR_WEIGHT, STEEPEST
from sushigo.search.paths import MAX_PICKS, Paths
from sushigo.search.solver.memory import scramble
from sushigo.search.solver.party_keys import side_key
from sushigo.sim.bits import bit_count, lowest_bit
from sushigo.sim.catalogue import CHOPSTICKS, SPECIAL_ORDER, SPOON
from sushigo.sim.engine import legal, step
from sushigo.sim.jit import helper
from sushigo.sim.state import IDLE, MAX_SEATS, STATE, State, States, copy_state

MOVES = 4
"""The most moves of one seat that a node considers."""
JOINT_MOVES = 64
"""The most combinations of moves that a last turn is solved for."""
_MARGIN = 3.0  # a move that the net thinks so many points worse than the best is left out
_PRIOR_SAMPLES = 3.0  # how many samples the net's opinion of the moves is worth

Choice = Any
"""A record of `CHOICE`: one seat at one node."""
CHOICE = np.dtype(
    [
        ("path", np.int32, MOVES),
        ("worth", np.float32, MOVES),  # the net's opinion, in points
        ("total", np.float32, MOVES),  # the sum of each move's sampled chances, in points
        ("policy", np.float32, MOVES),
        ("chance", np.float32),  # the seat's winning chance here
        ("slope", np.float32),  # the chance that one point buys
        ("temperature", np.float32),
        ("visits", np.int32),
        ("lessons", np.int32),  # the visits that tried every move
        ("count", np.int32),  # of moves; 0 where `chance` is final
    ],
    align=True,
)
_FRAME = np.dtype([("node", "i8"), ("move", "i8"), ("wide", "i8"), ("chances", "f8", MOVES)], align=True)
_TALLY = np.dtype([("nodes", "i8"), ("walks", "i8"), ("work", "f8")], align=True)
_DEPTH, _MOST_NODES = 12, 1 << 15
_SEAT_WORK = 0.1  # of playing one seat's turn


class Tree(NamedTuple):
    keys: NDArray[np.int64]  # a hash table of each node's key and number
    choices: NDArray[Any]  # by node and seat. Node 0 is for a position that there is no room to keep.
    tally: NDArray[Any]
    # Working room.
    states: States  # by depth, and one more
    frames: NDArray[Any]
    picks: Paths
    payoffs: NDArray[np.float64]  # by joint move: each seat's share of the win, and its utility


def new_tree(players: int, work: float) -> Tree:
    """An empty tree with room for what so much work can reach."""
    nodes = 1 << int(min(max(work / 4, 64), _MOST_NODES - 1)).bit_length()
    return Tree(
        np.zeros((2 * nodes, 2), np.int64),
        np.empty((nodes, players), CHOICE),
        np.zeros(1, _TALLY),
        np.empty(_DEPTH + 1, STATE),
        np.empty(_DEPTH, _FRAME),
        np.empty(MAX_PICKS, np.int64),
        np.empty((JOINT_MOVES, 2, MAX_SEATS)),
    )


@helper
def find(tree: Tree, s: State) -> tuple[int, bool]:
    """A position's node, and whether it has yet to be filled in."""
    key = s.left * (s.waiting != 0)
    for seat in range(s.players):
        key = scramble(key + side_key(s, seat)) + s.scores[seat]
        for kind in range(s.kind_count * (s.waiting == 0)):
            key = 31 * key + s.desserts[seat, s.kinds[kind]]
    key, tally = scramble(key), tree.tally[0]
    slot = key & (len(tree.keys) - 1)
    while tree.keys[slot, 1]:
        if tree.keys[slot, 0] == key:
            return tree.keys[slot, 1], False
        slot = (slot + 1) & (len(tree.keys) - 1)
    if tally.nodes + 1 == len(tree.choices):
        return 0, True
    tally.nodes += 1
    tree.keys[slot, 0], tree.keys[slot, 1] = key, tally.nodes
    return tally.nodes, True


@helper
def open_choice(net: Net, tree: Tree, s: State, seat: int, work: Work, choice: Choice) -> None:
    """List the cards that the net likes best, each with the rest of the move that it would make."""
    evaluate(net, s, seat, work)
    chance, cards, kept = work.win[seat], legal(s, seat), 0
    choice.chance, choice.visits, choice.lessons, choice.count = chance, 0, 0, 0
    choice.slope = min(work.sharpness * max(chance * (1 - chance), 0.01), STEEPEST)
    best = work.worth[best_action(cards, work)]
    for _ in range(min(MOVES, bit_count(cards))):
        card = best_action(cards, work)
        if work.worth[card] > best - _MARGIN:
            kept, cards = kept | 1 << card, cards ^ 1 << card
    while kept:  # in the cards' order, so that the same luck draws alike at neighbouring nodes
        move, card = choice.count, lowest_bit(kept)
        choice.path[move], choice.worth[move], choice.total[move] = card + 1, work.worth[card] - best, 0
        choice.count, kept = move + 1, kept & kept - 1
    tree.tally[0].work -= opinion_work(net)
    for move in range(choice.count * _may_go_on(s, seat)):
        trial, shift = tree.states[_DEPTH], 6
        copy_state(trial, s)
        step(trial, seat, choice.path[move] - 1)
        while trial.stage[seat] != IDLE:
            action = net_action(net, trial, seat, work, 0.0)
            step(trial, seat, action)
            choice.path[move] |= action + 1 << shift
            shift += 6
            tree.tally[0].work -= opinion_work(net)


@helper
def _may_go_on(s: State, seat: int) -> bool:
    """Whether a seat's move may be more than its card."""
    utensils = s.tables[seat, CHOPSTICKS] + s.tables[seat, SPOON]
    return bool(utensils + s.hands[s.hand_of[seat], SPECIAL_ORDER])


@helper
def update_policy(choice: Choice) -> None:
    """Hedge, anchored to the net as in `Estimates.strategy`."""
    best, total = np.float32(-1e9), 0.0
    for move in range(choice.count):
        mean = (choice.total[move] + _PRIOR_SAMPLES * choice.worth[move]) / (choice.lessons + _PRIOR_SAMPLES)
        choice.policy[move] = (mean + PRIOR_WEIGHT * choice.worth[move]) / (1 + PRIOR_WEIGHT)
        best = max(best, choice.policy[move])
    for move in range(choice.count):
        choice.policy[move] = np.exp((choice.policy[move] - best) / choice.temperature)
        total += choice.policy[move]
    for move in range(choice.count):
        choice.policy[move] /= total


@helper
def draw_move(choice: Choice, luck: int) -> int:
    """One of the moves, by the policy."""
    left = (scramble(luck) & 0xFFFFFF) / 0x1000000
    for move in range(choice.count - 1):
        left -= choice.policy[move]
        if left < 0:
            return move
    return int(choice.count - 1)


@helper
def finish_turn(net: Net, tree: Tree, s: State, work: Work) -> None:
    """Let the net decide Party's actions, and play a last card, until the next choice of picks."""
    tally = tree.tally[0]
    tally.work -= _SEAT_WORK * s.players
    while s.waiting and (s.resolving or s.left == 1):
        seat = lowest_bit(s.waiting)
        choices = legal(s, seat)
        tally.work -= opinion_work(net) * (choices & (choices - 1) != 0)
        step(s, seat, net_action(net, s, seat, work, 0.0))
