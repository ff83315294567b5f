"""Brings a file's games into a history without doubling those that it has."""

from collections import Counter
from collections.abc import Hashable, Sequence
from datetime import datetime

from sushigo.i18n import _
from sushigo.rules.sheet import Sheet
from sushigo.scorekeeper import fields
from sushigo.scorekeeper.draft import Played
from sushigo.scorekeeper.pad import Pad


def new_pads(games: Sequence[Played], history: Sequence[Played]) -> list[tuple[Pad, datetime | None]]:
    """A game is known by its players, its cards and, where the file gives one, its date."""
    known = Counter((_contents(game.sheet), when) for game in history for when in (game.when, None))
    new = []
    for number, game in enumerate(games, start=1):
        with fields.at(_("game {n}").format(n=number)):
            pad = Pad.from_sheet(game.sheet)
        known[key := (_contents(pad.sheet()), game.when)] -= 1
        if known[key] < 0:
            new.append((pad, game.when))
    return new


def _contents(sheet: Sheet) -> Hashable:
    cards = tuple(tuple(sorted(cards)) for tables in sheet.rounds for cards in tables)
    return sheet.edition, tuple(sheet.players), cards, tuple(sheet.result().totals)
