"""Plays every legal menu at the least and the most players that it allows: `python tests/support/soak.py`."""

import json
import sys
from collections import Counter
from multiprocessing import Pool
from random import Random

from sushigo import Game, Rules
from sushigo.rules.cards import face, is_dessert
from sushigo.rules.menus import all_menus, player_range

MOST_STEPS = 300


def every_setting():
    return [(menu, player_range(menu)[end]) for menu in all_menus() for end in (0, -1)]


def assert_conserved(game):
    """Every piece in the box is in exactly one place."""
    state, rules = game._state, game.rules
    laid = [card.piece for cards in (*state.tables, *state.kept) for card in cards]
    hidden = [
        piece for cards in (*state.hands, state.pile, state.drawn, state.deck.pieces) for piece in cards
    ]
    found = Counter([*laid, *hidden, *state.spent, *(() if rules.party else state.discards)])
    box = Counter(rules.box())
    if rules.party:
        blanks = found.pop(state.deck.blank, 0)
        desserts = blanks + sum(count for piece, count in found.items() if is_dessert(face(piece)))
        assert desserts == sum(map(rules.desserts_added, range(state.round + 1)))
        found.update(state.deck.spare if state.deck.blank else [rules.dessert] * (15 - desserts))
    assert found == box
    assert rules.dummy or len({len(hand) for hand in state.hands}) == 1


def soak(rules, seed):
    """One random game: no crash, no stall, no card lost, and its record replays to the same result."""
    game, random = Game(rules, seed), Random(seed)
    while not game.over:
        assert game.waiting
        assert game.step < MOST_STEPS
        for seat in game.waiting:
            game.play(seat, random.choice(game.options(seat)))
        assert_conserved(game)
    record = json.loads(json.dumps(game.record()))
    replayed = Game.replay(record)
    assert replayed.result() == game.result()
    assert replayed.record() == record
    return game.step


def _one(numbered):
    seed, (menu, players) = numbered
    try:
        return soak(Rules("party", players, menu=menu), seed)
    except Exception as error:
        raise AssertionError(f"seed {seed}, {players} players, {menu}") from error


if __name__ == "__main__":
    with Pool(int(sys.argv[1]) if sys.argv[1:] else None) as pool:
        steps = pool.map(_one, list(enumerate(every_setting())), chunksize=100)
    print(f"{len(steps)} games, {sum(steps)} steps, the longest {max(steps)}: all conserved and replayed")
