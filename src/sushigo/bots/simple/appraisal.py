"""What a table is likely to be worth by the end, kind by kind."""

from collections import Counter
from collections.abc import Callable
from math import exp

from sushigo.bots.simple.forecast import Forecast, climb
from sushigo.bots.simple.races import ahead, expected_prize, prizes
from sushigo.rules.cards import KINDS, kind_of
from sushigo.rules.kind import Kind, Laid, Table, count
from sushigo.rules.kinds.desserts import FRUIT_POINTS, FRUITS, fruit_icons
from sushigo.rules.kinds.nigiri import WASABI_FACTOR
from sushigo.rules.kinds.rolls import URAMAKI_GOAL
from sushigo.rules.kinds.specials import colours
from sushigo.rules.scoring import free_places
from sushigo.rules.table import table_of


class Appraisal:
    """Values the tables that one seat could have after its pick. Only differences between them mean much."""

    def __init__(self, forecast: Forecast) -> None:
        self.forecast, self.style, self.view = forecast, forecast.style, forecast.view
        self.seat, self.left = forecast.seat, forecast.left
        self.table = self.view.laid[self.seat]
        self._kept = [table_of(desserts) for desserts in self.view.desserts]
        self._rivals = [seat for seat in range(self.view.rules.places) if seat != self.seat]
        self._known: dict[tuple[str, tuple[Laid, ...]], float] = {}
        self._before = _by_kind(self.table)

    def gain(self, table: Table) -> float:
        """How much better this table is than the seat's present one."""
        after = _by_kind(table)
        changed = [kind for kind in {**self._before, **after} if after.get(kind) != self._before.get(kind)]
        gain = sum(
            self._worth(kind, after.get(kind, ())) - self._worth(kind, self._before.get(kind, ()))
            for kind in changed
        )
        return gain + self._colour_cards(table) - self._colour_cards(self.table)

    def _worth(self, name: str, cards: tuple[Laid, ...]) -> float:
        if (name, cards) not in self._known:
            kind = KINDS[name]
            judge = _SPECIAL.get(name) or (
                Appraisal._ladder if kind.ladder else Appraisal._race if kind.measure else Appraisal._scored
            )
            worth = judge(self, kind, cards)
            if kind.course == "dessert" and self.forecast.later_rounds:
                worth *= self.style.dessert
            self._known[name, cards] = worth
        return self._known[name, cards]

    def _taken(self, kind: Kind, cards: Table) -> int:
        """How many have left the viewer's hand. The next player cannot count on the one withheld."""
        return max(self.forecast.delay, len(cards) - len(self._before.get(kind.id, ())))

    def _scored(self, kind: Kind, cards: Table) -> float:
        """The points as things stand."""
        tables = [cards if seat == self.seat else table for seat, table in enumerate(self.view.laid)]
        return sum(a.points for a in kind.awards(tables, self.view.rules.party) if a.seat == self.seat)

    def _ladder(self, kind: Kind, cards: Table) -> float:
        assert kind.ladder
        offers = self.forecast.offers(_ids(kind), self._taken(kind, cards))
        if kind.course != "dessert":
            return climb(kind.ladder, len(cards), offers)
        held = len(cards) + len(self._kept[self.seat])
        return climb(kind.ladder, held, offers + self.forecast.later_offers())

    def _race(self, kind: Kind, cards: Table) -> float:
        assert kind.measure
        rules, dessert = self.view.rules, kind.course == "dessert"
        own = kind.measure([*self._kept[self.seat], *cards])
        icons = sum(card.value or 1 for card in kind.cards) / len(kind.cards)
        if not self.style.watches:
            return own * 1.8 / icons
        # Cards still to come, for each seat. This turn's picks by the others are among them.
        coming = max(0.0, self.forecast.in_hands(_ids(kind)) - self._taken(kind, cards)) / rules.places
        coming += self.forecast.later_desserts() if dessert else 0.0
        lag = coming * icons / (self.left + 1) if self.view.phase == "pick" and not dessert else 0.0
        theirs = [kind.measure([*self._kept[seat], *self.view.laid[seat]]) for seat in self._rivals]
        beats = [ahead(own - other - lag, 2 * coming * icons**2) for other in theirs]
        points = prizes(kind.id, rules.places, rules.party)
        worth = expected_prize(points, beats)
        if not own and points[-1] >= 0:  # no place without a card
            worth *= 1 - exp(-coming)
        # A place won is also a place that a rival loses.
        return worth * (1 + self.style.denial / len(theirs)) * (1.0 if dessert else self.style.race)

    def _uramaki(self, kind: Kind, cards: Table) -> float:
        assert kind.measure
        free, own = free_places(self.view.uramaki), kind.measure(cards)
        if not free or not own:
            return 0.0
        if own >= URAMAKI_GOAL:
            return free[0] + self.style.denial * (free[0] - sum(free[1:2])) / len(self._rivals)
        if not self.style.watches:
            return 0.45 * own
        values = [card.value for card in kind.cards]
        offers = self.forecast.offers(_ids(kind), self._taken(kind, cards))
        variance = sum(1 - exp(-offer.rate) for offer in offers) * max(values) ** 2 / 2
        beats = [ahead(own - kind.measure(self.view.laid[seat]) - 1, variance) for seat in self._rivals]
        prize = expected_prize(free, beats)

        def ladder(more: int) -> float:  # short of the goal, only the leader is paid
            reached = own + more * sum(values) / len(values) >= URAMAKI_GOAL
            return max(prize, free[-1]) if reached else expected_prize(free[:1], beats) * 0.7

        return climb(ladder, 0, offers) * self.style.race

    def _wasabi(self, kind: Kind, cards: Table) -> float:
        nigiri = KINDS["nigiri"].cards
        bonus = 0.0
        for card in nigiri:  # from the cheapest up: a better one displaces it
            chance = 1 - exp(-sum(offer.rate for offer in self.forecast.offers([card.id])[:3]))
            bonus += chance * (max(bonus, card.value * WASABI_FACTOR - self.forecast.cost(self.left)) - bonus)
        bare = sum(not laid.pair for laid in cards)
        return self.style.wasabi * bonus * 0.8 * _diminishing(bare)

    def _utensil(self, kind: Kind, cards: Table) -> float:
        return self.style.utensil * max(0, self.left - 1) * _diminishing(len(cards), 0.3)

    def _miso(self, kind: Kind, cards: Table) -> float:
        assert kind.ladder
        fresh = sum(laid.turn == self.view.turn for laid in cards)
        safe = kind.ladder(len(cards) - fresh)
        if fresh != 1:
            return safe
        alone = 1.0
        for seat in self._rivals:
            if any(laid.card == kind.id and laid.turn == self.view.turn for laid in self.view.laid[seat]):
                return safe + self.style.denial * kind.ladder(1) / len(self._rivals)
            if self.view.phase == "pick" and self.style.watches:
                alone *= 1 - self.forecast.unseen.chance(seat, [kind.id]) * min(
                    1.0, 0.15 + 1 / (self.left + 1)
                )
        return safe + alone * (kind.ladder(len(cards)) - safe)

    def _edamame(self, kind: Kind, cards: Table) -> float:
        having = sum(count(self.view.laid[seat], kind.id) > 0 for seat in self._rivals)
        coming = max(0.0, self.forecast.in_hands([kind.id]) - self._taken(kind, cards))
        joining = (len(self._rivals) - having) * (1 - exp(-coming / self.view.rules.places))
        return len(cards) * min(4.0, having + joining)

    def _onigiri(self, kind: Kind, cards: Table) -> float:
        shapes = Counter(laid.card for laid in cards)
        missing = [card for card in _ids(kind) if card not in shapes]
        in_reach = sum(min(1.0, self.forecast.in_hands([card])) for card in missing)
        now = self._scored(kind, cards)

        def ladder(more: int) -> float:
            added = [Laid(card, card) for card in missing[: min(more, round(in_reach))]]
            return self._scored(kind, [*cards, *added]) if added else now

        return climb(ladder, 0, self.forecast.offers(missing)[:5], price=1.3)

    def _fruit(self, kind: Kind, cards: Table) -> float:
        worth = 0.0
        for letter, held in zip(FRUITS, fruit_icons([*self._kept[self.seat], *cards]), strict=True):
            showing = [card for card in _ids(kind) if letter in card.removeprefix("fruit-")]
            offers = self.forecast.offers(showing, self._taken(kind, cards)) + self.forecast.later_offers(0.5)
            worth += climb(lambda icons: FRUIT_POINTS[min(icons, len(FRUIT_POINTS) - 1)], held, offers, 0.5)
        return worth

    def _colour_cards(self, table: Table) -> float:
        """Tea and soy sauce, which depend on the whole table."""
        tea, soy = count(table, "tea"), count(table, "soy")
        if not tea and not soy:
            return 0.0
        groups = colours(table)
        worth = tea * (max(groups.values()) + 0.27 * self.left)
        if soy:
            lag = 0.6 if self.view.phase == "pick" else 0.0  # the others are about to add a card too
            leads = [len(groups) - len(colours(self.view.laid[seat])) - lag for seat in self._rivals]
            beats = [ahead(lead + 0.5 + 0.1 * self.left, 0.1 + 0.2 * self.left) for lead in leads]
            worth += soy * expected_prize(prizes("soy", 1, True), beats)
        return worth


def _by_kind(table: Table) -> dict[str, tuple[Laid, ...]]:
    groups: dict[str, tuple[Laid, ...]] = {}
    for laid in table:
        kind = kind_of(laid.card).id
        groups[kind] = (*groups.get(kind, ()), laid)
    return groups


def _ids(kind: Kind) -> list[str]:
    return [card.id for card in kind.cards]


def _diminishing(held: int, ratio: float = 0.45) -> float:
    return sum(ratio**earlier for earlier in range(held))


def _nothing(appraisal: Appraisal, kind: Kind, cards: Table) -> float:
    return 0.0


_SPECIAL: dict[str, Callable[[Appraisal, Kind, Table], float]] = {
    "uramaki": Appraisal._uramaki,
    "wasabi": Appraisal._wasabi,
    "chopsticks": Appraisal._utensil,
    "spoon": Appraisal._utensil,
    "miso": Appraisal._miso,
    "edamame": Appraisal._edamame,
    "onigiri": Appraisal._onigiri,
    "fruit": Appraisal._fruit,
    "tea": _nothing,
    "soy": _nothing,
}
