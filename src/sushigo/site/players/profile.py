"""What a player's page shows. These routes are internal."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from sushigo.players.games import Played
from sushigo.players.rivals import rivals
from sushigo.players.statistics import RECENT, career
from sushigo.site.core.deps import Run
from sushigo.site.players.current import Home
from sushigo.site.players.results import games_of, looks_of
from sushigo.site.players.standing import level_of, steps_of

router = APIRouter(prefix="/api/players/{id}")

PAGE = 10


@router.get("")
async def profile(id: str, home: Home, runner: Run) -> dict[str, Any]:
    player = home.get(id)
    games, steps = await games_of(home.db, id), await steps_of(home.db, player)
    met = await runner.offload(rivals, games)
    looks = await looks_of(home.db, (rival.player for rival in met))
    ((devices,),) = await home.db.read("SELECT count(*) FROM player_devices WHERE player = ?", (id,))
    return {
        "player": player.to_json(),
        "shared": devices > 1,
        "standing": await level_of(home.db, player, steps),
        "trend": [
            {"played": game.played, "when": game.typed, "rating": rating, "change": change}
            for game, rating, change in steps[-RECENT:]
        ],
        "career": await runner.offload(career, games[::-1]) if games else None,
        "rivals": [vars(rival) | looks.get(rival.player, {}) for rival in met],
    }


@router.get("/games")
async def history(id: str, home: Home, skip: Annotated[int, Query(ge=0, le=10**9)] = 0) -> dict[str, Any]:
    changes = {step.game.id: step.change for step in await steps_of(home.db, home.get(id))}
    games = await games_of(home.db, id, PAGE + 1, skip)
    looks = await looks_of(home.db, (player for game in games for player in game.players.values()))

    def line(game: Played) -> dict[str, Any]:
        seats = [
            {"name": finish.name, "total": finish.total, "place": finish.place, "mine": seat == game.seat}
            | looks.get(game.players.get(seat), {})
            for seat, finish in enumerate(game.seats)
        ]
        return {
            **{name: getattr(game, name) for name in ("source", "code", "played", "edition")},
            "when": game.typed,
            "seats": sorted(seats, key=lambda seat: seat["place"]),
            "unrated": game.mine.unrated,
            "change": changes.get(game.id),
        }

    return {"games": [line(game) for game in games[:PAGE]], "more": len(games) > PAGE}
