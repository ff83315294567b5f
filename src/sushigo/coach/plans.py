"""Plans: what happens on the table to make a difference in points, and how often it does with each pick."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sushigo.coach.comparison import Comparison, Part
from sushigo.coach.naming import noun
from sushigo.i18n import _, ngettext
from sushigo.rules import Move, View
from sushigo.rules.actions import UTENSILS
from sushigo.rules.cards import CARDS, KINDS, kind_of
from sushigo.rules.kinds.rolls import URAMAKI_PLACES
from sushigo.rules.outlook import preview
from sushigo.search.ledger import SOURCES, Accounts
from sushigo.sim.catalogue import ICONS, INDEX, NAMES

_TELLING = 0.2  # the least difference in frequency that makes a plan worth naming
_USUAL, _SURE = 0.3, 0.8

Happened = NDArray[np.bool_]
"""By pick and deal."""


class Plan(NamedTuple):
    what: str  # a clause, such as "you finish a sashimi set"
    this: float  # how often, with each pick
    that: float


class _Event(NamedTuple):
    happened: Happened
    yours: str
    theirs: str
    good: bool = True  # for the seat that it happens to
    n: int = 0


def plan_behind(compared: Comparison, part: Part, who: str) -> Plan | None:
    """The event whose frequency best accounts for a part."""
    both = np.stack([compared.this.accounts, compared.that.accounts])
    plans = []
    for happened, yours, theirs, good, n in _events(compared.view, both, part.seat, part.kind):
        this, that = happened.mean(axis=1).tolist()
        if abs(this - that) >= _TELLING and (this > that) == (good == (part.points > 0)):
            what = yours if part.seat == compared.view.seat else theirs
            plans.append(Plan(what.format(who=who, kind=noun(part.kind), n=n), this, that))
    return max(plans, key=lambda plan: abs(plan.this - plan.that), default=None)


def _events(view: View, both: Accounts, seat: int, name: str) -> Iterator[_Event]:
    """Of two that are as telling, the first is named."""
    kind, accounts = KINDS[name], both[..., seat]
    cards = [INDEX[card.id] for card in kind.cards]
    held, points = accounts["cards"][..., cards].sum(axis=2), accounts["points"][..., SOURCES.index(name)]
    if kind.set_size:
        begun = sum(card in kind.ids for card in (*view.tables[seat], *view.desserts[seat])) // kind.set_size
        for n in (1, 2, 3):
            yield _Event(
                held // kind.set_size >= begun + n,
                ngettext("you finish a set of {kind}", "you finish {n} sets of {kind}", n),
                ngettext("{who} finishes a set of {kind}", "{who} finishes {n} sets of {kind}", n),
                n=n,
            )
    elif name == "uramaki":
        first = points >= URAMAKI_PLACES[0]
        yield _Event(first, _("you win the {kind} race"), _("{who} wins the {kind} race"))
        yield _Event(points > 0, _("you score for {kind}"), _("{who} scores for {kind}"))
    elif kind.measure:
        counts = both["cards"][..., cards] @ np.maximum(ICONS[cards], 1)
        yield from _race(view, name, counts[..., seat], np.delete(counts, seat, axis=2), points)
    elif name == "wasabi":
        dipped = accounts["dipped"]
        yield _Event(
            dipped[..., CARDS["squid"].value] > 0,
            _("you put a squid on wasabi"), _("{who} puts a squid on wasabi"),
        )  # fmt: skip
        before = sum(bool(laid.pair) for laid in view.laid[seat]) // 2
        yield _Event(
            dipped.sum(axis=2) > before, _("you put a nigiri on wasabi"), _("{who} puts a nigiri on wasabi")
        )
    elif name == "eel":
        yield _Event(held >= 2, _("you get a pair of eels"), _("{who} gets a pair of eels"))
        yield _Event(held == 1, _("you are stuck with one eel"), _("{who} is stuck with one eel"), False)
    elif name == "tofu":
        yield _Event(
            held >= 3, _("you get stuck with a third tofu"), _("{who} gets stuck with a third tofu"), False
        )
        yield _Event(held == 2, _("you end with exactly two tofu"), _("{who} ends with exactly two tofu"))
    elif name == "soy":
        yield _Event(points > 0, _("your soy sauce scores"), _("{who} scores for {kind}"))
    elif name == "dumpling":
        for n in (5, 4, 3):
            yield _Event(held >= n, _("you reach {n} dumplings"), _("{who} reaches {n} dumplings"), n=n)
    elif name == "onigiri":
        shapes = (accounts["cards"][..., cards] > 0).sum(axis=2)
        for n in (4, 3):
            yours, theirs = _("you collect {n} onigiri shapes"), _("{who} collects {n} onigiri shapes")
            yield _Event(shapes >= n, yours, theirs, n=n)
    if seat != view.seat:
        yield _Event(_used_on(accounts, "chopsticks", name), "", _("{who} uses chopsticks on {kind}"))


def _race(
    view: View, name: str, own: NDArray[Any], others: NDArray[Any], points: NDArray[Any]
) -> Iterator[_Event]:
    most = own > others.max(axis=2)
    fewest = (own <= others.min(axis=2)) & (own < others.max(axis=2)) & (view.rules.places > 2)
    if name == "pudding" and view.round + 1 < view.rules.rounds:
        yield _Event(most, _("you end the round ahead on {kind}"), _("{who} ends the round ahead on {kind}"))
        yield _Event(
            fewest, _("you end the round last on {kind}"), _("{who} ends the round last on {kind}"), False
        )
        return
    yield _Event(most, _("you win the {kind} race"), _("{who} wins the {kind} race"))
    yield _Event(
        points < 0,
        _("you lose points for the least {kind}"),
        _("{who} loses points for the least {kind}"),
        False,
    )
    yield _Event(points > 0, _("you score for {kind}"), _("{who} scores for {kind}"))


def utensil_plan(compared: Comparison, kind: str) -> Plan | None:
    """The seat's use of chopsticks or a spoon on a kind, if this pick leads to that or a set needs it."""
    view = compared.view
    both = np.stack([compared.this.accounts, compared.that.accounts])[..., view.seat]
    wanted = noun("nigiri" if kind == "wasabi" else kind)
    for utensil in UTENSILS:
        used = _used_on(both, utensil, kind)
        this, that = used.mean(axis=1).tolist()
        if this - that < _USUAL and not (this >= _SURE and KINDS[kind].set_size):
            continue
        uses = both[0][used[0]]
        turns = set((uses["turn"] - view.turn).tolist())
        when = _("now") if turns == {0} else _("next turn") if turns == {1} else _("later")
        if utensil == "spoon":
            return Plan(_("your spoon asks for {kind} {when}").format(kind=wanted, when=when), this, that)
        pairs = Counter(map(tuple, np.sort([uses["picked"], uses["extra"]], axis=0).T.tolist()))
        (first, second), count = pairs.most_common(1)[0]
        what = _("your chopsticks take {cards} {when}")
        if count < len(uses) or not first:
            cards = _("extra {kind}").format(kind=wanted)
        elif noun(NAMES[first]) == noun(NAMES[second]):
            cards = _("two {kind} cards").format(kind=noun(NAMES[first]))
        else:
            cards = _("{one} and {another}").format(one=noun(NAMES[first]), another=noun(NAMES[second]))
        return Plan(what.format(cards=cards, when=when), this, that)
    return None


