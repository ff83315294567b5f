"""What lies in the open: each player's cards in groups, and the races."""

from collections.abc import Sequence

from sushigo.i18n import _, ngettext
from sushigo.rules import Line, View, outlook
from sushigo.rules.cards import KINDS, face, is_dessert, name_of
from sushigo.rules.kind import Laid
from sushigo.rules.kinds.nigiri import WASABI_FACTOR
from sushigo.rules.kinds.rolls import URAMAKI_GOAL
from sushigo.rules.scoring import free_places
from sushigo.rules.table import COPY, table_of
from sushigo.site.core.faces import picture
from sushigo.site.play.schema import Mat, Piece, Race, Stack

_LONGEST_NOTE = 10  # a longer one is still spoken, but would not fit under a stack


def mats(view: View, names: Sequence[str]) -> list[Mat]:
    standing = outlook.standing(view)
    led = {(race.kind, seat) for race in outlook.races(view) for seat in _leaders(race)}
    return [
        _mat(view, seat, name, standing[seat], {kind for kind, leader in led if leader == seat})
        for seat, name in enumerate(names)
    ]


def races(view: View, names: Sequence[str]) -> list[Race]:
    return [_race(view, race, names) for race in outlook.races(view)]


def _mat(view: View, seat: int, name: str, lines: Sequence[Line], led: set[str]) -> Mat:
    """Desserts, old and new, are stacked apart: they score at the end of the game."""
    table = view.laid[seat]
    savoury = [laid for laid in table if not is_dessert(laid.card)]
    kept = [laid._replace(turn=-2) for laid in table_of(view.desserts[seat])]
    sweet = [*kept, *(laid for laid in table if is_dessert(laid.card))]
    controls = view.rules.controller(view.round, view.turn) == seat and not view.over
    return {
        "name": name,
        "score": view.scores[seat],
        "points": sum(line.points for line in lines),
        "role": _("picks for the dummy") if controls else None,
        "groups": [_group(view, group, led, scored=True) for group in outlook.groups(savoury, lines)],
        "desserts": [_group(view, group, led, scored=False) for group in outlook.groups(sweet)],
    }


def _group(view: View, group: outlook.Group, led: set[str], *, scored: bool) -> Stack:
    dipped = bool(group.cards[0].pair)
    shown = [laid for laid in group.cards if not (dipped and laid.card == "wasabi")]
    progress = str(group.progress or "")
    kind = KINDS[group.kind]
    what = str(kind.name) if kind.measure and progress else " + ".join(_counted(shown))
    label = f"{what}, {progress}" if progress else what
    worth = ngettext("{n} point", "{n} points", group.points).format(n=group.points)
    return {
        "key": f"{group.kind} {group.cards[0].pair}",
        "cards": [_piece(view, laid) for laid in shown],
        "note": f"×{WASABI_FACTOR}" if dipped else progress if len(progress) <= _LONGEST_NOTE else "",
        "points": group.points,
        "sets": _sets(group),
        "held": len(group.cards) % kind.set_size if kind.set_size else 0,
        "goal": kind.set_size,
        "leads": group.kind in led,
        "label": label,
        "spoken": f"{label}: {worth}" if scored else label,
    }


def _sets(group: outlook.Group) -> int:
    """A stack of a kind with no fixed sets counts as one when another card could not improve it."""
    kind, held = KINDS[group.kind], len(group.cards)
    if kind.set_size:
        return held // kind.set_size
    if kind.id == "onigiri":
        return min(sum(laid.card == shape.id for laid in group.cards) for shape in kind.cards)
    if kind.id == "nigiri":
        return int(bool(group.cards[0].pair))
    return int(kind.ladder is not None and 0 < kind.ladder(held) >= kind.ladder(held + 1))


def _counted(cards: Sequence[Laid]) -> list[str]:
    names = [laid_name(laid) for laid in cards]
    return [
        name if names.count(name) == 1 else f"{name} × {names.count(name)}" for name in dict.fromkeys(names)
    ]


def laid_name(laid: Laid) -> str:
    """What to call a card where it lies."""
    if laid.pair and laid.card != "wasabi":
        return _("{card} on {beneath}").format(card=name_of(laid.card), beneath=name_of("wasabi"))
    return str(name_of(laid.card))


def _piece(view: View, laid: Laid) -> Piece:
    piece: Piece = {"id": laid.card}
    if laid.pair:
        piece["on"] = "wasabi"
    if tag := laid.number or (face(laid.piece) == COPY != laid.card and "="):
        piece["tag"] = tag
    if laid.turn == view.turn - (view.phase == "pick"):
        piece["fresh"] = True
    return piece


def _leaders(race: outlook.Race) -> list[int]:
    return [seat for seat, count in enumerate(race.counts) if count == max(race.counts) > 0]


def _race(view: View, race: outlook.Race, names: Sequence[str]) -> Race:
    most, leaders = max(race.counts), _leaders(race)
    if not leaders:
        summary = _("Nobody has any")
    elif len(leaders) == 1:
        summary = _("{name} leads with {count}").format(name=names[leaders[0]], count=most)
    else:
        summary = _("A tie at {count}").format(count=most)
    return {
        "card": picture(race.kind),
        "label": _race_label(view, race.kind),
        "summary": summary,
        "counts": race.counts,
        "points": race.points,
        "leaders": leaders,
        "goal": URAMAKI_GOAL if race.kind == "uramaki" else None,
    }


def _race_label(view: View, kind: str) -> str:
    if kind == "uramaki" and (free := free_places(view.uramaki)):
        return _("{race}, for {points}").format(race=name_of(kind), points=f"+{free[0]}")
    return str(name_of(kind))
