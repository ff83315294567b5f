"""Writes games as files that `read_sheets` takes back. Their points are for people, and never read."""

import csv
import io
import json
import zipfile
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sushigo.scorekeeper.draft import Played
from sushigo.scorekeeper.fields import as_text
from sushigo.scorekeeper.jsonsheet import FORMAT
from sushigo.scorekeeper.sheets import LARGEST_FILE

COLUMNS = (
    "game", "played", "edition", "menu", "variants", "round", "player", "cards", "uramaki",
    "points", "end points", "total", "won",
)  # fmt: skip


def download(games: Sequence[Played], suffix: str) -> tuple[str, bytes]:
    """A file's name and bytes. More than one file may hold comes as an archive of several."""
    parts = _parts(games, to_csv if suffix == "csv" else to_json)
    if len(parts) == 1:
        return f"sushigo-scores.{suffix}", parts[0]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, part in enumerate(parts, start=1):
            archive.writestr(f"sushigo-scores-{number}.{suffix}", part)
    return "sushigo-scores.zip", packed.getvalue()


def _parts(games: Sequence[Played], write: Callable[[Sequence[Played]], bytes]) -> list[bytes]:
    if len(whole := write(games)) <= LARGEST_FILE or len(games) == 1:
        return [whole]
    return _parts(games[: len(games) // 2], write) + _parts(games[len(games) // 2 :], write)


def to_json(games: Sequence[Played]) -> bytes:
    """One game a line, inside one JSON object."""
    lines = ",\n".join(
        json.dumps(_as_object(game), ensure_ascii=False, separators=(",", ":")) for game in games
    )
    return f'{{"format": "{FORMAT}", "games": [\n{lines}\n]}}\n'.encode()


def to_csv(games: Sequence[Played]) -> bytes:
    """With a byte-order mark, without which Excel garbles accents. All text is quoted, for any separator."""
    text = io.StringIO()
    csv.writer(text).writerow(COLUMNS)
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for number, game in enumerate(games, start=1):
        writer.writerows(_rows(number, game))
    return text.getvalue().encode("utf-8-sig")


def _as_object(game: Played) -> dict[str, Any]:
    sheet, result = game.sheet, game.sheet.result()
    given = {"played": _date(game), "menu": sheet.menu, "variants": sheet.variants, "uramaki": sheet.uramaki}
    return {
        "edition": sheet.edition,
        "players": sheet.players,
        **{name: value for name, value in given.items() if value},
        "rounds": sheet.rounds,
        "result": {name: getattr(result, name) for name in ("rounds", "dessert", "totals", "winners")},
    }


def _rows(number: int, game: Played) -> Iterator[list[object]]:
    sheet, result = game.sheet, game.sheet.result()
    menu = sheet.menu if isinstance(sheet.menu, str) else " ".join(sheet.menu or ())
    about = [number, _date(game), sheet.edition, menu, " ".join(sheet.variants)]
    for round, (tables, points) in enumerate(zip(sheet.rounds, result.rounds, strict=True)):
        for seat, name in enumerate(sheet.players):
            places = " ".join(map(str, sheet.places(round)[seat]))
            ending: list[object] = ["", "", ""]
            if result.dessert and round == len(sheet.rounds) - 1:
                ending = [result.dessert[seat], result.totals[seat], int(seat in result.winners)]
            yield [*about, round + 1, as_text(name), ", ".join(tables[seat]), places, points[seat], *ending]


def _date(game: Played) -> str:
    return game.when.strftime("%FT%TZ").zfill(len("2000-01-01T00:00:00Z")) if game.when else ""
