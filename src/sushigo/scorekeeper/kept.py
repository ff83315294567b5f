"""A game as a history keeps it. Its summary is worked out once, so that nothing scores a whole history."""

import hashlib
import json
import secrets
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from sushigo.rules.kinds.rolls import URAMAKI
from sushigo.rules.scoring import Result
from sushigo.rules.sheet import WRITTEN, Sheet, counts_as
from sushigo.scorekeeper.draft import Played
from sushigo.scorekeeper.export import as_object
from sushigo.scorekeeper.pad import Pad
from sushigo.scorekeeper.unscored import unscored

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Summary(NamedTuple):
    """What follows from a pad, in no language."""

    game: dict[str, Any]  # as an export writes it
    sources: list[dict[str, int]]  # each player's points by kind of card; none if a round was a number
    fingerprint: str  # of the players, their cards and their scores

    @classmethod
    def of(cls, pad: Pad) -> "Summary":
        sheet = pad.sheet()
        result = sheet.result()
        game = as_object(sheet, result, unscored(pad, sheet))
        game["players"] = [*pad.players, *["Dummy"] * ("dummy" in pad.variants)]
        sources = [points_by_kind(result, seat, sheet.kinds) for seat in range(result.players)]
        return cls(game, sources, _fingerprint(sheet, result))


class Kept(NamedTuple):
    summary: Summary
    played: float  # in seconds; a time with no zone counts as UTC
    typed: str | None  # the date, where it lacks a zone or a time
    uid: str  # the same in every copy of a game
    changed: int  # when it was last edited, in milliseconds; 0 if that is not known
    code: str = ""  # of its pad, once it has one

    @property
    def when(self) -> str:
        return when_text(self.played, self.typed)

    def exported(self) -> dict[str, Any]:
        return {"id": f"{self.uid}-{self.changed:013d}", "played": self.when, **self.summary.game}


def new_uid() -> str:
    """It starts with a letter, so that no spreadsheet takes it for a number."""
    return f"g{secrets.token_hex(10)}"


def when_text(played: float, typed: str | None) -> str:
    return typed or (_EPOCH + timedelta(seconds=played)).isoformat(timespec="seconds").replace("+00:00", "Z")


def date_of(game: Played, now: int) -> tuple[int, str | None]:
    """A file's date as `played` and `typed`."""
    if game.when is None:
        return now, None
    played = (game.when.replace(tzinfo=game.when.tzinfo or UTC) - _EPOCH) // timedelta(seconds=1)
    return played, None if game.when.tzinfo and game.has_time else game.date_text


def points_by_kind(result: Result, seat: int, kinds: Iterable[str]) -> dict[str, int]:
    points = Counter[str]()
    for part in (*result.round_lines, *filter(None, [result.dessert_lines])):
        for line in part[seat]:
            points[line.kind] += line.points
    if WRITTEN in points or not result.round_lines:
        return {}
    return dict.fromkeys(kinds, 0) | points


def _fingerprint(sheet: Sheet, result: Result) -> str:
    """Uramaki count by their points alone, since one sheet lists cards where another gives their place."""
    cards = [
        sorted(card for card in table if counts_as(card) not in URAMAKI.ids)
        for round in range(len(sheet.rounds))
        for table in sheet.cards(round)
    ]
    contents = [sheet.edition, sheet.players[: result.players], cards, result.rounds, result.totals]
    return hashlib.blake2b(json.dumps(contents).encode(), digest_size=12).hexdigest()
