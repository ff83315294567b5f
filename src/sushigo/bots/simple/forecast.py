"""Which cards are likely to reach a seat in the rest of the round."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from math import exp, log1p
from typing import NamedTuple

from sushigo.bots.simple.style import Style
from sushigo.rules import View
from sushigo.rules.cards import face

_LOOKS_A_ROUND = 4  # a later round is thought of as so many chances at a dessert


class Offer(NamedTuple):
    """One later chance to take a wanted card."""

    rate: float  # the chance that one is there is 1 - exp(-rate)
    cost: float  # the worth of the pick that taking it uses up
    supply: float = 0.0  # for a hand that has come by before: how many there were to share
    forced: bool = False  # the hand's last card


class Unseen:
    """What the viewer believes that each hand holds."""

    def __init__(self, view: View, remembers: bool) -> None:
        self.view = view
        self.pool = Counter[str](map(face, view.unseen))
        self._sure = [Counter[str](map(face, holding.sure)) for holding in view.holds]
        self._unknown = [holding.unknown for holding in view.holds]
        self._lacks = [set(map(face, holding.lacks)) for holding in view.holds]
        for seat, sure in enumerate(self._sure):
            if not remembers and seat != view.seat:
                self.pool += sure
                self._unknown[seat] += sure.total()
                sure.clear()
        self._share = {card: count / self.pool.total() for card, count in self.pool.items()}
        if view.spare_fruit:  # shuffled in unseen, so any of those left in the box
            each = self._share.pop("fruit", 0.0) / len(view.spare_fruit)
            for card in view.spare_fruit:
                self._share[card] = self._share.get(card, 0.0) + each

    def share(self, card: str) -> float:
        """The chance that an unknown card is this one."""
        return self._share.get(card, 0.0)

    def holding(self, seat: int, cards: Collection[str]) -> tuple[int, int, float]:
        """How many of these a hand surely has, its unknown cards, and the chance that each is one."""
        sure, unknown, lacks = self._sure[seat], self._unknown[seat], self._lacks[seat]
        share = sum(self.share(card) for card in cards if card not in lacks) if unknown else 0.0
        return sum(sure.get(card, 0) for card in cards), unknown, min(share, 1.0)

    def expected(self, seat: int, cards: Collection[str]) -> float:
        """How many of these a hand has, on average."""
        sure, unknown, share = self.holding(seat, cards)
        return sure + unknown * share

    def chance(self, seat: int, cards: Collection[str]) -> float:
        """The chance that a hand has any of these."""
        sure, unknown, share = self.holding(seat, cards)
        return 1.0 if sure else 1 - (1 - share) ** unknown


class Forecast:
    """The picks left to the seat `passes` along from the viewer, after the one `delay` turns from now."""

    def __init__(self, unseen: Unseen, style: Style, passes: int = 0, delay: int = 0) -> None:
        view = self.view = unseen.view
        rules = view.rules
        self.unseen, self.style = unseen, style
        direction, size = rules.direction(view.round), rules.hand_size - view.turn
        self.seat = (view.seat + passes * direction) % rules.players
        self.delay, self.left = delay, max(0, size - 1 - delay)
        self.later_rounds = rules.rounds - 1 - view.round
        # For each later turn: who holds that hand now, the chance that a card lasts, and its size then.
        self._turns = [
            ((self.seat - ahead * direction) % rules.players, (1 - ahead / size) ** style.greed, size - ahead)
            for ahead in range(delay + 1, size)
        ]

    def cost(self, size: int) -> float:
        """What a pick from a hand of this size is usually worth."""
        return self.style.pick + self.style.pick_per_card * (size - 2) if size > 1 else 0.0

    def in_hands(self, cards: Collection[str]) -> float:
        """How many of these are in all the hands."""
        return sum(self.unseen.expected(seat, cards) for seat in range(self.view.rules.players))

    def offers(self, cards: Collection[str], taken: int = 0) -> list[Offer]:
        """The chances at these cards in this round, once `taken` of them have left the viewer's hand."""
        players = self.view.rules.players
        hands = [self.unseen.holding(seat, cards) for seat in range(players)]
        hands[self.view.seat] = (max(0, hands[self.view.seat][0] - taken), 0, 0.0)
        supply = sum(sure + unknown * share for sure, unknown, share in hands)
        offers = []
        for ahead, (holder, lasts, size) in enumerate(self._turns):
            sure, unknown, share = hands[holder]
            rate = -sure * log1p(-lasts) - unknown * log1p(-share * lasts)
            shared = supply if ahead >= players else 0.0
            offers.append(Offer(rate * self.style.hope, self.cost(size), shared, size == 1))
        return offers

    def later_desserts(self) -> float:
        """How many dessert cards each seat can expect in the rounds to come."""
        rules = self.view.rules
        dealt = rules.hand_size * rules.places
        if not rules.party:
            box = rules.box()
            return self.later_rounds * rules.hand_size * box.count(rules.dessert or "") / len(box)
        added = sum(map(rules.desserts_added, range(self.view.round + 1, rules.rounds)))
        return (added + self.later_rounds) * min(1.0, dealt / 56) / rules.places

    def later_offers(self, share: float = 1.0) -> list[Offer]:
        """The chances at a dessert in later rounds, if this share of them will do."""
        looks = _LOOKS_A_ROUND * self.later_rounds
        chances = 2 * share * self.later_desserts() * self.style.hope
        return [Offer(chances / looks, self.cost(6))] * looks if looks else []


def climb(ladder: Callable[[int], float], held: int, offers: Sequence[Offer], price: float = 1.0) -> float:
    """The worth of holding so many, if each offer is taken just when it pays for the pick that it costs."""
    offers = [offer for offer in offers if offer.rate]
    worths = [float(ladder(held + gained)) for gained in range(len(offers) + 1)]
    for rate, cost, supply, forced in reversed(offers):
        for gained in range(len(worths) - 1):
            gain = worths[gained + 1] - worths[gained] - cost * price
            if gain > 0 or forced:
                remaining = max(0.0, 1 - gained / supply) if supply else 1.0
                worths[gained] += gain * (1 - exp(-rate * remaining))
        worths.pop()
    return worths[0]
