"""Walking the tree, with external sampling as in Monte Carlo CFR.

One seat learns on each walk. The others draw their moves from their own strategies, blind to its choice,
and it tries each of its moves against those. At a node that is new to it, it draws one move too, so a first
visit is a rollout. The net's opinions are kept in the nodes, which makes a later visit cheap.
"""

import numpy as np
from numpy.typing import NDArray

from sushigo.net.forward import Net, Work, evaluate, opinion_work
from sushigo.search.paths import Paths, follow
from sushigo.search.tree.last_turn import solve_last_turn
from sushigo.search.tree.nodes import (
    Choice,
    Tree,
    draw_move,
    find,
    finish_turn,
    open_choice,
    update_policy,
)
from sushigo.sim.hidden import redeal
from sushigo.sim.jit import helper, kernel
from sushigo.sim.rng import reseed
from sushigo.sim.state import State, copy_state

_OWN_TEMPERATURE, _OTHERS_TEMPERATURE = 0.1, 0.35  # in points, as for rollouts
_TRACE = 0.7
_WALKS_A_SAMPLE = 0.75  # on which the seats take turns to learn from the root down
_NARROW_VISITS = 2  # after so many, a seat tries all its moves at a node
_PRIOR_VISITS = 2  # how many samples the net's winning chance at a node is worth


@kernel
def explore(
    net: Net,
    tree: Tree,
    root: State,
    seat: int,
    paths: Paths,
    seed: int,
    work: Work,
    out: NDArray[np.float64],
) -> int:
    """Write a winning chance for each sample and each of `paths`, while all seats learn. Count the samples.

    `root` is `seat`'s view. All moves of one sample meet the same luck. Two samples are made, and more while
    the tally has work left.
    """
    top, owed = tree.states[0], 0.0
    for sample in range(len(out)):
        if sample >= 2 and tree.tally[0].work <= 0:
            return sample
        copy_state(top, root)
        reseed(top, seed + sample)
        redeal(top, seat)
        luck, node = (seed + sample) << 8, 0
        if not top.resolving:
            node = _node(net, tree, top, seat, work, False)
            owed += _WALKS_A_SAMPLE
        while owed >= 1:
            tree.tally[0].walks += 1
            _walk(net, tree, 0, seat, tree.tally[0].walks % top.players, ~luck, work)
            owed -= 1
        for index in range(len(paths)):
            _descend(net, tree, 0, node, seat, paths[index], luck, work)
            out[sample, index] = _walk(net, tree, 1, seat, seat, luck, work)
    return len(out)


@helper
def _node(net: Net, tree: Tree, s: State, searcher: int, work: Work, below: bool) -> int:
    """A position's node. One `below` the root may have final chances in place of moves."""
    node, new = find(tree, s)
    choices = tree.choices[node]
    if not new:
        return node
    if node == 0 or not s.waiting:
        evaluate(net, s, searcher, work)
        tree.tally[0].work -= opinion_work(net) * (not s.over)
        for seat in range(s.players):
            choices[seat].chance, choices[seat].count = work.win[seat], 0
    elif not (below and solve_last_turn(net, tree, s, work, choices)):
        for seat in range(s.players):
            open_choice(net, tree, s, seat, work, choices[seat])
            choices[seat].temperature = _OWN_TEMPERATURE if seat == searcher else _OTHERS_TEMPERATURE
            update_policy(choices[seat])
    return node


@helper
def _descend(
    net: Net, tree: Tree, depth: int, node: int, learner: int, path: int, luck: int, work: Work
) -> None:
    """Play a turn from the state at `depth` into the next: `path` for the learner, a draw for the rest."""
    s = tree.states[depth + 1]
    copy_state(s, tree.states[depth])
    for seat in range(s.players * (node > 0)):
        if seat != learner:
            choice = tree.choices[node, seat]
            follow(s, seat, choice.path[draw_move(choice, luck + 8 * s.left + seat)])
    follow(s, learner, path)
    finish_turn(net, tree, s, work)


@helper
def _walk(net: Net, tree: Tree, start: int, searcher: int, learner: int, luck: int, work: Work) -> float:
    """A sample of the learner's winning chance in the state at depth `start`."""
    depth = start
    while True:
        s, frame = tree.states[depth], tree.frames[depth]
        frame.node = _node(net, tree, s, searcher, work, True)
        choice = tree.choices[frame.node, learner]
        if choice.count:
            frame.wide = depth == 0 or choice.visits >= _NARROW_VISITS
            frame.move = 0 if frame.wide else draw_move(choice, luck + 8 * s.left + learner)
        else:
            chance: float = choice.chance
            while True:
                if depth == start:
                    return chance
                depth -= 1
                frame = tree.frames[depth]
                choice = tree.choices[frame.node, learner]
                frame.chances[frame.move] = chance
                frame.move += 1
                if frame.wide and frame.move < choice.count:
                    break
                chance = _learn(choice, frame.chances) if frame.wide else chance
                chance = _back_up(choice, chance)
        _descend(net, tree, depth, frame.node, learner, choice.path[frame.move], luck, work)
        depth += 1


@helper
def _learn(choice: Choice, chances: NDArray[np.float64]) -> float:
    """Take in a chance for every move. Their mean is by the policy that had not yet seen them."""
    mean = 0.0
    for move in range(choice.count):
        mean += choice.policy[move] * chances[move]
    for move in range(choice.count):
        choice.total[move] += (chances[move] - mean) / choice.slope
    choice.lessons += 1
    update_policy(choice)
    return mean


@helper
def _back_up(choice: Choice, chance: float) -> float:
    """Blend a sample with the node's running mean, as TD(lambda) does, and add it to that mean."""
    blend: float = choice.chance + _TRACE * (chance - choice.chance)
    choice.visits += 1
    choice.chance += (chance - choice.chance) / (choice.visits + _PRIOR_VISITS)
    return blend
