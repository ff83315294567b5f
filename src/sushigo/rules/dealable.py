"""Whether a sheet's tables could have come out of the box. A sheet that could not is still scored."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sushigo.i18n import _
from sushigo.rules.actions import ACTION_CARDS
from sushigo.rules.cards import CARDS, KINDS, is_dessert, kind_of
from sushigo.rules.kinds.rolls import MAKI, URAMAKI_GOAL, URAMAKI_PLACES, uramaki_icons
from sushigo.rules.menus import COURSES, players_problem
from sushigo.rules.sheet import NEVER_STAY, Points, Sheet, Written, cards_in, laid_out, rolls_in, spelled_out

HIGH_ROUND = 70  # points; a number above it is more likely a slip of the finger


def warnings(sheet: Sheet) -> list[str]:
    """Each way in which the sheet is impossible, and each race that it leaves in doubt."""
    rounds = range(len(sheet.rounds))
    return impossibilities(sheet) + [str(doubt) for round in rounds for doubt in doubts(sheet, round)]


class Doubt(NamedTuple):
    """A race between boxes of cards and boxes of points, scored as if the latter had no such card."""

    sheet: Sheet
    round: int
    kind: str
    seats: list[int]  # whose points may be wrong
    unknown: list[int]  # whose cards would settle it

    def __str__(self) -> str:
        who, others = (
            ", ".join(self.sheet.players[seat] for seat in seats) for seats in (self.seats, self.unknown)
        )
        message = _(
            "round {n}: {kind} is scored for {who} as if {others} had none, since a number shows no cards"
        )
        return message.format(n=self.round + 1, kind=KINDS[self.kind].name, who=who, others=others)


def doubts(sheet: Sheet, round: int) -> Iterator[Doubt]:
    """The races that numbers leave open. No count settles soy sauce, which compares whole tables."""
    numbers = {seat: box for seat, box in enumerate(sheet.rounds[round]) if isinstance(box, Points)}
    listed = [seat for seat in range(len(sheet.players)) if seat not in numbers]
    if not numbers or not listed:
        return
    tables = [laid_out(cards) for cards in sheet.cards(round)]
    for kind in (KINDS[id] for id in sheet.kinds):
        unknown = [seat for seat, box in numbers.items() if box.races is None or kind.counts_colours]
        # Having no temaki can cost points too.
        seats = [seat for seat in listed if kind.id == "temaki" or kind.among(tables[seat])]
        if kind.counts_colours:  # what lost among the cards is lost for certain
            seats = [award.seat for award in kind.awards(tables, True) if award.points]
        if kind.contested and kind.course != "dessert" and seats and unknown:
            yield Doubt(sheet, round, kind.id, seats, unknown)


def impossibilities(sheet: Sheet) -> list[str]:
    """Each way in which the sheet is impossible. Tables may be partial, so too few cards is not one."""
    found = [*_against_the_box(sheet), *(_against_the_menu(sheet) if sheet.rules.party else ())]
    for number in range(len(sheet.rounds)):
        found += [_("round {n}: {why}").format(n=number + 1, why=why) for why in _in_round(sheet, number)]
    return found


def _physical(boxes: Iterable[Written]) -> Counter[str]:
    return Counter(card.partition(":")[0] for box in boxes for card in cards_in(box) if card != "turned")


def _too_many(used: Counter[str], edition: str) -> Iterator[str]:
    for card, count in used.items():
        if card in CARDS and count > (held := getattr(CARDS[card], edition)):
            yield _("{count} × {card}, but the box holds {held}").format(
                count=count, card=CARDS[card].name, held=held
            )
    if totalled := sum(rolls_in(card) * count for card, count in used.items()):
        count = totalled + sum(card.value * used[card.id] for card in MAKI.cards)
        if count > (held := sum(card.value * getattr(card, edition) for card in MAKI.cards)):
            yield _("{count} maki rolls, but the box holds {held}").format(count=count, held=held)


def _desserts(used: Counter[str]) -> Counter[str]:
    return Counter({card: count for card, count in used.items() if card in CARDS and is_dessert(card)})


def _against_the_box(sheet: Sheet) -> Iterator[str]:
    """The base game deals three rounds from one box; Party reshuffles all but the desserts."""
    used = _physical(cards for tables in sheet.rounds for cards in tables)
    return _too_many(_desserts(used) if sheet.rules.party else used, sheet.edition)


def _against_the_menu(sheet: Sheet) -> Iterator[str]:
    used = _physical(cards for tables in sheet.rounds for cards in tables)
    kinds = {kind_of(card).id for card in spelled_out(used)}
    written = {card for tables in sheet.rounds for box in tables for card in cards_in(box)}
    kinds.update(card for card, action in ACTION_CARDS.items() if written.intersection(action.leaves))
    if any(places for taken in sheet.uramaki for places in taken):
        kinds.add("uramaki")
    shown = [kind for kind in KINDS.values() if kind.id in kinds]
    if sheet.menu:
        off = [kind for kind in shown if kind.id not in sheet.rules.kinds]
        yield from (_("{name} is not on this menu").format(name=kind.name) for kind in off)
        return
    for course, most in COURSES.items():
        names = [str(kind.name) for kind in shown if kind.course == course]
        if len(names) > most:
            yield _("no menu has all of {names}").format(names=", ".join(names))
    yield from (str(why) for kind in shown if (why := players_problem(kind.id, sheet.rules.players)))


def _in_round(sheet: Sheet, number: int) -> Iterator[str]:
    rules, tables = sheet.rules, sheet.cards(number)
    for name, box in zip(sheet.players, sheet.rounds[number], strict=True):
        if isinstance(box, Points) and box.points > HIGH_ROUND:
            yield _("{who} has {points} points, which is a lot for one round").format(
                who=name, points=box.points
            )
    for name, cards in zip(sheet.players, tables, strict=True):
        if (count := len(list(spelled_out(cards)))) > rules.hand_size:
            yield _("{who} has {count} cards, but a round has {turns} turns").format(
                who=name, count=count, turns=rules.hand_size
            )
        for card in dict.fromkeys(card for card in cards if card in NEVER_STAY):
            yield _("{who} has {card}, which never stays on a table as itself; it is left out").format(
                who=name, card=CARDS[card].name
            )
    if not rules.party:
        return
    used = _physical(tables)
    yield from _too_many(used - _desserts(used), "party")
    so_far = _physical(cards for earlier in sheet.rounds[: number + 1] for cards in earlier)
    desserts = _desserts(so_far).total()
    if desserts > (added := sum(map(rules.desserts_added, range(number + 1)))):
        yield _("{count} desserts so far, but only {added} were shuffled in").format(
            count=desserts, added=added
        )
    if taken := [points for places in sheet.places(number) for points in places]:
        if not possible_places(taken):
            yield _("these uramaki places skip one, or follow a tie that used it up")
        for name, cards in zip(sheet.players, tables, strict=True):
            if len(taken) < len(URAMAKI_PLACES) and uramaki_icons(laid_out(cards)) >= URAMAKI_GOAL:
                yield _(
                    "{who} has enough uramaki for another place, and gets it; "
                    "leave out cards that already placed"
                ).format(who=name)


def possible_places(taken: list[int]) -> bool:
    """Each place must be the next free one, or a tie with the one before."""
    taken = sorted(taken, reverse=True)
    return all(URAMAKI_PLACES.index(points) == taken.index(points) for points in taken)
