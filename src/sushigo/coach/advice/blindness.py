"""Blind spots, compiled: replacing what a seat has not noticed with a guess that fits the rest."""

from sushigo.coach.advice.habits import DUMPLING, SASHIMI, TEMPURA, next_player
from sushigo.coach.advice.treatments import Treatment
from sushigo.sim import catalogue as cat
from sushigo.sim.jit import helper, kernel
from sushigo.sim.pieces import add_to_hand, empty_hand
from sushigo.sim.rng import below, draw, put_in_deck
from sushigo.sim.state import State


@helper
def _forget_rounds(s: State) -> None:
    """The cards of earlier rounds, except the puddings still on show, go back into the deck."""
    for card in range(1, cat.BASE_CARDS):
        gone = s.box[card] - s.unplayed[card]
        for seat in range(s.players):
            gone -= s.tables[seat, card] + s.desserts[seat, card]
        s.unplayed[card] += gone
        for _ in range(gone):
            put_in_deck(s, card)


@helper
def _forget_hands(s: State, seat: int) -> None:
    """Every other hand is shuffled into the deck and dealt again."""
    for hand in range(s.players):
        if hand != s.hand_of[seat]:
            for card in range(1, cat.BASE_CARDS):
                for _ in range(s.hands[hand, card]):
                    put_in_deck(s, card)
            empty_hand(s, hand)
    for hand in range(s.players):
        for _ in range(s.left * (hand != s.hand_of[seat])):
            add_to_hand(s, hand, draw(s))


@helper
def _guess_rolls(s: State, seat: int) -> None:
    """Every rival has the maki icons of as many random cards as it has played."""
    for other in range(s.players):
        if other != seat:
            s.icons[other] = 0
            for _ in range(s.turn):
                s.icons[other] += cat.ICONS[s.deck[below(s, s.deck_size)]]


@helper
def _guess_sets(s: State, seat: int) -> None:
    """A seat has the sets and the bare wasabi of as many random cards as it has played."""
    s.tables[seat, TEMPURA] = s.tables[seat, SASHIMI] = s.tables[seat, DUMPLING] = s.bare[seat] = 0
    for _ in range(s.turn):
        card = s.deck[below(s, s.deck_size)]
        if card in (TEMPURA, SASHIMI, DUMPLING):
            s.tables[seat, card] += 1
        elif card == cat.WASABI:
            s.bare[seat] += 1
        elif cat.NIGIRI[card] and s.bare[seat]:
            s.bare[seat] -= 1


@helper
def _level_standings(s: State, seat: int) -> None:
    for other in range(s.players):
        s.scores[other], s.dessert_cards[other] = s.scores[seat], s.dessert_cards[seat]
        s.desserts[other, cat.PUDDING] = s.desserts[seat, cat.PUDDING]


@kernel
def blur(s: State, seat: int, treatment: int) -> None:
    """Turn a copy of a base game into one guess of a seat with this blind spot."""
    if treatment == Treatment.IGNORES_ROLLS:
        _guess_rolls(s, seat)
    elif treatment == Treatment.IGNORES_STANDINGS:
        _level_standings(s, seat)
    elif treatment == Treatment.IGNORES_NEIGHBOUR:
        _guess_sets(s, next_player(s, seat))
    elif treatment == Treatment.FORGETS_ROUNDS:
        _forget_rounds(s)
    else:
        _forget_hands(s, seat)
