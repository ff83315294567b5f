"""Whether a sheet's tables could have come out of the box. A sheet that could not is still scored."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from sushigo.i18n import _
from sushigo.rules.cards import CARDS, KINDS, is_dessert, kind_of
from sushigo.rules.kinds.rolls import MAKI, URAMAKI_GOAL, URAMAKI_PLACES, uramaki_icons
from sushigo.rules.menus import COURSES, players_problem
from sushigo.rules.sheet import NEVER_STAY, Sheet, laid_out, rolls_in, spelled_out


def warnings(sheet: Sheet) -> list[str]:
    """Each way in which the sheet is impossible. Tables may be partial, so too few cards is not one."""
    found = [*_against_the_box(sheet), *(_against_the_menu(sheet) if sheet.rules.party else ())]
    for number in range(len(sheet.rounds)):
        found += [_("round {n}: {why}").format(n=number + 1, why=why) for why in _in_round(sheet, number)]
    return found


def _physical(tables: Iterable[Sequence[str]]) -> Counter[str]:
    return Counter(card.partition(":")[0] for cards in tables for card in cards if card != "turned")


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
    if any("turned" in cards for tables in sheet.rounds for cards in tables):
        kinds.add("takeout")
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
    rules, tables = sheet.rules, sheet.rounds[number]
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
        if not _possible_places(taken):
            yield _("these uramaki places skip one, or follow a tie that used it up")
        for name, cards in zip(sheet.players, tables, strict=True):
            if len(taken) < len(URAMAKI_PLACES) and uramaki_icons(laid_out(cards)) >= URAMAKI_GOAL:
                yield _(
                    "{who} has enough uramaki for another place, and gets it; "
                    "leave out cards that already placed"
                ).format(who=name)


def _possible_places(taken: list[int]) -> bool:
    """Each place must be the next free one, or a tie with the one before."""
    taken = sorted(taken, reverse=True)
    return all(URAMAKI_PLACES.index(points) == taken.index(points) for points in taken)
