"""What the net sees of a position: a short list of rows of its first layer, each with a value.

Everything here is known to the seat. Other seats are described by their place around the table, so one net
serves several player counts. Rows that belong to no card come first, then one block for each card.
"""

from typing import Any

import numpy as np

from sushigo.fast import catalogue as cat
from sushigo.fast.hidden import sees_hand, unseen_extra
from sushigo.fast.jit import helper, inline
from sushigo.fast.scoring import (
    card_gain,
    colour_count,
    dessert_count,
    dessert_points,
    fruit_count,
    table_points,
)
from sushigo.fast.state import MAX_SEATS, PICK, STAGES, TAKEOUT, State

Inputs = Any
"""A record with the fields of `INPUTS`."""

MAX_ROWS = 512
INPUTS = [
    ("values", np.float32, MAX_ROWS),
    ("rows", np.int16, MAX_ROWS),
    ("banked", np.float32, MAX_SEATS),  # by place: the points that the net need not predict
    ("gain", np.float32, cat.ACTIONS),  # by action: the points that it adds at once
    ("known", np.int8, cat.WIDTH),
    ("count", np.int32),
]

DUMMY_PLACE = 4
_NEAR = np.array([0, 1, 2, 2, 2, 2, 3, 4])  # places far from the seat share their cards' rows
_NEAR_PLACES = 5


class _Layout:
    """Hands out rows. A row that counts one more than another has that one as its parent."""

    def __init__(self) -> None:
        self.parents: list[int] = []

    def flags(self, count: int) -> int:
        self.parents += [-1] * count
        return len(self.parents) - count

    def counts(self, most: int, times: int = 1) -> int:
        for _ in range(times):
            start = self.flags(1)
            self.parents += range(start, start + most - 1)
        return len(self.parents) - most * times

    def differences(self, most: int, times: int = 1) -> int:
        """Rows for 1 to `most` ahead, then for 1 to `most` behind."""
        return self.counts(most, 2 * times)


_card = _Layout()
_IN_HAND = _card.counts(4, _NEAR_PLACES)
_ON_TABLE = _card.counts(6, _NEAR_PLACES)
_KNOWN = _card.counts(8)
_EXPECTED, _IN_DECK, _ON_MENU, _GAIN, _PICKED, _IN_QUESTION = (_card.flags(1) for _ in range(6))
PER_CARD = len(_card.parents)

_place = _Layout()
_LEAD, _COLOURS, _ICONS, _HIDDEN, _MOST_ICONS = (_place.flags(1) for _ in range(5))
_MOST_DESSERTS, _FEWEST_DESSERTS, _CONTROLS = (_place.flags(1) for _ in range(3))
_ICON_LEAD = _place.differences(8, 3)  # for each kind of roll
_PUDDING_LEAD = _place.differences(4, 3)  # for each round
_CLOSE_LEAD = _place.differences(12)
_BARE = _place.counts(2)
_URAMAKI_ICONS = _place.counts(9)
_ICE_CREAM = _place.counts(8)
_FRUIT = _place.counts(5, 3)
_PER_PLACE = len(_place.parents)

_game = _Layout()
_BIAS = _game.flags(1)
_PLAYERS = _game.counts(MAX_SEATS)
_ROUND = _game.flags(3)
_LEFT = _game.counts(11)
_LEFT_IN_LAST_ROUND = _game.counts(11)
_STAGE = _game.flags(STAGES)
_ALTERNATE, _DUMMY, _TRIPLED = (_game.flags(1) for _ in range(3))
_PLACES_TAKEN = _game.counts(3)
_PLACES = len(_game.parents)
FIRST_CARD_ROW = _PLACES + MAX_SEATS * _PER_PLACE


def row_parents(cards: int) -> list[int]:
    """For each row of a net that knows `cards` cards, the row that it builds on in training, or -1."""
    parents: list[int] = []
    for block in [_game, *[_place] * MAX_SEATS, *[_card] * cards]:
        start = len(parents)
        parents += [parent + start if parent >= 0 else -1 for parent in block.parents]
    return parents


@inline
def place_of(s: State, seat: int, other: int) -> int:
    """Where `other` sits: 0 is `seat`, 1 gets its hand next, and 7 passes to it."""
    if other >= s.players:
        return DUMMY_PLACE
    ahead: int = (other - seat) * s.direction
    if ahead < 0:
        ahead += s.players
    return ahead if 2 * ahead < s.players else MAX_SEATS - s.players + ahead