def _used_on(accounts: Accounts, utensil: str, kind: str) -> Happened:
    kinds = ("nigiri", "wasabi") if kind == "wasabi" else (kind,)
    wanted = np.array([any(name in (one, *KINDS[one].ids) for one in kinds) for name in NAMES])
    aimed = wanted[accounts["extra"]] | (wanted[accounts["picked"]] & (utensil == "chopsticks"))
    used: Happened = (accounts["utensil"] == INDEX[utensil]) & aimed
    return used


def only_card(view: View, move: Move) -> str | None:
    """The card that a move takes from the hand, if that is all it does."""
    return move[0] if view.phase in ("pick", "chopsticks") and len(move) == 1 else None


def pay_off(compared: Comparison) -> float | None:
    """How often this pick's card comes to something, if it is one that may not."""
    view, card = compared.view, only_card(compared.view, compared.this.move)
    this, that = compared.this.accounts[:, view.seat], compared.that.accounts[:, view.seat]
    if card in UTENSILS:
        return float((this["utensil"] == INDEX[card]).mean())
    if card is None:
        return None
    kind = kind_of(card)
    if kind.course == "dessert" and view.round + 1 < view.rules.rounds:
        return None
    if not (kind.set_size or kind.measure or card in ("wasabi", "eel", "miso", "soy", "edamame")):
        return None
    if (gain := preview(view, card)).sure and gain.points > 0 and card != "miso":
        return None
    source = SOURCES.index(kind.id)
    return float((this["points"][:, source] > that["points"][:, source]).mean())


def can_wait(compared: Comparison) -> float | None:
    """How often the seat gets that pick's card later, and so ends with as many as if it took it now."""
    view, card = compared.view, only_card(compared.view, compared.that.move)
    if card is None or card in compared.this.move:
        return None
    this, that = (
        outcome.accounts["cards"][:, view.seat, INDEX[card]] for outcome in (compared.this, compared.that)
    )
    before = (*view.tables[view.seat], *view.desserts[view.seat]).count(card)
    return float(((this >= that) & (this > before)).mean())
