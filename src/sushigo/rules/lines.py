"""Playing on from one seat's view, without dealing the cards that it has not seen.

A hidden card becomes known only when a step names it. So a line can follow a real game, or try out what
might happen, and every view along it is just what the seat would know.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import Literal

from sushigo.i18n import _
from sushigo.rules import base, party
from sushigo.rules.actions import MENU
from sushigo.rules.actions.card import named
from sushigo.rules.actions.utensils import SPOON
from sushigo.rules.cards import CARDS, distinct, face, in_order, kind_of, lowest, name_of
from sushigo.rules.errors import InputError, quote
from sushigo.rules.guess import guess_state
from sushigo.rules.memory import Holding
from sushigo.rules.position import legal, thinned
from sushigo.rules.state import Move, State
from sushigo.rules.view import View, view_of

Step = tuple[Move, ...]
"""A move for each waiting seat; or, where the view lacks cards that its own seat sees, one list of those."""
Question = Literal["hand", "drawn", "moves", "over"]

FROM = "from:"
"""Ends a spoon's move if hidden hands decide it: `from:2:egg`, or `from:2:` where that hand is known."""
FROM_HAND = ("pick", "chopsticks")  # the phases in which a seat plays from its own hand
NOBODY = f"{FROM}:"


class _Dealt(State):
    """A game that fits a view, in which that seat does not look at a hand as it arrives."""

    def __init__(self, view: View, seed: int = 0) -> None:
        self._seat = view.seat
        super().__init__(view.rules, seed, {})
        guess_state(self, view, Random(seed))

    def _begin_turn(self) -> None:
        holds = self.memories[self._seat].holds
        known = holds[self._seat]
        super()._begin_turn()
        holds[self._seat] = known._replace(unknown=len(self.hands[self._seat]) - len(known.sure))


def question(view: View) -> Question:
    """What the next step has to say."""
    if view.over:
        return "over"
    if view.holds[view.seat].unknown:
        return "hand"
    return "drawn" if view.phase in MENU.phases and view.actor == view.seat and not view.drawn else "moves"


def cards_wanted(view: View) -> int:
    """How many cards the next step has to list."""
    return MENU.draws if question(view) == "drawn" else view.holds[view.seat].unknown


@lru_cache(maxsize=256)
def options(view: View) -> dict[int, list[Move]]:
    """Every move that each waiting seat might be able to make, for all that the view knows."""
    state, moves = _Dealt(view), {}
    state.drawn = view.drawn or (*view.in_deck, *_hidden(view))
    for seat in view.waiting:
        held = view.holds[seat]
        state.hands[seat] = [*held.sure, *_may_hold(view, held)]
        last_card = len(held.sure) + held.unknown == 1
        moves[seat] = [
            move
            for move in legal(state, seat)
            if len(_unseen_in(view, seat, move)) <= held.unknown
            and not (last_card and move[-1].startswith(party.USE))
        ]
        if view.phase == SPOON.id:
            moves[seat] = [(ask, *end) for (ask,) in moves[seat] for end in _spoon_endings(view, named(ask))]
    return moves


@lru_cache(maxsize=1024)
def after(view: View, step: Step) -> View:
    """What the seat knows once a step is made."""
    asked = question(view)
    if asked == "over":
        raise InputError(_("the game is over"))
    if len(step) != (len(view.waiting) if asked == "moves" else 1):
        raise InputError(_("this step does not fit the position before it"))
    if asked == "moves":
        return _played(view, dict(zip(view.waiting, step, strict=True)))
    if len(cards := step[0]) != cards_wanted(view):
        raise InputError(_("the number of cards must be {n}").format(n=cards_wanted(view)))
    if asked == "drawn":
        view = _drawn(view, cards)
    else:  # the seat's own eyes outrank what was deduced
        view = _shown(_holding(view, view.seat, view.holds[view.seat]._replace(lacks=())), view.seat, cards)
    return _seen_by(_Dealt(view), view.seat)


