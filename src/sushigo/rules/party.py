"""A turn of Party: the reveal, then the numbered cards from low to high, each decision a step of its own."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import combinations

from sushigo.rules.cards import CARDS, KINDS, distinct, face, kind_of, lowest
from sushigo.rules.kind import Laid
from sushigo.rules.scoring import place_uramaki
from sushigo.rules.state import Action, Move, State
from sushigo.rules.table import COPY, first_of, lay, turn_over

MENU_DRAW = 4
UTENSILS = ("chopsticks", "spoon")  # these wait on the table until their owner uses them
KEEP: Move = ("keep",)


def legal(state: State, seat: int) -> list[Move]:
    match state.phase:
        case "pick":
            return _picks(state, seat)
        case "chopsticks":
            return [(card,) for card in distinct(state.hands[seat])]
        case "spoon":
            return [(f"ask:{name}",) for name in _askable(state)]
        case "give":
            return [(f"give:{card}",) for card in _matches(state, seat)]
        case "menu":
            return [(card,) for card in distinct(state.drawn) if card != "menu"]
        case "copy":
            return [(f"copy:{card}",) for card in _copyable(state, seat)]
        case _:
            words = [f"turn:{position}" for position in _turnable(state, seat)]
            return [KEEP, *(move for n in range(len(words)) for move in combinations(words, n + 1))]


def resolve(state: State, moves: Mapping[int, Move]) -> None:
    phase, state.phase = state.phase, "pick"  # whatever needs a further decision sets the phase again
    if phase == "pick":
        _reveal(state, moves)
    else:
        (move,) = moves.values()
        _ANSWERS[phase](state, *(word.rpartition(":")[2] for word in move if word not in KEEP))
    _place_uramaki(state)
    while state.phase == "pick" and state.queue:
        _begin_action(state)
    if state.phase == "pick":
        _settle_miso(state)
        state.end_turn()


def _picks(state: State, seat: int) -> list[Move]:
    hand = state.hands[seat]
    picks: list[Move] = []
    for card in distinct(hand):
        targets = _copyable(state, seat) if card == COPY else []
        picks += [(card, f"copy:{target}") for target in targets] or [(card,)]
    laid = {laid.card for laid in state.tables[seat]}
    uses = [f"use:{utensil}" for utensil in UTENSILS if utensil in laid and len(hand) > 1]
    return picks + [(*pick, use) for use in uses for pick in picks]


def _askable(state: State) -> list[str]:
    kinds = [KINDS[kind] for kind in state.rules.kinds]
    return list(
        dict.fromkeys(name for kind in kinds for name in (kind.id, *(card.id for card in kind.cards)))
    )


def _is_asked(state: State, card: str) -> bool:
    return state.asked in (card, kind_of(card).id)


def _matches(state: State, seat: int) -> list[str]:
    return [card for card in distinct(state.hands[seat]) if _is_asked(state, card)]


def _copyable(state: State, seat: int) -> list[str]:
    return distinct(laid.card for laid in state.tables[seat] if laid.card != COPY)


def _turnable(state: State, seat: int) -> list[int]:
    return [
        i for i, laid in enumerate(state.tables[seat]) if laid.turn < state.turn and laid.card != "turned"
    ]


def _reveal(state: State, moves: Mapping[int, Move]) -> None:
    for seat, (card, *words) in sorted(moves.items()):
        extras = dict(word.split(":") for word in words)
        if utensil := extras.get("use"):
            state.queue.append(Action(first_of(state.tables[seat], utensil).number, seat, utensil))
        state.announce("played", seat, [card])
        piece = state.take(seat, card)
        if "copy" in extras:
            _copy(state, seat, extras["copy"])
        else:
            _play(state, seat, piece)


def _play(state: State, seat: int, piece: str) -> None:
    """Put a piece into play, however it got there. A special order here has no target yet."""
    lay(state.tables[seat], piece, state.turn)
    laid = state.tables[seat][-1]
    if laid.card in ("menu", "takeout"):
        state.queue.append(Action(laid.number, seat, laid.card))
    elif laid.card == COPY and _copyable(state, seat):
        state.phase = "copy"
    elif laid.card == COPY:
        state.discard(seat, [laid])
        state.announce("no-copy", seat)


def _copy(state: State, seat: int, card: str) -> None:
    table = state.tables[seat]
    lay(table, COPY, state.turn, copying=first_of(table, card))
    state.announce("copied", seat, [card])


def _begin_action(state: State) -> None:
    """Start the lowest waiting action. Its card stays on the table, and in the queue, until it is done."""
    state.queue.sort()
    _, seat, card = state.queue[0]
    state.actor = seat
    if card == "menu":
        state.draws += 1
        state.drawn = tuple(state.deck.draw(MENU_DRAW, state.round, state.draws))
        state.memories[seat].in_deck |= Counter(state.drawn)
        state.phase = "menu"
    elif card in UTENSILS:
        state.phase = "spoon" if card == "spoon" else "chopsticks"
    elif _turnable(state, seat):
        state.phase = "takeout"
    else:
        _turn_over(state)


def _finish_action(state: State) -> str:
    """Lift the resolving action's card off the table, and return its piece."""
    number, seat, card = state.queue.pop(0)
    table = state.tables[seat]
    laid: Laid = next(laid for laid in table if (laid.card, laid.number) == (card, number))
    table.remove(laid)
    return laid.piece


