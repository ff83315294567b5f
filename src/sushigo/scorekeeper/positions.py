"""Reads a position as people write it, or a whole view. What is left out or assumed goes into the notes."""

import re
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import fields as dataclass_fields
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, TypeVar

from sushigo.i18n import _
from sushigo.rules import InputError, Rules, View
from sushigo.rules.box import TURNED, UNSEEN, place_of
from sushigo.rules.cards import CARDS
from sushigo.rules.errors import quote, whole_number
from sushigo.rules.position import Position, thinned
from sushigo.rules.sheet import rolls_in
from sushigo.rules.view import Cards
from sushigo.rules.whole_view import whole_view
from sushigo.scorekeeper import fields
from sushigo.scorekeeper.cardtext import read_cards
from sushigo.scorekeeper.vocabulary import label

T = TypeVar("T")
Note = Callable[[str], object]

_NEEDED = ("rules", "seat", "round", "hand", "tables")
_WRITTEN = tuple(field.name for field in dataclass_fields(Position))
_CHECKED = ("turn", "step", "over", "legal", "phase")
_OF_A_VIEW = tuple(field.name for field in dataclass_fields(View))
_OF_RULES = tuple(field.name for field in dataclass_fields(Rules))
_MOST_KEYS = 100
_EXACT = re.compile(rf"(?:{TURNED}:)?([a-z0-9-]+)(?:#[0-9]{{1,2}})?")


def is_position(data: object) -> bool:
    """Whether some JSON is meant as a position or a view, and not as a record."""
    if not isinstance(data, Mapping) or isinstance(data.get("rounds"), list):
        return False
    return any(label(str(key)[:20]) in _NEEDED[1:] for key in data)


def read_position(data: Mapping[str, Any], note: Note = warnings.warn) -> View:
    """The view that a position describes; `InputError` if no game can reach it. A whole view will do too.

    `note` is told of each field that was not used, and of each assumption.

    >>> written = {"rules": {"players": 2}, "seat": 0, "round": 0, "hand": "7 tempura, squid",
    ...            "tables": ["wasabi, chopsticks", "2x Maki (3 rolls)"]}
    >>> read_position(written)
    <View seat=0 round=0 turn=2 phase='pick' scores=(0, 0) legal=5>
    """
    data = _keyed(data, _OF_A_VIEW, note)
    if data.get("over"):
        raise InputError(_("this game is over, so there is nothing to pick"))
    position = position_from(data, note)
    if whole := whole_view(data):
        return whole
    if data.get("phase", "pick") != "pick":
        raise InputError(_("phase: in the middle of a turn only a whole view will do, as the game wrote it"))
    view = position.view()
    if detail := [key for key in data if key not in (*_WRITTEN, *_CHECKED)]:
        note(
            _("this is not a whole view, so these are worked out anew: {keys}").format(keys=", ".join(detail))
        )
    _check_derived(data, view)
    if view.round and (absent := [key for key in ("scores", "desserts") if key not in data]):
        note(_("{keys}: not given, so nobody has any from earlier rounds").format(keys=", ".join(absent)))
    for text in assumptions(position, view):
        note(text)
    return thinned(replace(view, step=_number(data.get("step", view.step), "step", range(10**6))))


def assumptions(position: Position, view: View) -> Iterator[str]:
    """What had to be supposed to make this view of this position."""
    if thinned(view) != view:
        yield _("Some cards of earlier rounds are not listed, so they are taken to be an ordinary mix.")
    short = any(len(table) < view.turn for table in position.tables)
    if view.uramaki != position.uramaki:
        yield _("Uramaki that reached 10 rolls have taken their places, in the order laid.")
    elif short and "uramaki" in view.rules.kinds and not any(view.uramaki):
        yield _("No uramaki places are listed, so all three are taken to be free.")


def position_from(data: Mapping[str, Any], note: Note) -> Position:
    """A position's fields, each of the right shape. Whether they fit together is for `Position.view`."""
    if missing := [key for key in _NEEDED if key not in data]:
        raise InputError(_("a position needs {keys}").format(keys=", ".join(map(quote, missing))))
    rules = _rules(data["rules"], note)
    seat = _number(data["seat"], "seat", range(rules.players))
    start = (*(rules.head_start or [0] * rules.players), *[0] * rules.dummy)

    def by_seat(key: str, read: Callable[[Any], T], default: tuple[T, ...], least: int = 0) -> tuple[T, ...]:
        rows = data.get(key)
        if rows is None and key not in _NEEDED:
            return default
        if not isinstance(rows, list | tuple) or not (least or len(default)) <= len(rows) <= len(default):
            problem = _("{key}: expected a list with an entry for each of {n} seats, not {found}")
            if len(default) > rules.players:
                problem = _("{key}: expected a list of {n}, both players and then the dummy, not {found}")
            found = len(rows) if isinstance(rows, list | tuple) else quote(rows)
            raise InputError(problem.format(key=key, n=len(default), found=found))
        return (*(_at(key, at, read, row) for at, row in enumerate(rows)), *default[len(rows) :])

    return Position(
        rules,
        seat,
        _number(data["round"], "round", range(rules.rounds)),
        hand=_at("hand", seat, _cards, data["hand"]),
        tables=by_seat("tables", _cards, ((),) * rules.places),
        scores=by_seat("scores", _points, start, least=rules.players),
        desserts=by_seat("desserts", _cards, ((),) * rules.places),
        known_hands=by_seat("known_hands", lambda hand: _cards(hand) or None, (None,) * rules.players),
        uramaki=by_seat("uramaki", lambda places: tuple(map(_points, _parts(places))), ((),) * rules.places),
        discards=_at("discards", 0, _cards, data.get("discards")),
        spent=_at("spent", 0, _cards, data.get("spent")),
    )


