"""The tree search, against games played out on the real rules."""

from itertools import product

import numpy as np
import pytest
from support.games import label
from support.plain_solver import endgame, on_the_brink

from sushigo import Rules
from sushigo.net.forward import OUTPUTS, Net, new_work
from sushigo.net.sparse import aligned
from sushigo.net.weights import net_for
from sushigo.search import hedge
from sushigo.search.analysis import analyse, position_of
from sushigo.search.budget import Budget
from sushigo.search.position import Position
from sushigo.search.tree import forest
from sushigo.search.tree.nodes import new_tree
from sushigo.search.tree.walk import explore


def level(game):
    """The same game, with head starts that leave every seat on the same score as the last round begins."""
    scores = game.view(0).scores
    rules = {**game.rules.to_json(), "head_start": [max(scores) - score for score in scores]}
    return type(game).replay({**game.record(), "rules": rules}, seed=0)


def shares(game, seat):
    """The seat's share of the win in every way that the game can end."""
    if game.over:
        winners = game.result().winners
        return {(seat in winners) / len(winners)}
    found = set()
    for moves in product(*map(game.options, waiting := game.waiting)):
        after = game.copy()
        for mover, move in zip(waiting, moves, strict=True):
            after.play(mover, move)
        found |= shares(after, seat)
    return found


@pytest.mark.parametrize("rules", [Rules("base", 3), Rules("party", 3, menu="first-meal")], ids=label)
def test_a_move_that_settles_the_game_is_given_its_result(rules):
    settled = []
    for seed in range(12):
        game = level(endgame(rules, seed, 3, shunned="chopsticks"))
        position, moves = position_of(game.view(0), 0), game.options(0)
        out, tree = np.empty((20, len(moves)), np.float64), new_tree(3, 10**4)
        tree.tally["work"] = np.inf
        explore(position.net, tree, position.pair[0], 0, position.own.paths, 0, new_work(), out)
        for move, samples in zip(moves, out.T, strict=True):
            after = game.copy()
            after.play(0, move)
            ends = shares(after, 0)
            assert min(ends) - 1e-6 <= samples.min() <= samples.max() <= max(ends) + 1e-6
            settled += ends if len(ends) == 1 else []
    assert {0, 1} <= set(settled)


def test_its_chances_are_nearer_the_solvers_than_those_of_rollouts(monkeypatch):
    views = [on_the_brink(endgame(Rules("base", 2), seed, 4)).view(0) for seed in range(20)]
    solved = np.array([analyse(view).win_chance for view in views])

    def error():
        found = [hedge.search(position_of(view, 0), Budget(15_000)).win_chance for view in views]
        return np.abs(found - solved).mean()

    with_tree = error()
    monkeypatch.setattr(hedge, "suits_tree", lambda _: False)
    assert with_tree < min(0.1, 0.7 * error())


def test_a_long_search_pools_the_samples_of_several_trees(monkeypatch):
    trees = []
    monkeypatch.setattr(forest, "new_tree", lambda *size: trees.append(new_tree(*size)) or trees[-1])
    game = level(endgame(Rules("base", 3), 0, 6))
    hedge.search(position_of(game.view(0), 0), Budget(3000))
    assert len(trees) == 1
    hedge.search(position_of(game.view(0), 0), Budget(100_000))
    assert len(trees) > 3 and all(tree.tally["nodes"] for tree in trees)


@pytest.mark.parametrize("cards", [5, 8], ids=["tree", "rollouts"])
def test_the_same_work_buys_fewer_samples_of_a_wider_net(cards):
    view = level(endgame(Rules("base", 3), 0, cards)).view(0)

    def samples(width):
        """Of a net that is all zeros, so that only its width differs."""
        inputs = len(net_for(view.rules).first)
        shapes = [(inputs, width), (width + 1, width), (width + 1, width), (width + 1, OUTPUTS)]
        search = hedge._Hedge(Position(view, Net(*(aligned(np.zeros(shape)) for shape in shapes)), 0), 8000)
        search.sample(8000)
        return search.own._samples.max()

    assert samples(128) > 2 * samples(512)


def test_a_full_tree_still_gives_chances():
    position, tree = position_of(endgame(Rules("base", 4), 0, 5).view(0), 0), new_tree(4, 0)
    out, tree.tally["work"] = np.empty((300, len(position.own.paths)), np.float64), np.inf
    assert explore(position.net, tree, position.pair[0], 0, position.own.paths, 0, new_work(), out) == 300
    assert tree.tally["nodes"] + 1 == len(tree.choices)
    assert 0 <= out.min() < out.max() <= 1
