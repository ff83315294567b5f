"""The base game and its variants between random players."""

from functools import reduce
from typing import Any

import numpy as np
from numpy import uint64

from sushigo.fast.chance import below
from sushigo.fast.jit import inline, kernel
from sushigo.fast.random_play.dice import VECTOR, roll_and_shuffle, start_game
from sushigo.rules.base import FOR_DUMMY
from sushigo.rules.cards import CARDS, KINDS, kind_of
from sushigo.rules.kinds.nigiri import WASABI_FACTOR
from sushigo.rules.setup import PLAYERS, ROUNDS, Rules

_RULES = Rules("base")
_NAMES = _RULES.cards
_BOX = np.array([_NAMES.index(card) for card in _RULES.box()], np.uint8)
_CHOPSTICKS_CARD = _NAMES.index("chopsticks")
_SEATS = PLAYERS["base"][-1]
_LADDERS = {kind: ladder for kind in _RULES.kinds if (ladder := KINDS[kind].ladder)}

# Where each count starts in a packed table. The kinds that score by a ladder follow, four bits each.
_CHOPSTICKS, _BARE_WASABI, _PUDDINGS, _MAKI_ICONS, _NIGIRI_POINTS, _SETS = 0, 4, 8, 16, 24, 32


def _gain(card: str, on_wasabi: bool) -> int:
    """What laying a card adds to a packed table."""
    kind, value = kind_of(card).id, CARDS[card].value
    if kind == "nigiri" and on_wasabi:
        return (value * WASABI_FACTOR << _NIGIRI_POINTS) - (1 << _BARE_WASABI)
    starts = {"nigiri": _NIGIRI_POINTS, "maki": _MAKI_ICONS, "pudding": _PUDDINGS}
    starts |= {"wasabi": _BARE_WASABI, "chopsticks": _CHOPSTICKS}
    starts |= {kind: _SETS + 4 * place for place, kind in enumerate(reversed(_LADDERS))}
    return max(value, 1) << starts[kind]


