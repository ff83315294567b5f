"""The pocket edition's database, pages and builder, without a browser."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from sushigo.hosting.refusal import Refusal
from sushigo.pocket.database import BLOCK, BlockDatabase
from sushigo.pocket.pages import adapted
from sushigo.rules import InputError

NOTES = ("CREATE TABLE notes (text)", ())
PAGE = '<html lang="es" data-base=""><title>t</title><main>{}</main>'


class Storage:
    def __init__(self):
        self.blocks, self.full, self.written = {}, False, []

    async def save(self, changed, count):
        await asyncio.sleep(0)
        if not self.full:
            self.written.append(len(changed))
            self.blocks = {at: block for at, block in (self.blocks | dict(changed)).items() if at < count}
        return not self.full

    def open(self):
        return BlockDatabase(b"".join(block for _at, block in sorted(self.blocks.items())), self.save)


def run(coroutine):
    with ThreadPoolExecutor() as thread:  # this one may be Playwright's
        return thread.submit(asyncio.run, coroutine).result()


def note(text):
    return ("INSERT INTO notes VALUES (?)", (text,))


async def notes(database):
    return [row["text"] for row in await database.read("SELECT text FROM notes")]


def test_each_commit_stores_the_blocks_that_it_changed_and_no_others():
    async def story(storage):
        database, long = storage.open(), "x" * 20 * BLOCK
        await database.write(NOTES, note(long))
        await asyncio.gather(*(database.write(note(text)) for text in "abc"))
        await database.write(("SELECT 1", ()))
        assert await notes(storage.open()) == [long, *"abc"]
        assert len(storage.written) == 4 and max(storage.written[1:]) <= 3 < 20 < storage.written[0]

    run(story(Storage()))


def test_a_commit_that_finds_no_room_or_fails_is_undone_and_never_read():
    async def story(storage):
        database = storage.open()
        storage.full = True
        with pytest.raises(Refusal, match="no room left"):
            await database.write(NOTES)  # the first, which would have stored the migrations too
        storage.full = False
        await database.write(NOTES, note("kept"))
        storage.full = True
        writing = asyncio.ensure_future(database.write(note("x" * 3 * BLOCK)))
        while not writing.done():
            assert await notes(database) == ["kept"]
            await asyncio.sleep(0)
        assert isinstance(writing.exception(), Refusal)
        storage.full = False
        with pytest.raises(sqlite3.OperationalError):
            await database.write(note("half"), ("SELECT * FROM nowhere", ()))
        await database.write(note("later"))
        assert await notes(database) == await notes(storage.open()) == ["kept", "later"]
        assert (await database.read("PRAGMA foreign_keys"))[0][0] == 1

    run(story(Storage()))


def test_a_commit_whose_asker_has_gone_is_still_stored_whole():
    async def story(storage):
        database = storage.open()
        writing = asyncio.ensure_future(database.write(NOTES, note("kept")))
        await asyncio.sleep(0)
        writing.cancel()
        await asyncio.sleep(0)
        assert await notes(database) == await notes(storage.open()) == ["kept"]

    run(story(Storage()))


def test_a_damaged_or_newer_database_is_refused_and_left_as_it_is():
    storage = Storage()
    run(storage.open().write(("INSERT INTO migrations VALUES ('999_later')", ())))
    with pytest.raises(InputError, match="newer release"):
        storage.open()
    storage.blocks[0] = b"?" * BLOCK
    with pytest.raises(InputError, match="damaged"):
        storage.open()
    assert len(storage.written) == 1


def test_a_pages_addresses_go_below_the_base_and_its_text_stays():
    body = '<a class="x" href="/new">a href="/new"</a><img src="/a.png"><form action="/go"><a href="https://a.b/">'
    page = adapted(PAGE.format(body), "/at", "v1")
    assert '<a class="x" href="/at/new">a href="/new"</a><img src="/at/a.png"><form action="/at/go">' in page
    assert '<a href="https://a.b/">' in page and 'data-base="/at" data-version="v1"' in page
    assert page.index('src="/at/static/pocket/scripts/page.js"') < page.index("<title>")
    assert body in adapted(PAGE.format(body), "", "v1")


def test_a_part_of_a_page_gets_its_addresses_alone():
    assert adapted('<a href="/new">', "/at", "v1") == '<a href="/at/new">'


@pytest.mark.slow
def test_a_build_refuses_an_odd_base_and_a_folder_that_is_not_its_own(tmp_path):
    from sushigo.pocket.build import build

    for base in ("/a b/", "/../up", "/a//b", '/"><b>', "https://example.org/a", "/año", "/a?b"):
        with pytest.raises(InputError, match="is not a plain path"):
            build(tmp_path / "out", base, tmp_path, tmp_path)
    (letter := tmp_path / "letter.txt").write_text("Dear Ana")
    for out in (tmp_path, letter):
        with pytest.raises(InputError, match="something other than an earlier build"):
            build(out, "/", tmp_path, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Dear Ana"]


@pytest.mark.slow
def test_a_build_replaces_its_own_files_but_not_another_site_with_a_worker(tmp_path, monkeypatch):
    from sushigo.pocket import build, reading

    (pyodide := tmp_path / "node_modules/pyodide").mkdir(parents=True)
    (pyodide / "pyodide.mjs").touch()
    monkeypatch.setattr(build, "_FOLDERS", {})
    monkeypatch.setattr(build, "gather", lambda *_given: {})
    monkeypatch.setattr(build, "render_all", lambda *_given: reading.Rendered())
    build.build(out := tmp_path / "out", "/", tmp_path, tmp_path)
    (stale := out / "static/stale.css").touch()
    build.build(out, "/", tmp_path, tmp_path)
    assert not stale.exists()

    stale.touch()
    for script in (b"", b'addEventListener("fetch", () => {});', b"\xff\xfe"):
        (out / "worker.js").write_bytes(script)
        with pytest.raises(InputError, match="something other than an earlier build"):
            build.build(out, "/", tmp_path, tmp_path)
        assert stale.exists() and (out / "worker.js").read_bytes() == script