def _keyed(data: object, known: Collection[str], note: Note) -> dict[str, Any]:
    """An object's known fields, in any letter case. Others may ride along, unless they look like a slip."""
    if not isinstance(data, Mapping) or len(data) > _MOST_KEYS:
        example = ", ".join(list(known)[:3])
        raise InputError(
            _("expected an object ({keys}…), not {found}").format(keys=example, found=quote(data))
        )
    found: dict[str, Any] = {}
    for key, value in data.items():
        name = label(re.sub("(?<=[a-z])(?=[A-Z])", " ", str(key)[:60])).replace(" ", "_")
        if name in found:
            raise InputError(_("{key} is given twice").format(key=quote(name)))
        if name in known:
            found[name] = value
        elif near := _near(name, known, data):
            raise InputError(_("unknown field {key}; did you mean {near}?").format(key=quote(key), near=near))
        else:
            note(_("unknown field {key} is left out").format(key=quote(key)))
    return found


def _near(name: str, known: Collection[str], data: Mapping[str, Any]) -> str | None:
    absent = [key for key in known if key not in data and key in (*_WRITTEN, *_OF_RULES)]
    near = get_close_matches(name, absent, n=1, cutoff=0.7) or [
        key for key in absent if key.endswith(f"_{name}")
    ]
    return quote(near[0]) if near else None


def _rules(data: object, note: Note) -> Rules:
    readers: dict[str, Callable[[str], object]] = {
        "edition": fields.edition,
        "variants": fields.variants,
        "menu": fields.menu,
    }
    with fields.at("rules"):
        rules = _keyed(data, _OF_RULES, note)
        for key, read in readers.items():
            if isinstance(rules.get(key), str):
                rules[key] = read(rules[key][:500])
        if isinstance(players := rules.get("players"), str | float):
            rules["players"] = fields.number(str(players)[:200]) or players
    return Rules.from_json({"edition": "party" if rules.get("menu") else "base", **rules})


def _at(key: str, seat: int, read: Callable[[Any], T], value: object) -> T:
    with fields.at(place_of(key, seat)):
        return read(value)


def _parts(value: object) -> list[Any]:
    parts = list(value) if isinstance(value, list | tuple) else [] if value is None else [value]
    fields.check_cards(len(parts))
    return parts


def _cards(value: object) -> Cards:
    """A text such as "2x tempura, squid on wasabi", a list of such texts, or counts by card."""
    if isinstance(value, Mapping):
        value = [f"{_points(count)}x {name}" for name, count in _parts(list(value.items()))]
    cards: list[str] = []
    for text in _parts(value):
        if not isinstance(text, str):
            raise InputError(_("expected a card's name, not {found}").format(found=quote(text)))
        if (exact := _EXACT.fullmatch(text)) and exact[1] in CARDS:
            cards.append(text)
        else:
            fields.check_cards(unseen := text.count(UNSEEN))
            cards += [*read_cards(text.replace(UNSEEN, ",")), *UNSEEN * unseen]
        fields.check_cards(len(cards))
    if any(map(rolls_in, cards)):
        raise InputError(_("list each maki card, not the total of rolls"))
    return tuple(cards)


def _points(value: object) -> int:
    if (number := whole_number(value)) is not None:
        return number
    return fields.points(str(value)[:200] if isinstance(value, str | float) else quote(value))


def _number(value: object, key: str, allowed: range) -> int:
    number = fields.number(str(value)[:200]) if isinstance(value, str | float) else whole_number(value)
    if number is None or number not in allowed:
        problem = _("{key} counts from 0 and must be 0 to {last}, not {found}")
        raise InputError(problem.format(key=key, last=allowed[-1], found=quote(value)))
    return number


def _check_derived(data: Mapping[str, Any], view: View) -> None:
    """Fields that follow from the others need not be given, but must agree if they are."""
    if _number(data.get("turn", view.turn), "turn", range(view.rules.hand_size)) != view.turn:
        problem = _("turn: the hand and the tables make it {turn}, counting from 0, not {found}")
        raise InputError(problem.format(turn=view.turn, found=quote(data["turn"])))
    moves, given = view["legal"], data.get("legal")
    if given is not None and not (
        isinstance(given, list) and sorted(given, key=str) == sorted(moves, key=str)
    ):
        raise InputError(_("legal: these are not the picks of this hand; leave it out, and it is worked out"))