_GAINS = np.array([[_gain(card, on_wasabi) for on_wasabi in (False, True)] for card in _NAMES], np.int64)
_RUNGS = [np.array([ladder(held) for held in range(16)], np.int16) for ladder in _LADDERS.values()]
_SET_POINTS = reduce(np.add.outer, _RUNGS).ravel()
_SIX_AMONG, _THREE_AMONG = (np.array([0] + [n // tied for tied in range(1, _SEATS + 1)]) for n in (6, 3))

_SEAT, _PICK = (_SEATS,), (len(_BOX) + VECTOR,)

# fmt: off
_WORK = np.dtype([
    ("rng", np.uint64), ("players", np.int64), ("dummy", np.int64), ("alternate", np.int64),
    ("tables", np.int64, _SEAT), ("puddings", np.int64, _SEAT), ("scores", np.int64, _SEAT),
    ("deck", np.uint8, _PICK), ("hands", np.uint8, _PICK), ("swaps", np.uint8, _PICK),
    ("sides", np.uint8, _PICK), ("dice", np.uint8, _PICK),
    ("picks", np.uint16, _PICK),  # the card; in the high byte, 1 more than a second card
], align=True)
# fmt: on


def new_work(rules: Rules) -> Any:
    """The record that `play_games` plays in. Each thread needs its own."""
    work = np.zeros(1, _WORK)[0]
    work["players"], work["dummy"], work["alternate"] = rules.players, rules.dummy, rules.direction(1) < 0
    # A player's die picks a card and tosses a coin; the dummy's may pick the card drawn from its pile.
    turns = [[2 * left] * rules.players + [left + 1] * rules.dummy for left in range(rules.hand_size, 0, -1)]
    sides = np.ravel(turns * ROUNDS)
    work["sides"][: len(sides)] = sides
    return work


@inline
def _lay(table: int, card: int) -> int:
    gain: int = _GAINS[uint64(card), uint64(table >> _BARE_WASABI & 15 != 0)]
    return table + gain


@inline
def _pick(work: Any, seat: int, hand: int, left: int, pick: int) -> None:
    """One seat's turn with the `left` cards that start at `hand`. Unsigned indices skip a test."""
    hands, die = work.hands, work.dice[uint64(pick)]
    place = uint64(hand + (die >> 1))
    card = work.picks[uint64(pick)] = hands[place]
    hands[place] = hands[uint64(hand + left - 1)]
    uses_chopsticks = (work.tables[seat] >> _CHOPSTICKS & 15) * (die & 1)
    table = _lay(work.tables[seat], card)
    if uses_chopsticks and left > 1:
        place = uint64(hand + below(work, left - 1))
        card, hands[place] = hands[place], _CHOPSTICKS_CARD
        work.picks[uint64(pick)] += card + 1 << 8
        table = _lay(table, card) - (1 << _CHOPSTICKS)
    work.tables[seat] = table


@inline
def _pick_for_dummy(work: Any, hand: int, left: int, drawn: int, pick: int) -> None:
    """The dummy gets the card at `drawn`, or one of the controller's hand, which that card then replaces."""
    die = work.dice[pick]
    place = drawn if die == left else hand + die
    card = work.picks[pick] = work.hands[place]
    work.hands[place] = work.hands[drawn]
    work.tables[2] = _lay(work.tables[2], card)


@inline
def _play_round(work: Any, players: int, places: int, round: int) -> None:
    """Hands stay where they were dealt, and the seats move along them."""
    size = 12 - places
    start = pick = round * places * size
    first_hand, shift = 0, 1 if work.alternate and round == 1 else players - 1
    for seat in range(places):
        work.tables[seat] = 0
    for turn in range(size):
        if places > players:
            controllers_hand = start + (first_hand + round * size + turn) % 2 * size
            _pick_for_dummy(work, controllers_hand, size - turn, start + 2 * size + turn, pick + 2)
        held = first_hand
        for seat in range(players):
            _pick(work, seat, start + held * size, size - turn, pick + seat)
            held = 0 if held == players - 1 else held + 1
        pick += places
        first_hand += shift - players * (first_hand + shift >= players)


@inline
def _score_round(work: Any, places: int) -> None:
    most = second = leaders = runners_up = 0
    for seat in range(places):
        table = work.tables[seat]
        work.scores[seat] += _SET_POINTS[uint64(table) >> uint64(_SETS)] + (table >> _NIGIRI_POINTS & 255)
        work.puddings[seat] += table >> _PUDDINGS & 255
        icons = table >> _MAKI_ICONS & 255
        most, second = max(most, icons), max(second, min(most, icons))
    for seat in range(places):
        icons = work.tables[seat] >> _MAKI_ICONS & 255
        leaders += icons == most
        runners_up += icons == second
    first_prize = _SIX_AMONG[uint64(leaders)] * (most > 0)
    second_prize = _THREE_AMONG[uint64(runners_up)] * (second > 0) * (leaders == 1)
    for seat in range(places):
        icons = work.tables[seat] >> _MAKI_ICONS & 255
        work.scores[seat] += (icons == most) * first_prize + (icons == second) * second_prize


@inline
def _score_puddings(work: Any, places: int) -> None:
    most = fewest = work.puddings[0]
    leaders = trailers = 0
    for seat in range(places):
        most, fewest = max(most, work.puddings[seat]), min(fewest, work.puddings[seat])
    for seat in range(places):
        leaders += work.puddings[seat] == most
        trailers += work.puddings[seat] == fewest
    prize = _SIX_AMONG[uint64(leaders)] * (most > fewest)
    loss = _SIX_AMONG[uint64(trailers)] * (most > fewest) * (places > 2)
    for seat in range(places):
        work.scores[seat] += (work.puddings[seat] == most) * prize - (work.puddings[seat] == fewest) * loss


@inline
def _play_games(work: Any, players: int, places: int, seed: int, first: int, count: int) -> int:
    cards, total = ROUNDS * (12 - places) * places, 0
    for game in range(first, first + count):
        start_game(work, seed, game)
        for i in range(len(_BOX)):
            work.deck[i] = _BOX[i]
        roll_and_shuffle(work, len(_BOX), cards)
        for i in range(cards):
            work.hands[i] = work.deck[i]
        for seat in range(places):
            work.scores[seat] = work.puddings[seat] = 0
        for round in range(ROUNDS):
            _play_round(work, players, places, round)
            _score_round(work, places)
        _score_puddings(work, places)
        for seat in range(players):
            total += work.scores[seat]
    return total


@kernel
def play_games(work: Any, seed: int, first: int, count: int) -> int:
    """Play `count` of a seed's games from number `first`, and return the sum of the players' scores."""
    if work.dummy:  # constant counts let the compiler unroll every loop over seats
        return _play_games(work, 2, 3, seed, first, count)
    if work.players == 2:
        return _play_games(work, 2, 2, seed, first, count)
    if work.players == 3:
        return _play_games(work, 3, 3, seed, first, count)
    if work.players == 4:
        return _play_games(work, 4, 4, seed, first, count)
    return _play_games(work, 5, 5, seed, first, count)


def rounds_of(work: Any, rules: Rules, seed: int, game: int) -> list[dict[str, Any]]:
    """Play one game, and return a record's `rounds` for it."""
    play_games(work, seed, game, 1)
    cards = ROUNDS * rules.hand_size * rules.places
    deals = np.array(_NAMES)[work["deck"][:cards]].reshape(ROUNDS, rules.places, -1).tolist()
    picks = work["picks"][:cards].reshape(ROUNDS, -1, rules.places).tolist()
    return [
        {"hands": hands, "turns": [_moves(p, rules.controller(round, t)) for t, p in enumerate(picks[round])]}
        for round, hands in enumerate(deals)
    ]


def _moves(picks: list[int], controller: int | None) -> list[list[str]]:
    pairs = (divmod(pick, 256) for pick in picks)
    moves = [[_NAMES[card], _NAMES[second - 1]] if second else [_NAMES[card]] for second, card in pairs]
    if controller is not None:
        moves[controller].append(FOR_DUMMY + moves.pop()[0])
    return moves
