"""The front page and the options."""

from playwright.sync_api import expect
from support.browser import assert_accessible, assert_no_sideways_scroll, held_back
from support.table_page import awaited, press

from sushigo.bots.characters import DEFAULT, company


def started_table(page):
    press(page, "#start")
    page.wait_for_url("**/t/*")
    awaited(page)
    return page.evaluate("async () => (await import('/static/play/scripts/live.js')).table.state.table")


def test_the_front_page_is_light_and_asks_no_other_host(page, server):
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto("/", wait_until="networkidle")
    assert all(response.url.startswith(server.url) for response in responses)
    assert 50_000 < sum(len(response.body()) for response in responses) < 300_000
    assert_no_sideways_scroll(page)
    for icon in page.request.get(page.get_attribute("link[rel=manifest]", "href")).json()["icons"]:
        assert page.request.get(f"/static/{icon['src']}").headers["content-type"] == icon["type"]


def test_options_reach_the_table_and_are_remembered(page):
    page.goto("/new")
    expect(page.locator("[value=dummy]")).to_be_disabled()
    page.check("[name=players][value='2']")
    page.check("[value=dummy]")
    page.fill("[name=name]", "Ana")
    press(page, "#seat-0")
    expect(page.locator("dialog [value=random]")).to_have_count(0)
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    press(page, "dialog [value=lulu]")
    expect(page.locator("#seat-0")).to_contain_text("Loves dumplings.")
    table = started_table(page)
    assert table["rules"] == {"edition": "base", "players": 2, "variants": ["dummy"]}
    assert (table["seats"][0]["name"], table["seats"][1]["bot"]) == ("Ana", "lulu")
    page.goto("/new")
    expect(page.locator("[value=dummy]")).to_be_checked()
    expect(page.locator("#seat-0")).to_have_attribute("value", "lulu")


def test_a_newcomer_is_matched_as_in_the_terminal_and_a_released_choice_stays(page):
    page.goto("/")
    setup = {"rules": {"edition": "base", "players": 4}, "company": "bots", "levels": ["random", "medium"]}
    page.evaluate("value => localStorage['sushigo.setup'] = JSON.stringify({version: 1, value})", setup)
    page.goto("/new")
    expect(page.locator("#seat-0")).to_contain_text(DEFAULT.name)
    first, second = company(DEFAULT)[:2]
    assert [seat["bot"] for seat in started_table(page)["seats"]] == [None, first, "medium", second]


def test_the_menu_builder_explains_what_it_refuses(page):
    page.goto("/new?edition=party")
    page.check("[name=menu][value=cutthroat]")
    page.check("[name=players][value='2']")
    expect(page.locator("#problem")).to_have_text("Spoon needs at least 3 players.")
    expect(page.locator("#start")).to_be_disabled()
    page.check("[name=menu][value=custom]")
    press(page, "[data-key=kind-spoon]")
    expect(page.locator("#problem")).to_have_text("A menu needs 2 specials, and this one has 1.")
    press(page, "[data-key=kind-edamame]")
    expect(page.locator("#toasts")).to_have_text("Edamame needs at least 3 players.")
    press(page, "[data-key=kind-tea]")
    press(page, "[data-key=kind-fruit]")
    expect(page.locator("#problem")).to_be_empty()
    assert_no_sideways_scroll(page)
    assert started_table(page)["rules"]["menu"] == ["temaki", "eel", "tofu", "miso", "soy", "tea", "fruit"]


def test_surprise_me_starts_a_game_for_eight(page):
    page.goto("/new?edition=party")
    page.check("[name=players][value='8']")
    press(page, "[data-key=surprise]")
    expect(page.locator(".builder [aria-pressed=true]")).to_have_count(7)
    rules = started_table(page)["rules"]
    assert rules["players"] == 8 and len(rules["menu"]) == 7


def test_a_press_counts_though_the_match_arrives_under_the_finger(page):
    with held_back(page, "**/api/players/level"):
        page.goto("/new")
        page.hover("#seat-0 b")
        page.mouse.down()
    expect(page.locator("#seat-0")).to_contain_text("is your size today")
    page.mouse.up()
    expect(page.locator("dialog.ladder")).to_be_visible()
