"""What one seat knows, as a row of small integers for a learning agent."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sushigo.fast import catalogue as cat
from sushigo.fast.hidden import sees_hand, unseen_extra
from sushigo.fast.jit import inline, kernel
from sushigo.fast.state import GIVE, STAGES, TAKEOUT, State
from sushigo.rules import Rules

Row = NDArray[np.int16]
_MOST_POINTS = 999
_DESSERTS = tuple(np.flatnonzero(cat.DESSERT).tolist())
_GAME, _SEAT = 8, 6  # how many single numbers describe the game, and each seat


class Field(NamedTuple):
    """A stretch of the observation, and the bounds of its numbers."""

    name: str
    start: int
    stop: int
    low: int
    high: int


def observation_fields(rules: Rules) -> list[Field]:
    """The observation's parts in order. Seats come in the order in which the observer's hand reaches them."""
    cards = (cat.CARDS if rules.party else cat.BASE_CARDS) - 1
    parts = [
        *[("round", 1, 0, 2), ("cards_left", 1, 0, 10), ("stage", 1, 0, STAGES - 1)],
        *[("first_choice", 1, 0, cards), ("second_choice", 1, 0, cards)],
        *[("in_question", 1, 0, cat.ACTIONS - 1), ("special", 1, 0, 11), ("direction", 1, -1, 1)],
        ("unplayed", cards, 0, 15),
    ]
    for place in range(rules.places):
        seat = [
            *[("score", 1, -_MOST_POINTS, _MOST_POINTS), ("points", 1, -_MOST_POINTS, _MOST_POINTS)],
            *[("icons", 1, 0, 63), ("bare_wasabi", 1, 0, 6), ("desserts", 1, 0, 18), ("hand_seen", 1, 0, 1)],
            *[("hand", cards, 0, 10), ("table", cards, 0, 15)],
            *[("kept", len(_DESSERTS), 0, 18)] * rules.party,
        ]
        parts += [(f"seat{place}.{name}", *rest) for name, *rest in seat]  # type: ignore[misc]
    fields, start = [], 0
    for name, size, low, high in parts:
        fields.append(Field(name, start, start + size, low, high))
        start += size
    return fields


def observation_size(rules: Rules) -> int:
    """The length of an observation."""
    return observation_fields(rules)[-1].stop


@inline
def _write_game(s: State, seat: int, out: Row) -> None:
    stage, choosing = s.stage[seat], s.resolving == 0
    out[0], out[1], out[2] = s.round, s.left, stage
    out[3], out[4] = s.picked[seat] * choosing, s.second[seat] * choosing
    out[5] = s.asked * (stage == GIVE)
    out[6], out[7] = s.places_taken + (seat == s.controller), s.direction
    if stage == TAKEOUT:
        out[5], out[6] = s.face[seat, s.cursor], s.link[seat, s.cursor] >= 0


@inline
def _write_seat(s: State, seat: int, other: int, out: Row, cards: int) -> None:
    seen = other < s.players and sees_hand(s, seat, other)
    hand = s.hand_of[other] & 7
    out[0], out[1], out[2], out[3] = s.scores[other], s.points[other], s.icons[other], s.bare[other]
    out[4], out[5] = s.dessert_cards[other], seen
    for card in range(cards):
        out[_SEAT + card] = s.hands[hand, 1 + card] & -np.int8(seen)
    for card in range(cards):
        out[_SEAT + cards + card] = s.tables[other, 1 + card]
    if s.controller >= 0 and seen and unseen_extra(s, seat, other):
        out[_SEAT + s.extra - 1] -= 1


@inline
def _write(s: State, seat: int, out: Row, cards: int, kept: int) -> None:
    """`cards` and `kept` are constants where this is inlined, which lets the copies become vector moves."""
    _write_game(s, seat, out)
    for card in range(cards):
        out[_GAME + card] = s.unplayed[1 + card]
    start, other = _GAME + cards, seat
    for place in range(s.seats):
        other = (s.players if place == s.players else other) & 7
        part = out[start:]
        _write_seat(s, seat, other, part, cards)
        for dessert in range(kept):
            part[_SEAT + 2 * cards + dessert] = s.desserts[other, _DESSERTS[dessert]]
        start += _SEAT + 2 * cards + kept
        other += s.direction
        other += s.players * ((other < 0) - (other >= s.players))


@kernel
def observe(s: State, seat: int, out: Row) -> None:
    """Fill `out` as `observation_fields` describes. Other seats' pending picks never show."""
    if s.party:
        _write(s, seat & 7, out, cat.CARDS - 1, len(_DESSERTS))
    else:
        _write(s, seat & 7, out, cat.BASE_CARDS - 1, 0)
