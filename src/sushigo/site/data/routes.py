"""The page, which is the same for everyone, and what it asks for. These routes are internal."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from sqlite3 import Connection
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import Response
from pydantic_core import to_json

from sushigo.scorekeeper.draft import MOST_GAMES
from sushigo.site.core.bodies import read
from sushigo.site.core.deps import Config, Db, Device, Run
from sushigo.site.core.pages import add_pages
from sushigo.site.core.settings import Limits
from sushigo.site.data import pads, players, storage, tables
from sushigo.site.data.file import FORMAT, Browser, map_slowly, read_file
from sushigo.site.play.visits import registry_of
from sushigo.site.players.filing import catch_up
from sushigo.site.score.api import LIMITED, MyPads

router = APIRouter()
add_pages(router, {"/data": "data/data.html"}, most_games=MOST_GAMES, most_bytes=Limits.carried_bytes)


@router.post("/api/data/export", dependencies=LIMITED)
async def export(
    request: Request, db: Db, runner: Run, config: Config, device: Device, history: MyPads
) -> Response:
    """A POST, since it brings the browser's storage and may mark deals as known."""
    here = (await read(request, Browser)).here
    values, unread = storage.checked(here)
    async with registry_of(request).rewriting(device):
        ((count,),) = await db.read(tables.COUNT, (device,))
        rows = await db.read(tables.LATEST, (device, MOST_GAMES))
        held = await runner.offload(lambda: [tables.Held(row, device) for row in rows])
        leaving = [table for table in held if table.may_leave]
        if not config.one_device and (secret := [table for table in leaving if table.is_secret]):
            await db.write(*(statement for table in secret for statement in table.marking()))
    scored = await history.history()
    places = _places([table.code for table in leaving], [pad.code for pad in scored])
    by_code = {code: place for place, code in places.items()}
    await catch_up(db, runner, device)
    people = await db.transact(partial(players.carried, device=device, places=by_code))
    file = {
        "format": FORMAT,
        "tables": await map_slowly(runner, tables.Held.carried, leaving),
        "pads": [pad.exported() for pad in scored],
        "storage": storage.written(storage.recoded(values, by_code)),
        **people.keys,
    }
    going = sum(not table.result for table in leaving)
    holds = {
        "finished": len(leaving) - going,
        "going": going,
        "pads": len(scored),
        "players": sum(player["named"] for player in people.keys["players"]),
        "leagues": len(people.keys["leagues"]),
        **storage.progress(values),
    }
    left_out = {
        "shared": [table.code for table in held if not table.may_leave and table.setup.started],
        "lobbies": [table.code for table in held if not table.setup.started],
        "older": max(count - len(held), people.older_results),
        "leagues": people.further_leagues,
        "unsent": "score.unsent" in here and bool(here["score.unsent"].value),
        "unread": unread,
    }
    answer = await runner.offload(to_json, {"file": file, "holds": holds, "left_out": left_out})
    return Response(answer, media_type="application/json")


@router.post("/api/data/import", dependencies=LIMITED)
async def import_file(
    request: Request,
    db: Db,
    runner: Run,
    config: Config,
    device: Device,
    history: MyPads,
    preview: bool = False,
    settings: bool = True,
) -> dict[str, Any]:
    """Answers what became of everything, and the storage for the page to keep. A preview is rolled back."""
    file = await runner.offload(read_file, await request.body())
    (ours, _unread), (theirs, unread) = storage.checked(file.here), storage.checked(file.storage, strict=True)
    played = await map_slowly(runner, partial(tables.read_table, device), enumerate(file.tables, 1))
    scored = await map_slowly(runner, pads.read_pad, enumerate(file.pads, 1))
    file.players = await map_slowly(runner, players.checked, enumerate(file.players, 1))

    def merge(connection: Connection) -> tuple[dict[str, str], dict[str, Any]]:
        connection.execute("SAVEPOINT preview")
        tables.merge(connection, device, played, one_device=config.one_device)
        codes = _places([table.code for table in played], pads.merge(connection, history, scored))
        people = players.merge(connection, device, file, codes)
        if preview:
            connection.execute("ROLLBACK TO preview")
        return codes, people

    await history.summarise()
    await catch_up(db, runner, device)
    async with registry_of(request).rewriting(device):
        codes, people = await db.transact(merge)
    theirs = storage.recoded(theirs, codes)
    values, before = storage.merged(ours, theirs, settings=settings), storage.progress(ours)
    return {
        "tables": Counter(table.fate for table in played),
        "pads": Counter(pad.fate for pad in scored),
        "gains": {name: count - before[name] for name, count in storage.progress(values).items()},
        "other_settings": values != storage.merged(ours, theirs, settings=not settings),
        "unread": unread + people.pop("unread"),
        "players": people,
        "storage": storage.written(
            {name: value for name, value in values.items() if value != ours.get(name)}
        ),
    }


def _places(table_codes: Sequence[str], pad_codes: Sequence[str]) -> dict[str, str]:
    """The codes, by what a file calls them."""
    kinds = {"table": table_codes, "pad": pad_codes}
    return {f"{kind} {n}": code for kind, codes in kinds.items() for n, code in enumerate(codes, 1)}
