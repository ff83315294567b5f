"""The podium's offer of the next opponent."""

from playwright.sync_api import expect
from support.browser import call_site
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
