"""Reads JSON sheets: one, a list of them, an export, or a list of rows."""

from collections.abc import Iterator, Mapping
from typing import Any

from sushigo.i18n import _
from sushigo.rules.errors import InputError, quote
from sushigo.rules.record import FORMAT as RECORD_FORMAT
from sushigo.rules.setup import PLAYERS, ROUNDS
from sushigo.rules.sheet import MOST_CARDS
from sushigo.scorekeeper import fields
from sushigo.scorekeeper.cardtext import is_card_heading, read_cards, read_counts
from sushigo.scorekeeper.draft import MOST_COLUMNS, MOST_GAMES, Allowance, Cell, Draft
from sushigo.scorekeeper.rows import Row, drafts_from
from sushigo.scorekeeper.vocabulary import advice, label

FORMAT = "sushigo-sheets/1"

_MOST_PLAYERS = PLAYERS["party"][-1]


def read_json(documents: list[Any], allowance: Allowance) -> Iterator[Draft]:
    items = _unwrapped(documents[0]) if len(documents) == 1 else documents
    if items and all(map(_is_row, items)):
        yield from drafts_from((_row(n, item) for n, item in enumerate(items, start=1)), allowance)
        return
    allowance.spend(games=len(items))
    for number, item in enumerate(items, start=1):
        with fields.at(_("game {n}").format(n=number) if len(items) > 1 else ""):
            draft = _draft(item, allowance)
        yield draft


def _by_field(data: Mapping[str, Any]) -> dict[str, Any]:
    """An object's values by field."""
    if len(data) > MOST_COLUMNS:
        raise InputError(_("more than {most} keys in one object").format(most=MOST_COLUMNS))
    found: dict[str, Any] = {}
    for key, value in data.items():
        fields.refuse_misspelt(key)
        field = fields.field_of(key) or label(key[:60])
        if value is not None and found.setdefault(field, value) != value:
            raise InputError(_("two keys give the {name}").format(name=quote(field)))
    return found


def _unwrapped(document: object) -> list[Any]:
    if isinstance(document, list):
        return document
    if isinstance(document, Mapping):
        games = next((value for key, value in document.items() if fields.field_of(key) == "game"), None)
        if isinstance(games, list):
            _check_format(_by_field(document))
            return _list(games, "games", MOST_GAMES)
    return [document]


def _check_format(data: Mapping[str, Any]) -> None:
    given = str(data.get("format", FORMAT))
    if given == RECORD_FORMAT and "player" not in data:
        raise InputError(_("this is a game's record, not a score sheet; `sushigo replay` reads it"))
    if given.startswith("sushigo-sheets/") and given != FORMAT:
        raise InputError(_("format: {given} is from a newer release").format(given=quote(given)))


def _is_row(item: object) -> bool:
    return (
        isinstance(item, Mapping)
        and len(item) <= MOST_COLUMNS
        and any(
            fields.field_of(key) == "round" and isinstance(value, str | int | float)
            for key, value in item.items()
        )
        and any(fields.field_of(key) in ("cards", "card") or is_card_heading(key) for key in item)
    )


def _row(number: int, item: Mapping[str, Any]) -> Row:
    row = Row(_("row {n}").format(n=number))
    with fields.at(row.where):
        for key, value in _by_field(item).items():
            if key == "cards":
                row.values[key] = " ".join(_cards(value))
            elif fields.field_of(key):
                row.values[key] = _text(value)
            elif is_card_heading(key):
                row.counts.append((key, _text(value)))
    return row


