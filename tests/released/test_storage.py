"""A browser with the release's storage, at a server with the release's database."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect
from released.survey import COOKIES, FIXTURES, stored
from support.browser import call_site, expect_errors
from support.process import ServerProcess

STORAGE = stored("storage.json")


@pytest.fixture
def host(tmp_path):
    with closing(sqlite3.connect(tmp_path / "sushigo.db")) as connection:
        connection.executescript((FIXTURES / "database.sql").read_text(encoding="utf-8"))
    with ServerProcess(tmp_path) as server:
        yield server


def returning(new_page, host):
    cookies = [{"name": name, "value": value, "url": host.url} for name, value in COOKIES.items()]
    storage = [{"name": name, "value": value} for name, value in STORAGE.items()]
    page = new_page(storage_state={"origins": [{"origin": host.url, "localStorage": storage}]})
    page.context.add_cookies(cookies)
    return page


def ticked(page, name):
    return expect(page.locator(f"[data-progress='{name}'] .tick"))


def test_progress_goes_to_the_right_names_once_and_outlives_the_browsers_storage(new_page, host):
    page = returning(new_page, host)
    expect_errors(page, "ERR_FAILED")
    page.route("**/practice/progress", lambda route: route.abort())
    page.goto("/learn")
    ticked(page, "lesson:wasabi").to_be_visible()
    page.evaluate("async () => (await import('/static/learn/scripts/saved.js')).finish('lesson:maki')")
    page.reload()
    ticked(page, "lesson:maki").to_be_visible()
    page.unroute("**/practice/progress")

    page.goto("/puzzles")
    expect(page.locator("#tally")).to_contain_text("Solved: 2 of")
    expect(page.locator("#streak")).to_have_text("1")
    standings = page.eval_on_selector_all("#latest a", "links => links.map(link => link.dataset.standing)")
    assert standings == ["perfect", "solved", "tried"]
    page.reload()
    page.evaluate("localStorage.clear()")
    page.goto("/learn/kids")
    ticked(page, "kids:nigiri").to_be_visible()
    expect(page.locator("#child select")).to_have_value("Mia")
    page.select_option("#child select", "Ana")
    ticked(page, "kids:nigiri").to_be_hidden()

    here = call_site(page, "POST", "/practice/progress", {})["players"]
    done = {player["name"]: player["values"] for player in here if player["values"]}
    assert done.keys() == {"Ana", "Mia"} and sorted(done["Mia"].values()) == [1, 3]
    assert done["Ana"].keys() == {"lesson:setting-up", "lesson:wasabi", "lesson:maki", "first-game"}
    page.goto("/players/me")
    expect(page.locator("h1")).to_contain_text("Ana")
    expect(page.locator("#played dd")).to_have_text("3")
    expect(page.locator("#rivals")).to_contain_text("José")
    expect(page.locator("#lessons")).to_contain_text("3 / ")
    expect(page.locator("#accuracy")).to_contain_text("Last game")


def test_drills_that_are_carried_over_twice_count_once(new_page, host):
    """As when a file from before there were players is imported again."""
    page = returning(new_page, host)
    for _visit in range(2):
        page.goto("/learn")
        page.evaluate("async () => (await import('/static/study/scripts/practice/progress.js')).sync()")
        page.evaluate(
            "text => localStorage['sushigo.learn.progress'] = text", STORAGE["sushigo.learn.progress"]
        )
    here = call_site(page, "POST", "/practice/progress", {})["players"]
    assert [sorted(player["values"].values()) for player in here if player["name"] == "Mia"] == [[1, 3]]
