"""A turn of the base game: what may be picked, and what the reveal does."""

from collections.abc import Mapping
from itertools import permutations

from sushigo.rules.cards import distinct
from sushigo.rules.kind import count
from sushigo.rules.state import Move, State
from sushigo.rules.table import first_of, lay

FOR_DUMMY = "dummy:"


def legal(state: State, seat: int) -> list[Move]:
    hand = state.hands[seat]
    cards = distinct(hand)
    moves: list[Move] = [(card,) for card in cards]
    if count(state.tables[seat], "chopsticks"):
        moves += permutations(cards, 2)
        moves += [(card, card) for card in cards if hand.count(card) > 1]
    if seat == state.rules.controller(state.round, state.turn):
        return [
            (*own, FOR_DUMMY + card) for own in moves for card in cards if hand.count(card) > own.count(card)
        ]
    return moves


def resolve(state: State, moves: Mapping[int, Move]) -> None:
    for seat, move in sorted(moves.items()):
        table = state.tables[seat]
        own = [card for card in move if not card.startswith(FOR_DUMMY)]
        for card in own:
            lay(table, state.take(seat, card), state.turn)
        state.announce("played", seat, own[:1])
        if len(own) < len(move):
            card = move[-1].removeprefix(FOR_DUMMY)
            lay(state.tables[-1], state.take(seat, card), state.turn)
            state.announce("played", state.rules.players, [card])
        if len(own) == 2:
            table.remove(first_of(table, "chopsticks"))
            state.put_in_hand(seat, "chopsticks")
            state.announce("chopsticks", seat, own[1:])
    state.end_turn()
