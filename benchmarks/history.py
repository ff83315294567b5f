"""Processor time of a full history's routes: `python benchmarks/history.py`."""

import json
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median

from fastapi.testclient import TestClient

from sushigo.rules.cards import CARDS
from sushigo.scorekeeper.draft import MOST_GAMES
from sushigo.server.app import create_app
from sushigo.site.core.settings import Settings

RUNS = 3
BATCH = 333
DECK = [card.id for card in CARDS.values() for _copy in range(card.base)]
RANDOM = Random(0)


def sheet() -> dict[str, object]:
    """Four players, with eight cards each a round."""
    deck = iter(RANDOM.sample(DECK, len(DECK)))
    rounds = [[[next(deck) for _card in range(8)] for _seat in range(4)] for _round in range(3)]
    return {"edition": "base", "players": RANDOM.sample(["Ana", "Bo", "Cy", "Di", "Ed"], 4), "rounds": rounds}


def report(name: str, job: Callable[[], object]) -> None:
    times = []
    for _run in range(RUNS):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    print(f"{name:<34}{median(times) * 1000:8.0f} ms", flush=True)


def measure(client: TestClient) -> None:
    def add(count: int) -> None:
        client.post(
            "/api/score/import", content=json.dumps([sheet() for _game in range(count)])
        ).raise_for_status()

    client.post("/api/players/me", json={"name": "Ana"})
    report("import one game, empty history", lambda: add(1))
    for missing in range(MOST_GAMES - 2 * RUNS, 0, -BATCH):
        add(min(missing, BATCH))
    report("import one game, full history", lambda: add(1))
    start = time.process_time()
    players = [player["id"] for player in client.get("/api/players").json()["players"]]
    print(f"{'file them under their players':<34}{(time.process_time() - start) * 1000:8.0f} ms")
    league = client.post("/api/leagues", json={"name": "Home", "players": players}).json()["id"]
    for name, path in {
        "who is here": "players",
        "the suggested level": "players/level",
        "a player's page": f"players/{players[0]}",
        "a page of their games": f"players/{players[0]}/games",
        "the league": f"leagues/{league}",
    }.items():
        report(name, lambda path=path: client.get(f"/api/{path}").raise_for_status())
    for path in ("games", "stats", "export.csv", "export.json"):
        report(path, lambda path=path: client.get(f"/api/score/{path}").raise_for_status())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder), rate_limit=False))
        with TestClient(app) as client:
            measure(client)
