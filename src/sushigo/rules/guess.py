"""A whole game from one view: what the seat knows is kept, and the rest is dealt at random."""

from collections import Counter
from random import Random

from sushigo.rules.actions import MENU
from sushigo.rules.cards import face, in_order, kind_of
from sushigo.rules.errors import InputError
from sushigo.rules.kind import Laid
from sushigo.rules.memory import Holding, Memory
from sushigo.rules.state import State
from sushigo.rules.table import COPY
from sushigo.rules.view import View

_TRIES = 2000


def guess_state(state: State, view: View, random: Random) -> None:
    """Turn a new game's state into one that the view could have come from."""
    state.round, state.turn, state.step, state.phase = view.round, view.turn, view.step, view.phase
    state.tables, state.uramaki = list(map(list, view.laid)), list(map(list, view.uramaki))
    state.spent, state.discards, state.events = list(view.spent), list(view.discards), list(view.events)
    state.queue, state.actor, state.asked = list(view.queue), view.actor or 0, view.asked or ""
    state.giver, state.head_start = view.waiting[0], view.scores
    in_play = Counter([*state.face_up(), *view.unseen, *view.in_deck])
    in_play.update(piece for holding in view.holds for piece in holding.sure)
    state.in_play = in_order(map(state.deck.masked, in_play.elements()))
    elsewhere = Counter(view.rules.box()) - in_play - Counter(view.spare_fruit)
    state.kept = [[_kept(card, elsewhere) for card in cards] for cards in view.desserts]
    if not any(_deal(state, view, random) for _ in range(_TRIES)):
        raise InputError("view: no deal of the unseen cards fits it")
    state.memories = [_memory(state, view, seat, random) for seat in range(view.rules.players)]
    if view.seat >= 0:
        state.memories[view.seat] = Memory(
            list(view.holds), Counter(view.in_deck), state.fruit_among(in_play)
        )
    state.memories[state.actor].in_deck |= Counter(state.drawn)


def _kept(card: str, elsewhere: Counter[str]) -> Laid:
    """A dessert of an earlier round. Those beyond what the box can account for were copies."""
    elsewhere[card] -= 1
    return Laid(card, card if elsewhere[card] >= 0 else COPY)


def _deal(state: State, view: View, random: Random) -> bool:
    """Deal the unseen cards, the most constrained hand first, and say whether that worked out."""
    deck, rules = state.deck, view.rules
    deck.spare = random.sample(view.spare_fruit, len(view.spare_fruit))
    pool = [deck.spare.pop() if piece == deck.blank else piece for piece in view.unseen]

    def draw(count: int, lacks: tuple[str, ...] = ()) -> list[str]:
        allowed = [piece for piece in pool if piece not in lacks]
        drawn = random.sample(allowed, min(count, len(allowed)))
        for piece in drawn:
            pool.remove(piece)
        return drawn

    for seat, holding in sorted(enumerate(view.holds), key=lambda held: -len(held[1].lacks)):
        state.hands[seat] = [*holding.sure, *draw(holding.unknown, holding.lacks)]
        if len(state.hands[seat]) < len(holding.sure) + holding.unknown:
            return False
    state.pile = draw(rules.hand_size - view.turn - 1) if rules.dummy else []
    pool += (Counter(view.in_deck) - Counter(view.drawn)).elements()
    state.drawn = view.drawn or (tuple(draw(MENU.draws)) if view.phase == "menu" else ())
    deck.pieces = pool
    given = map(face, state.hands[state.giver])
    return view.phase != "give" or any(view.asked in (card, kind_of(card).id) for card in given)


def _memory(state: State, view: View, seat: int, random: Random) -> Memory:
    """Another seat remembers the hands that it has held. Of the rest it knows at most what everyone does."""
    rules, holds = view.rules, []

    def has_held(one: int, holder: int) -> bool:
        return one >= 0 and (holder - one) * rules.direction(view.round) % rules.players <= view.turn

    for holder, hand in enumerate(state.hands):
        if not has_held(seat, holder):
            holds.append(Holding(unknown=len(hand)) if has_held(view.seat, holder) else view.holds[holder])
        else:
            unknown = int(seat != holder == rules.controller(view.round, view.turn))  # the dummy's card
            holds.append(Holding(tuple(in_order(random.sample(hand, len(hand) - unknown))), unknown))
    return Memory(holds)
