"""What the history and statistics pages ask for: the list, export and import. These routes are internal."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from sushigo.players.statistics import statistics
from sushigo.scorekeeper import export
from sushigo.scorekeeper.draft import MOST_GAMES
from sushigo.scorekeeper.kept import Kept
from sushigo.scorekeeper.merge import read_arrivals
from sushigo.scorekeeper.preview import notes_on, preview
from sushigo.scorekeeper.report import summary
from sushigo.site.core.deps import Run
from sushigo.site.players import results
from sushigo.site.players.current import Home
from sushigo.site.score.api import LIMITED, MyPads

router = APIRouter(prefix="/api/score")

PAGE = 20

_MEDIA_TYPES = {"csv": "text/csv", "json": "application/json", "zip": "application/zip"}

FileType = Literal["csv", "json"]


@router.get("/games")
async def history(pads: MyPads, skip: Annotated[int, Query(ge=0, le=100 * MOST_GAMES)] = 0) -> dict[str, Any]:
    found = await pads.page(PAGE + 1, skip)
    games = [
        {**summary(saved.pad), "code": saved.code, "played": saved.played, "when": saved.when}
        for saved in found[:PAGE]
    ]
    return {"games": games, "more": len(found) > PAGE}


@router.get("/stats")
async def stats(
    home: Home,
    runner: Run,
    edition: Literal["base", "party"] | None = None,
    source: Literal["pad", "table", "all"] = "pad",
) -> dict[str, Any]:
    rows = await home.db.read(results.OF_DEVICE, (home.device,))
    chosen = [row for row in rows if edition in (None, row["edition"]) and source in ("all", row["source"])]
    people = await runner.offload(statistics, results.appearances(chosen))
    looks = await results.looks_of(home.db, (person["player"] for person in people))
    held = {player.id for player in home.players}
    return {
        "players": [
            each | looks.get(each["player"], {}) | {"here": each["player"] in held} for each in people
        ]
    }


@router.get("/export.{type}")
async def export_history(type: FileType, pads: MyPads, runner: Run) -> Response:
    return await runner.offload(_download, await pads.history(), type)


@router.get("/games/{code}/export.{type}")
async def export_game(code: str, type: FileType, pads: MyPads) -> Response:
    return _download([await pads.kept(code)], type)


def _download(games: Sequence[Kept], type: FileType) -> Response:
    name, content = export.download([kept.exported() for kept in games], type)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[name.rpartition(".")[2]])


@router.post("/import/preview", dependencies=LIMITED)
async def preview_file(
    request: Request, pads: MyPads, runner: Run, edition: str | None = None
) -> dict[str, Any]:
    arrivals = await runner.offload(read_arrivals, await request.body(), edition)
    await pads.compare(arrivals)
    return await runner.offload(preview, arrivals)


@router.post("/import", dependencies=LIMITED)
async def import_file(
    request: Request, pads: MyPads, runner: Run, edition: str | None = None
) -> dict[str, Any]:
    arrivals = await runner.offload(read_arrivals, await request.body(), edition)
    codes = await pads.merge(arrivals)
    notes = await runner.offload(notes_on, arrivals)
    return {"codes": codes, "known": len(arrivals) - len(codes), "notes": notes}
