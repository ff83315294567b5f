"""Rules of thumb, compiled: which of the cards in its hand a seat with a habit may pick."""

from sushigo.coach.advice.treatments import Treatment
from sushigo.rules.cards import KINDS
from sushigo.sim import catalogue as cat
from sushigo.sim.bits import bit_count, has, lowest_bit
from sushigo.sim.jit import helper, inline, kernel
from sushigo.sim.scoring import card_gain, dessert_count
from sushigo.sim.state import PICK, State

TEMPURA, SASHIMI, DUMPLING = (cat.INDEX[card] for card in ("tempura", "sashimi", "dumpling"))
_SETS = 1 << TEMPURA | 1 << SASHIMI
_EGG, _SALMON, _SQUID = (1 << cat.INDEX[card] for card in ("egg", "salmon", "squid"))
_FILLERS = _EGG | sum(1 << cat.INDEX[card] for card in ("maki1", "maki2", "maki3", "chopsticks"))
_MOST_ICONS = max(card.value for card in KINDS["maki"].cards)
_SASHIMI_SET = KINDS["sashimi"].set_size
_EARLY_TURNS = 3
_BLOCKING_MARGIN = 4


@inline
def _takes(choices: int, cards: int, take: bool) -> int:
    """Only these cards, or only the others. A hand that offers no such choice is left whole."""
    return choices & (cards if take else ~cards) or choices


@helper
def _finishing(s: State, seat: int) -> int:
    """The cards that would complete a set on a table."""
    tempura, sashimi = card_gain(s, seat, TEMPURA) > 0, card_gain(s, seat, SASHIMI) > 0
    return tempura << TEMPURA | sashimi << SASHIMI


@helper
def _promises(s: State, seat: int) -> int:
    """The cards for a set that complete nothing yet, while there are turns enough to complete it."""
    tempura = s.left > 1
    sashimi = s.left >= _SASHIMI_SET - s.tables[seat, SASHIMI] % _SASHIMI_SET
    return int(tempura << TEMPURA | sashimi << SASHIMI) & ~_finishing(s, seat)


@inline
def _first_half(s: State) -> bool:
    return bool(s.turn < s.left)


@inline
def next_player(s: State, seat: int) -> int:
    return int((seat + s.direction) % s.players)


@helper
def _can_fill_wasabi(s: State, seat: int) -> bool:
    """It has no bare wasabi, and either has a hand still to see or knows of a nigiri going round."""
    hopeful = s.turn < s.players - 1
    for hand in range(s.players):
        for card in range(cat.BASE_CARDS):
            hopeful |= cat.NIGIRI[card] * s.hands[hand, card] > 0
    return bool(hopeful and not s.bare[seat])


@helper
def _lost_races(s: State, seat: int) -> int:
    """The maki that, even with the best maki card after it, would leave a seat behind two rivals."""
    cards = 0
    for card in range(cat.BASE_CARDS):
        reach, ahead = s.icons[seat] + cat.ICONS[card] + _MOST_ICONS * (s.left > 1), 0
        for other in range(s.players):
            ahead += s.icons[other] > reach
        cards |= int(cat.ICONS[card] > 0 and ahead > 1) << card
    return cards


@helper
def _worth_blocking(s: State, seat: int, choices: int) -> int:
    """The only copies that a seat does not need and the next player does, if that is its closest threat."""
    rival, best, cards = next_player(s, seat), 0, 0
    for other in range(s.players):
        if other != seat and s.scores[other] + s.points[other] > s.scores[rival] + s.points[rival]:
            return 0
    while choices:
        best = max(best, card_gain(s, seat, lowest_bit(choices)))
        choices &= choices - 1
    for card in range(cat.BASE_CARDS):
        needed = 0 < card_gain(s, seat, card) == best
        if s.hands[s.hand_of[seat], card] == 1 and not needed:
            cards |= int(card_gain(s, rival, card) >= best + _BLOCKING_MARGIN) << card
    return cards


@helper
def _keep_sets(s: State, seat: int, choices: int, favourite: int, most: int) -> int:
    """Start no set beyond so many, and early on start a second rather than pick a filler."""
    begun = _finishing(s, seat) & (1 << TEMPURA)
    begun |= int(s.tables[seat, SASHIMI] % _SASHIMI_SET > 0) << SASHIMI
    begun |= int(s.tables[seat, DUMPLING] > 0 and card_gain(s, seat, DUMPLING) > 0) << DUMPLING
    new = (_SETS | 1 << DUMPLING) & ~begun
    if bit_count(begun) >= most:
        return _takes(choices, new, False)
    if begun and _first_half(s) and s.stage[seat] == PICK and has(_FILLERS, favourite):
        return _takes(choices, new, True)
    return choices


@helper
def _rivals_of_dumpling(s: State, seat: int) -> int:
    """The small nigiri that look as good as a dumpling, by what each scores at once."""
    gain = card_gain(s, seat, DUMPLING)
    return _EGG * (gain == 1) | _SALMON * (0 < gain <= 2)


@inline
def _either(choices: int, favourite: int, these: int, those: int, take_these: bool) -> int:
    """One side of a dilemma, which arises when the hand has both sides and the favourite is on one."""
    if choices & these and choices & those and has(these | those, favourite):
        return choices & (these if take_these else those)
    return choices


@kernel
def allowed(s: State, seat: int, treatment: int, choices: int, favourite: int) -> int:
    """The part of `choices` that a habit leaves, to a seat that would otherwise pick `favourite`."""
    if treatment in (Treatment.FINISHES, Treatment.LEAVES_UNFINISHED):
        return _takes(choices, _finishing(s, seat), treatment == Treatment.FINISHES)
    if treatment in (Treatment.TAKES_WASABI, Treatment.PASSES_WASABI):
        fillable, follows = _can_fill_wasabi(s, seat), treatment == Treatment.TAKES_WASABI
        if fillable and s.turn < _EARLY_TURNS:
            return _takes(choices, 1 << cat.WASABI, follows)
        return _takes(choices, (follows and not (fillable and _first_half(s))) << cat.WASABI, False)
    early = s.round + 1 < s.rounds
    if treatment == Treatment.EARLY_PUDDING and early and not dessert_count(s, seat):
        return _takes(choices, 1 << cat.PUDDING, True)
    if treatment == Treatment.NO_PUDDING or (treatment == Treatment.LATE_PUDDING and early):
        return _takes(choices, 1 << cat.PUDDING, False)
    if treatment == Treatment.LEAVES_LOST_RACES:
        return _takes(choices, _lost_races(s, seat), False)
    if treatment in (Treatment.TWO_SETS, Treatment.ONE_SET):
        return _keep_sets(s, seat, choices, favourite, 2 if treatment == Treatment.TWO_SETS else 1)
    if treatment in (Treatment.BLOCKS, Treatment.NEVER_BLOCKS):
        return _takes(choices, _worth_blocking(s, seat, choices), treatment == Treatment.BLOCKS)
    if treatment in (Treatment.TAKES_NIGIRI, Treatment.TAKES_PROMISE):
        sure = treatment == Treatment.TAKES_NIGIRI
        return _either(choices, favourite, _SALMON | _SQUID, _promises(s, seat), sure)
    if treatment in (Treatment.TAKES_DUMPLING, Treatment.PASSES_DUMPLING):
        nigiri = _rivals_of_dumpling(s, seat) * (_first_half(s) and not s.bare[seat])
        return _either(choices, favourite, 1 << DUMPLING, nigiri, treatment == Treatment.TAKES_DUMPLING)
    return choices