@inline
def _round(s: State) -> int:
    """The round, counted so that the last is always 2."""
    return int(s.round + 3 - s.rounds)


@inline
def _add(x: Inputs, count: int, row: int, value: float) -> int:
    """Write a row without branching: one whose value is zero is overwritten by the next."""
    x.rows[np.uint64(count)] = row
    x.values[np.uint64(count)] = value
    return count + (value != 0)


@inline
def _add_count(x: Inputs, count: int, first: int, amount: int, most: int) -> int:
    x.rows[np.uint64(count)] = first + min(amount, most) - 1
    x.values[np.uint64(count)] = 1
    return count + (amount > 0)


@inline
def _add_difference(x: Inputs, count: int, first: int, lead: int, most: int) -> int:
    return _add_count(x, count, first + most * (lead < 0), abs(lead), most)


@helper
def _add_game(s: State, seat: int, x: Inputs) -> int:
    count = _add(x, 0, _BIAS, 1.0)
    count = _add(x, count, _PLAYERS + s.players - 1, 1.0)
    count = _add(x, count, _ROUND + _round(s), 1.0)
    count = _add(x, count, _LEFT + s.left, 1.0)
    count = _add(x, count, _LEFT_IN_LAST_ROUND + s.left, 1.0 * (_round(s) == 2))
    count = _add(x, count, _STAGE + s.stage[seat], 1.0)
    count = _add(x, count, _ALTERNATE, 1.0 * (s.alternate and s.players > 2))
    count = _add(x, count, _DUMMY, 1.0 * (s.seats > s.players))
    if s.stage[seat] == TAKEOUT:
        count = _add(x, count, _TRIPLED, 1.0 * (s.link[seat, s.cursor] >= 0))
    return _add_count(x, count, _PLACES_TAKEN, s.places_taken, 3)


@helper
def _add_party_seat(s: State, other: int, first: int, x: Inputs, count: int) -> int:
    if s.roll == cat.URAMAKI_ROLL:
        count = _add_count(x, count, first + _URAMAKI_ICONS, s.icons[other], 9)
    if s.box[cat.SOY]:
        count = _add(x, count, first + _COLOURS, 0.4 * colour_count(s, other))
    if s.dessert == cat.ICE_CREAM:
        count = _add_count(x, count, first + _ICE_CREAM, dessert_count(s, other), 8)
    elif s.dessert == cat.BLANK:
        for fruit in range(3):
            count = _add_count(x, count, first + _FRUIT + 5 * fruit, fruit_count(s, other, fruit), 5)
    return count


@helper
def _add_seats(s: State, seat: int, x: Inputs, count: int) -> int:
    """The races: how far each seat leads this one in points, rolls and puddings."""
    most_icons, most, fewest = 1, 0, 99
    for other in range(s.seats):
        banked = s.scores[other] + table_points(s, other) + (dessert_points(s, other) if s.party else 0)
        x.banked[place_of(s, seat, other)] = banked
        puddings = s.tables[other, cat.PUDDING] + s.desserts[other, cat.PUDDING]
        most_icons, most, fewest = max(most_icons, s.icons[other]), max(most, puddings), min(fewest, puddings)
    own_puddings = s.tables[seat, cat.PUDDING] + s.desserts[seat, cat.PUDDING]
    for other in range(s.seats):
        place = place_of(s, seat, other)
        first = _PLACES + place * _PER_PLACE
        lead = x.banked[place] - x.banked[0]
        puddings = s.tables[other, cat.PUDDING] + s.desserts[other, cat.PUDDING]
        count = _add(x, count, first + _LEAD, 0.1 * lead)
        count = _add_difference(
            x, count, first + _CLOSE_LEAD, int(lead) * (_round(s) == 2 and s.left < 6), 12
        )
        count = _add(x, count, first + _ICONS, 0.25 * s.icons[other])
        count = _add(x, count, first + _MOST_ICONS, 1.0 * (s.icons[other] == most_icons))
        count = _add_difference(x, count, first + _ICON_LEAD + 16 * s.roll, s.icons[other] - s.icons[seat], 8)
        count = _add_difference(x, count, first + _PUDDING_LEAD + 8 * _round(s), puddings - own_puddings, 4)
        count = _add(x, count, first + _MOST_DESSERTS, 1.0 * (fewest < puddings == most))
        count = _add(x, count, first + _FEWEST_DESSERTS, 1.0 * (fewest == puddings < most))
        count = _add_count(x, count, first + _BARE, s.bare[other], 2)
        count = _add(x, count, first + _CONTROLS, 1.0 * (other == s.controller))
        if other < s.players:
            count = _add(x, count, first + _HIDDEN, 1.0 * (not sees_hand(s, seat, other)))
        if s.party:
            count = _add_party_seat(s, other, first, x, count)
    return count


