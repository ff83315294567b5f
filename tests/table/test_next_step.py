"""The podium's offer of the next opponent, and its ratings."""

import pytest
from playwright.sync_api import expect
from support.browser import call_site, expect_errors, held_back, places
from support.table_page import awaited, press
from support.tables import Player

from sushigo.bots import make
from sushigo.rules import View


def podium_after(page, server, playing_like, against):
    body = {"rules": {"edition": "base", "players": 2}, "name": "Ana", "bots": [against], "seed": 1}
    me, bot = Player(server.http, **call_site(page, "POST", "/api/tables", body)), make(playing_like, 1)
    while not (view := me.next_view())["over"]:
        me.do("moves", step=view["step"], move=bot.choose(View.from_json(view)))
    page.goto(f"/t/{me.code}")


def test_a_loss_is_offered_a_closer_game_and_a_win_a_step_up_in_one_tap(page, server):
    podium_after(page, server, "random", "tiko")
    expect(page.locator(".next-opponent")).to_contain_text("How about a closer game?")
    expect(page.locator("#next-step")).to_have_text("Play Bubu, level 2")
    podium_after(page, server, "medium", "bubu")
    expect(page.locator(".next-opponent")).to_contain_text("Ready for a step up?")
    finished = page.url
    press(page, "#next-step")
    page.wait_for_url(lambda url: url != finished)
    awaited(page)
    expect(page.locator("#others")).to_contain_text("Coco")


@pytest.mark.parametrize("slow", ["**/api/players/level", "**/ratings"])
def test_a_late_answer_moves_none_of_the_podiums_buttons(page, server, slow):
    with held_back(page, slow):
        podium_after(page, server, "random", "tiko")
        expect(page.locator("#download")).to_be_visible()
        before = places(page, "#podium-actions .button")
    expect(page.locator("#next-step")).to_be_visible()
    expect(page.locator("#ratings")).to_contain_text("Ana")
    assert places(page, "#podium-actions .button") == before


def test_answers_in_time_stand_above_the_buttons_from_the_start(page, server):
    page.add_init_script("const later = setTimeout; setTimeout = (act, ms) => later(act, ms * 100)")
    podium_after(page, server, "random", "tiko")
    first = page.wait_for_function(
        "() => document.querySelector('#rematch') && podium.innerText"
    ).json_value()
    assert first.index("Ana · ") < first.index("Play Bubu") < first.index("Play again")


def test_the_podium_does_without_an_answer_that_fails(page, server):
    expect_errors(page, "ERR_FAILED")
    page.route("**/api/players/level", lambda route: route.abort())
    podium_after(page, server, "random", "tiko")
    expect(page.locator("#ratings")).to_contain_text("Ana")
    expect(page.locator("#rematch")).to_be_visible()
    expect(page.locator("#next-step")).to_have_count(0)