def _take_second(state: State, card: str) -> None:
    piece = state.take(state.actor, card)
    state.put_in_hand(state.actor, _finish_action(state))
    state.announce("chopsticks", state.actor, [card])
    _play(state, state.actor, piece)


def _ask(state: State, name: str) -> None:
    state.asked = name
    state.announce("asked", state.actor, [name])
    named = {piece for piece in state.rules.box() if _is_asked(state, face(piece))}
    for distance in range(1, state.rules.players):
        seat = (state.actor + distance) % state.rules.players
        if _matches(state, seat):
            state.giver = seat
            # A type is a step even for a giver with one match: skipping it would tell the table so.
            if name in CARDS:
                _give(state, name)
            else:
                state.phase = "give"
            return
        state.announce("lacked", seat, [name])
        for memory in state.memories:
            memory.holds[seat] = memory.holds[seat].lacking(named)
    state.asked = ""
    state.spent.append(_finish_action(state))
    state.announce("spoon-lost", state.actor, [name])


def _give(state: State, card: str) -> None:
    state.asked = ""
    piece = state.take(state.giver, card)
    state.put_in_hand(state.giver, _finish_action(state))
    state.announce("gave", state.actor, [card], [state.giver])
    _play(state, state.actor, piece)


def _order(state: State, card: str) -> None:
    rest, piece = list(state.drawn), lowest(state.drawn, card)
    rest.remove(piece)
    state.deck.pieces += rest
    state.drawn = ()
    for memory in state.memories:
        memory.in_deck -= Counter([piece])
    state.spent.append(_finish_action(state))
    state.announce("menu", state.actor, [card])
    _play(state, state.actor, piece)


def _choose_copy(state: State, card: str) -> None:
    state.tables[state.actor].pop()
    _copy(state, state.actor, card)


def _turn_over(state: State, *positions: str) -> None:
    table = state.tables[state.actor]
    cards = [table[int(position)].card for position in positions]
    for position in positions:
        turn_over(table, int(position))
    state.spent.append(_finish_action(state))
    state.announce("turned" if cards else "kept", state.actor, cards)


def _place_uramaki(state: State) -> None:
    if "uramaki" in state.rules.kinds:
        for award, cards in place_uramaki(state.tables, state.uramaki):
            state.spent += [laid.piece for laid in cards]
            state.announce("uramaki", award.seat, points=award.points)


def _settle_miso(state: State) -> None:
    soups = [
        (seat, laid)
        for seat, table in enumerate(state.tables)
        for laid in table
        if laid.card == "miso" and laid.turn == state.turn
    ]
    if len(soups) > 1:
        for seat, laid in soups:
            state.discard(seat, [laid])
        state.announce("miso", soups[0][0], ["miso"], [seat for seat, _ in soups])


_ANSWERS: dict[str, Callable[..., None]] = {
    "chopsticks": _take_second,
    "spoon": _ask,
    "give": _give,
    "menu": _order,
    "copy": _choose_copy,
    "takeout": _turn_over,
}