def settled(view: View, chosen: Mapping[int, Move]) -> Step:
    """The step, if these moves leave nothing to choose or to deal; or else an empty one."""
    possible = options(view) if question(view) == "moves" else {}
    for seat, move in chosen.items():
        if not any(move in (option, _without_ending(option)) for option in possible.get(seat, ())):
            raise _cannot(seat, move)
    step = [chosen.get(seat, moves[0] if len(moves) == 1 else ()) for seat, moves in possible.items()]
    return (
        tuple(step) if all(move in possible[seat] for seat, move in zip(possible, step, strict=True)) else ()
    )


def guess(view: View, chosen: Mapping[int, Move], choose: Callable[[View], Move], seed: int) -> Step:
    """A step that is not `settled`. Hidden cards are dealt from `seed`, and missing moves left to `choose`.

    It is given only what that seat would know. A chosen spoon's move may lack its ending.
    """
    if (asked := question(view)) != "moves":
        state = _Dealt(thinned(view), seed)
        dealt = Counter(state.hands[view.seat]) - Counter(view.holds[view.seat].sure)
        return (tuple(map(face, in_order(state.drawn if asked == "drawn" else dealt.elements()))),)
    possible, informed = options(view), view
    for seat, move in chosen.items():
        informed = _shown(informed, seat, _unseen_in(view, seat, move))
    state, step = _Dealt(thinned(informed), seed), []
    for seat in view.waiting:
        own = thinned(view) if seat == view.seat else view_of(state, seat, legal(state, seat), {})
        move = chosen.get(seat) or (choose(own) if len(own.legal) > 1 else own.legal[0])
        if move not in possible[seat]:
            move = next(one for one in possible[seat] if one[:-1] == move and _comes_true(state, one[-1]))
        step.append(move)
    return tuple(step)


def is_guess(view: View, step: Step, chosen: Mapping[int, Move]) -> bool:
    """Whether what `guess` added to the chosen moves rests on cards that it dealt."""
    if question(view) != "moves":
        return True
    return any(
        move[-1].startswith(FROM)
        or (seat != view.seat and view.phase in MENU.phases)
        or (view.known_hands[seat] is None and _from_hand(view, move))
        for seat, move in zip(view.waiting, step, strict=True)
        if chosen.get(seat) != move
    )


def ending(word: str) -> tuple[int | None, str]:
    """Who answers a spoon, if anyone, and with which card, if that is not left to a step of its own."""
    _from, seat, card = word.split(":")
    return int(seat) if seat else None, card


def _played(view: View, moves: dict[int, Move]) -> View:
    possible, before, given = options(view), view, ""
    for seat, move in moves.items():
        if move not in possible[seat]:
            raise _cannot(seat, move)
        view = _shown(view, seat, _unseen_in(view, seat, move))
        for card in set(_from_hand(view, move)):  # of several, the one that is known has the lowest number
            held = view.holds[seat]
            view = _holding(view, seat, held._replace(lacks=held.without(lowest(held.sure, card)).lacks))
        if view.phase in MENU.phases and not view.drawn:
            view = _drawn(view, move)
        if move[-1].startswith(FROM):
            view, given = _answered(view, named(move[0]), *ending(move[-1])), ending(move[-1])[1]
    state = _Dealt(view)
    resolve = party.resolve if view.rules.party else base.resolve
    resolve(state, {seat: _without_ending(move) for seat, move in moves.items()})
    if given and state.phase == "give":
        resolve(state, {state.giver: (f"give:{given}",)})
    state.step += 1
    state.drawn = ()  # a new menu's draw is not seen either
    state.memories[view.seat].in_deck &= Counter(before.in_deck)
    return _seen_by(state, view.seat)


def _seen_by(state: State, seat: int) -> View:
    view = view_of(state, seat, (), {})
    return replace(view, legal=tuple(legal(state, seat))) if question(view) == "moves" else view


def _cannot(seat: int, move: Move) -> InputError:
    return InputError(_("seat {n} cannot play {move} here").format(n=seat + 1, move=quote(list(move))))