def _draft(item: object, allowance: Allowance) -> Draft:
    if not isinstance(item, Mapping):
        raise InputError(_("a sheet is an object with 'edition', 'players' and 'rounds'"))
    data = _by_field(item)
    _check_format(data)
    for key, field in (("players", "player"), ("rounds", "round")):
        if field not in data:
            raise InputError(_("{name} is missing").format(name=quote(key)))
    draft = _with_settings(data)
    with fields.at("players"):
        draft.players = [fields.player_name(_text(name)) for name in _names(data["player"])]
    rounds = _list(data["round"], "rounds", ROUNDS)
    places = _list(data.get("uramaki", []), "uramaki", len(rounds))
    for number, tables in enumerate(rounds):
        where = _("round {n}").format(n=number + 1)
        draft.rounds.append(_round(tables, places[number] if number < len(places) else None, draft, where))
        allowance.spend(cards=sum(len(cell.cards) for cell in draft.rounds[-1]))
    return draft


def _with_settings(data: Mapping[str, Any]) -> Draft:
    """The rules may stand beside the players, or under `rules` as in a record."""
    draft = Draft()
    rules = _by_field(data["rules"]) if isinstance(data.get("rules"), Mapping) else {}
    for name in ("edition", "menu", "variants", "played"):
        with fields.at(name):
            for source in (rules, data):
                draft.set(name, _text(source.get(name)))
    return draft


def _names(players: object) -> list[Any]:
    if type(players) is int and 0 < players <= _MOST_PLAYERS:
        return [_("Seat {n}").format(n=seat + 1) for seat in range(players)]
    if not isinstance(players, list) or len(players) > _MOST_PLAYERS:
        message = _("expected a list of at most {most} names, not {found}")
        raise InputError(message.format(most=_MOST_PLAYERS, found=quote(players)))
    return players


def _round(tables: object, places: object, draft: Draft, where: str) -> list[Cell]:
    tables = _by_seat(tables, draft.players, where)
    taken = _by_seat(places or [None] * len(tables), draft.players, f"{where}, uramaki")
    unnamed_dummy = "dummy" in draft.settings.get("variants", ()) and len(draft.players) == 2
    names = draft.players + [_("Dummy")] * unnamed_dummy
    for entries in (tables, taken):
        if len(entries) != len(names):
            message = _("expected an entry for each of {players} players, found {found}")
            raise InputError(f"{where}: {message.format(players=len(names), found=len(entries))}")
    cells = []
    for name, cards, own in zip(names, tables, taken, strict=True):
        with fields.at(place := f"{where}, {quote(name)}"):
            cells.append(Cell(place, _cards(cards), fields.places(_text(own))))
    return cells


def _by_seat(entries: object, players: list[str], where: str) -> list[Any]:
    """A list in seat order, or an object by name."""
    if not isinstance(entries, Mapping):
        return _list(entries, where, _MOST_PLAYERS)
    names = [name.casefold() for name in players]
    found: dict[str, Any] = {}
    with fields.at(where):
        for key, value in entries.items():
            name = fields.player_name(key).casefold()
            if names.count(name) != 1 or name in found:
                message = _("{name} is not one player's name; {advice}")
                raise InputError(message.format(name=quote(key), advice=advice(key, players)))
            found[name] = value
    return [found.get(name) for name in names]


def _cards(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return read_counts([(name, _text(count)) for name, count in value.items()])
    cards: list[str] = []
    for count, text in enumerate(_parts(value), start=1):
        if not isinstance(text, str):
            raise InputError(_("expected a card's name, not {found}").format(found=quote(text)))
        cards += read_cards(text)
        if max(count, len(cards)) > MOST_CARDS:
            raise InputError(_("more than {most} cards").format(most=MOST_CARDS))
    return cards


def _list(value: object, where: str, most: int) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"{where}: " + _("expected a list, not {found}").format(found=quote(value)))
    if len(value) > most:
        raise InputError(
            f"{where}: " + _("expected at most {most}, found {n}").format(most=most, n=len(value))
        )
    return value


def _text(value: object) -> str:
    """A value, or a flat list of them, as a cell would hold it."""
    parts = _parts(value)
    if not all(type(part) in (str, int, float) for part in parts):
        raise InputError(_("expected text, not {found}").format(found=quote(value)))
    return ", ".join(map(str, parts))


def _parts(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
