"""The site with no server, as a browser would host it. Run as a script, since it forbids much for good."""

import asyncio
import json
import pickle
import sys
from contextlib import closing
from pathlib import Path

FORBIDDEN = ("_thread.start", "subprocess.", "os.fork", "os.posix_spawn", "socket.bind", "socket.connect")
HEAVY = {"babel", "segno", "openpyxl", "dateutil", "charset_normalizer", "numpy", "numba"}
SHEET = "round,player,cards\n1,Ana,wasabi squid\n1,Bo,maki2\n"


def forbid(event, _arguments):
    if event.startswith(FORBIDDEN):
        raise SystemExit(f"a browser has no {event}")


sys.addaudithook(forbid)
sys.modules.update(dict.fromkeys(["sushigo.server", "uvicorn", "psutil", "orjson"]))

import httpx  # noqa: E402

from sushigo.hosting.runner import Runner  # noqa: E402
from sushigo.site.app import create_site  # noqa: E402
from sushigo.site.core.database import FILE_NAME, Database, connect, migrate, opening, saving  # noqa: E402
from sushigo.site.core.settings import Settings  # noqa: E402


class OneConnection(Database):
    def __init__(self, path):
        with opening(path):
            self._connection = connect(path)
            migrate(self._connection, path)

    async def read(self, sql, parameters=()):
        return self._connection.execute(sql, parameters).fetchall()

    async def write(self, *statements):
        await self.transact(lambda connection: [connection.execute(*each).close() for each in statements])

    async def transact(self, job):
        with saving(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            return job(self._connection)

    def close(self):
        self._connection.close()


class InLine(Runner):
    """Pickles all that another Python would be sent, and notes which modules that one would import."""

    def __init__(self):
        self.modules = set()

    async def run(self, function, *arguments, lane="hints"):
        self.modules.add(function.__module__)
        function, arguments = pickle.loads(pickle.dumps((function, arguments)))
        return pickle.loads(pickle.dumps(function(*arguments)))


class Visitor:
    def __init__(self, app):
        self.app = app
        self.http = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://pocket")

    async def ask(self, method, path, **sent):
        response = await self.http.request(method, path, follow_redirects=True, **sent)
        assert response.is_success, (path, response.status_code, response.text)
        return response.json() if "json" in response.headers["content-type"] else response.text

    async def messages(self, path):
        inbox, outbox = asyncio.Queue(), asyncio.Queue()
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        headers = [(b"host", b"pocket"), (b"cookie", cookies.encode())]
        scope = {"type": "websocket", "scheme": "ws", "path": path, "query_string": b"", "headers": headers}
        inbox.put_nowait({"type": "websocket.connect"})
        self.socket = asyncio.create_task(self.app(scope, inbox.get, outbox.put))
        assert (await outbox.get())["type"] == "websocket.accept"
        while True:
            yield json.loads((await outbox.get())["text"])


async def play(ask, messages):
    new = {"rules": {"edition": "base", "players": 2}, "bots": ["medium"], "seed": 1}
    code = (await ask("POST", "/api/tables", json=new))["code"]
    assert not HEAVY & sys.modules.keys(), HEAVY & sys.modules.keys()
    async for message in messages(f"/api/tables/{code}/page"):
        if view := message.get("view"):
            if view["over"]:
                return code
            if view["step"] == 3:
                assert (await ask("GET", f"/coach/tables/{code}/hint"))["moves"][0]["move"] in view["legal"]
            if view["legal"]:
                move = {"step": view["step"], "move": view["legal"][0]}
                await ask("POST", f"/api/tables/{code}/moves", json=move)
    raise AssertionError


async def keep_score(ask):
    code = (await ask("POST", "/api/score/games", json={"names": ["Ana", "Bo"]}))["code"]
    box = {"cards": ["squid"], "done": True, "stamp": "s", "after": [""]}
    assert (await ask("PUT", f"/api/score/games/{code}/boxes/0/0", json=box))["version"] == 2
    await ask("POST", "/api/score/import/preview", content=SHEET)
    assert len((await ask("POST", "/api/score/import", content=SHEET))["codes"]) == 1
    assert len((await ask("GET", "/api/score/games"))["games"]) == 2
    assert "wasabi" in await ask("GET", "/api/score/export.csv")
    return code


async def start_league(ask):
    """The ids of a player and a league, by a word of their addresses."""
    player = (await ask("POST", "/api/players/me", json={"name": "Ana"}))["player"]["id"]
    league = await ask("POST", "/api/leagues", json={"name": "Home", "players": [player]})
    return {"players": player, "leagues": league["id"]}


def addresses(app, table, pad, people):
    """Every address that can be fetched, with its blanks filled in."""
    from sushigo.coach.puzzles.collection import shipped
    from sushigo.learn.library import library

    lesson = next(id for id, lesson in library().lessons.items() if lesson.sections)
    ids = {"lesson": lesson, "kids": next(iter(library().rungs)), "puzzles": next(iter(shipped()))}
    for path, methods in app.openapi()["paths"].items():
        if "get" in methods and not path.endswith(("/hint", "/why")):
            code = "es" if path.startswith(("/i18n", "/cards")) else pad if "score" in path else table
            id = next((id for word, id in (ids | people).items() if word in path), None)
            blanks = {"level": next(iter(library().levels)), "part": "play", "parts": "play", "type": "json"}
            yield path.format(code=code, id=id, round=0, **blanks)


async def main(folder):
    runner = InLine()
    app = create_site(Settings(folder, rate_limit=False), OneConnection(folder / FILE_NAME), runner)
    async with app.router.lifespan_context(app):
        ask, messages = (visitor := Visitor(app)).ask, visitor.messages
        await ask("GET", "/")
        table, pad = await play(ask, messages), await keep_score(ask)
        record = await ask("GET", f"/api/tables/{table}/record")
        opening_turns = await ask("POST", "/review/upload/before?round=0&turn=2", json=record)
        assert len(opening_turns["rounds"][0]["turns"]) == 2
        for address in (fetched := list(addresses(app, table, pad, await start_league(ask)))):
            await ask("GET", address, params={"players": 3})
        assert '<html lang="es"' in await ask("GET", "/learn/rules?lang=es")
    with closing(connect(folder / FILE_NAME)) as stored:
        assert stored.execute("SELECT result FROM tables").fetchone()[0]
    print(json.dumps({"fetched": fetched, "jobs": sorted(runner.modules)}))


asyncio.run(main(Path(sys.argv[1])))