def _hidden(view: View) -> list[str]:
    """The pieces that an unseen card could be."""
    blanks = [piece for piece in view.unseen if face(piece) not in CARDS]
    return [piece for piece in view.unseen if piece not in blanks] + list(view.spare_fruit if blanks else ())


def _may_hold(view: View, held: Holding) -> list[str]:
    return [piece for piece in _hidden(view) if held.unknown and piece not in held.lacks]


def _from_hand(view: View, move: Move) -> list[str]:
    if view.phase not in FROM_HAND:
        return []
    return [card for word in move if (card := word.removeprefix(base.FOR_DUMMY)) in CARDS]


def _unseen_in(view: View, seat: int, move: Move) -> list[str]:
    return list((Counter(_from_hand(view, move)) - Counter(map(face, view.holds[seat].sure))).elements())


def _holding(view: View, seat: int, held: Holding) -> View:
    return replace(view, holds=(*view.holds[:seat], held, *view.holds[seat + 1 :]))


def _found(view: View, card: str, among: Sequence[str]) -> tuple[View, str]:
    """Take a card out of the unseen ones."""
    if card not in map(face, among):
        name = name_of(card) if card in CARDS else quote(card)
        raise InputError(_("too many of {card}: no more can be hidden there").format(card=name))
    piece, unseen, spare = lowest(among, card), list(view.unseen), list(view.spare_fruit)
    if piece in unseen:
        unseen.remove(piece)
    else:
        unseen.remove(kind_of(card).id)
        spare.remove(piece)
    return replace(view, unseen=tuple(unseen), spare_fruit=tuple(spare)), piece


def _shown(view: View, seat: int, cards: Iterable[str]) -> View:
    """The view, knowing that these are among a hand's unseen cards."""
    for card in cards:
        held = view.holds[seat]
        view, piece = _found(view, card, _may_hold(view, held))
        view = _holding(view, seat, held.plus(piece)._replace(unknown=held.unknown - 1).lacking(()))
    return view


def _drawn(view: View, cards: Iterable[str]) -> View:
    """The view, knowing that a menu drew these."""
    for card in cards:
        if card in map(face, known := Counter(view.in_deck) - Counter(view.drawn)):
            piece = lowest(known, card)
        else:
            view, piece = _found(view, card, _hidden(view))
            view = replace(view, in_deck=(*view.in_deck, piece))
        view = replace(view, drawn=(*view.drawn, piece))
    return view


def _to_the_left(view: View) -> Iterator[int]:
    return ((view.waiting[0] + distance) % view.rules.players for distance in range(1, view.rules.players))


def _matching(pieces: Iterable[str], name: str) -> list[str]:
    return [piece for piece in pieces if name in (face(piece), kind_of(face(piece)).id)]


def _spoon_endings(view: View, name: str) -> list[Move]:
    endings, certain = [], True
    for seat in _to_the_left(view):
        held = view.holds[seat]
        sure, maybe = _matching(held.sure, name), _matching(_may_hold(view, held), name)
        certain &= not maybe
        cards = distinct([*sure, *maybe]) if held.unknown else [""] * bool(sure)
        endings += [f"{FROM}{seat}:{card}" for card in cards]
        if sure:
            certain &= not held.unknown
            break
    else:
        endings.append(NOBODY)
    return [()] if certain else [(word,) for word in endings]


def _without_ending(move: Move) -> Move:
    return move[:-1] if move[-1].startswith(FROM) else move


def _answered(view: View, name: str, giver: int | None, card: str) -> View:
    """The view, knowing that those before the giver lack what a spoon asks for, and that the giver has it."""
    for seat in _to_the_left(view):
        if seat == giver:
            return _shown(view, seat, [card] if card and card not in map(face, view.holds[seat].sure) else [])
        view = _holding(view, seat, view.holds[seat].lacking(_matching(view.rules.box(), name)))
    return view


def _comes_true(state: State, word: str) -> bool:
    """Endings are listed from the left, so the first that does is the one that happens."""
    giver, card = ending(word)
    return giver is None or not card or card in map(face, state.hands[giver])
