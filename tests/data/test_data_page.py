"""The page, from the pocket edition to a server and back."""

import pytest
from playwright.sync_api import expect
from support.browser import (
    AS_A_PHONE,
    UNHURRIED,
    assert_accessible,
    assert_no_sideways_scroll,
    call_site,
    watch_for_errors,
)
from support.table_page import awaited, play_to_the_end
from support.tables import SHORT

from sushigo.coach.puzzles.collection import in_rotation

pytestmark = pytest.mark.pocket

PUZZLE = in_rotation()[0]


def carry(source, target, file, found):
    source.goto("/data")
    source.click("#export")
    with source.expect_download() as download:
        source.get_by_role("button", name="Save the file").click()
    download.value.save_as(file)
    target.goto("/data")
    target.set_input_files("#file", file)
    for line in found:
        expect(target.locator("dialog")).to_contain_text(line)
    target.locator("dialog").get_by_role("button", name="Import").click()
    expect(target.locator("#imported")).to_contain_text("Imported.")


def test_a_game_begun_in_the_pocket_is_finished_on_a_server_and_comes_back(page, browser, server, tmp_path):
    rules = {"edition": "base", "players": 2, **SHORT}
    code = call_site(page, "POST", "/api/tables", {"rules": rules, "name": "Ana", "bots": ["easy"]})["code"]
    call_site(page, "POST", "/api/score/games", {"names": ["Ana", "Bo"], "rules": {}})
    call_site(page, "POST", "/api/players/me", {"name": "Ana"})
    call_site(page, "POST", f"/puzzles/{PUZZLE.id}/answer", {"move": PUZZLE.best})
    with browser.new_context(base_url=server.url, **AS_A_PHONE | {"has_touch": True}) as device:
        device.add_init_script(UNHURRIED)
        watch_for_errors(served := device.new_page())
        carry(page, served, tmp_path / "there.json", ["1 new game", "1 new score pad", "1 new player"])
        assert call_site(served, "GET", "/practice/summary")["puzzles"]["solved"] == 1
        assert_no_sideways_scroll(served)
        assert_accessible(served)
        served.get_by_role("link", name="Your games").click()
        served.get_by_role("link", name="Carry on").click()
        awaited(served)
        play_to_the_end(served)
        carry(served, page, tmp_path / "back.json", ["1 game played further", "1 game or pad that is here"])
        assert not served.errors
    assert call_site(page, "GET", f"/api/tables/{code}/view")["over"]
    page.set_input_files("#file", tmp_path / "there.json")
    expect(page.locator("#imported")).to_contain_text("nothing new")