@helper
def _add_hands(s: State, seat: int, x: Inputs, count: int) -> int:
    """Each hand that the seat knows, then what is going round in all, known or likely."""
    x.known[:] = 0
    hidden, pool = 0, 0
    for other in range(s.players):
        hand = s.hand_of[other]
        if not sees_hand(s, seat, other):
            hidden += s.hand_size[hand]
            continue
        first = FIRST_CARD_ROW + _IN_HAND + 4 * _NEAR[place_of(s, seat, other)]
        extra = unseen_extra(s, seat, other)
        for kind in range(s.kind_count):
            card = s.kinds[kind]
            held = s.hands[hand, card] - (card == extra)
            x.known[card] += held
            count = _add_count(x, count, first + card * PER_CARD, held, 4)
    if s.seats > s.players:
        hidden += s.left
    for kind in range(s.kind_count):
        pool += s.unplayed[s.kinds[kind]] - x.known[s.kinds[kind]]
    for kind in range(s.kind_count):
        card = s.kinds[kind]
        first = FIRST_CARD_ROW + card * PER_CARD
        share = (s.unplayed[card] - x.known[card]) / max(pool, 1)
        count = _add_count(x, count, first + _KNOWN, x.known[card], 8)
        count = _add(x, count, first + _EXPECTED, 0.4 * share * hidden)
        count = _add(x, count, first + _IN_DECK, 8.0 * share * (cat.DESSERT[card] and _round(s) < 2))
        count = _add(x, count, first + _ON_MENU, 1.0 * (s.party and cat.FIRST_OF_TYPE[card]))
    return count


@helper
def _add_tables(s: State, seat: int, x: Inputs, count: int) -> int:
    """The cards on each table, less those that the races already sum up."""
    all_mine = s.box[cat.TAKEOUT_BOX] + s.box[cat.SPECIAL_ORDER] + s.box[cat.TEA] + s.box[cat.SOY] > 0
    for other in range(s.seats):
        first = FIRST_CARD_ROW + _ON_TABLE + 6 * _NEAR[place_of(s, seat, other)]
        everything = all_mine and other == seat
        for kind in range(s.kind_count):
            card = s.kinds[kind]
            laid = s.tables[other, card] * (everything | (not cat.SUMMED_UP[card]))
            count = _add_count(x, count, first + card * PER_CARD, laid, 6)
    return count


@helper
def _add_choices(s: State, seat: int, choices: int, x: Inputs, count: int) -> int:
    """What each card on offer would score at once, and the part of the move already chosen."""
    x.gain[:] = 0
    for kind in range(s.kind_count):
        card = s.kinds[kind]
        if (choices >> card) & 1:
            x.gain[card] = card_gain(s, seat, card)
            count = _add(x, count, FIRST_CARD_ROW + card * PER_CARD + _GAIN, 0.25 * x.gain[card])
    if s.stage[seat] > PICK and s.picked[seat] and not s.resolving:
        count = _add(x, count, FIRST_CARD_ROW + s.picked[seat] * PER_CARD + _PICKED, 1.0)
    if s.stage[seat] == TAKEOUT:
        count = _add(x, count, FIRST_CARD_ROW + s.face[seat, s.cursor] * PER_CARD + _IN_QUESTION, 1.0)
    return count


@helper
def write_inputs(s: State, seat: int, choices: int, x: Inputs) -> None:
    """Describe the position as `seat` knows it, `choices` being its legal actions."""
    count = _add_seats(s, seat, x, _add_game(s, seat, x))
    count = _add_tables(s, seat, x, _add_hands(s, seat, x, count))
    x.count = _add_choices(s, seat, choices, x, count)
