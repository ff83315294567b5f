"""Two phones at one table: reactions, a turn that comes while nobody looks, and coming back."""

import pytest
from playwright.sync_api import expect
from support.browser import (
    assert_accessible,
    assert_no_sideways_scroll,
    call_site,
    held_back,
    open_table,
    places,
)
from support.table_page import any_move, awaited, cards_on_mat, press
from support.tables import SHORT

OUT_OF_SIGHT = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# A headless browser has nowhere to show a notification, so its permission and last step are stood in for.
NOTIFICATIONS = """window.asked = 0, window.shown = [];
Object.defineProperty(Notification, "permission", { get: () => (asked ? "granted" : "default") });
Notification.requestPermission = async () => (asked++, "granted");
ServiceWorkerRegistration.prototype.showNotification = async function (title, { body }) {
    shown.push([Boolean(this.active), title, body]);
};"""


def sit_down(ana, bo, **options):
    code = open_table(ana, {"edition": "base", "players": 2}, bots=(), **options)
    call_site(bo, "POST", f"/api/tables/{code}/seats", {"name": "Bo"})
    bo.goto(f"/t/{code}")
    assert awaited(bo) == "move"
    expect(ana.locator("#hand .card").first).to_be_visible()
    return code


def say(page, selector):
    press(page, "#react")
    press(page, selector)


def test_reactions_show_in_the_readers_language_until_muted(new_page):
    ana, bo = new_page(), new_page(locale="es")
    sit_down(ana, bo)
    say(ana, '[data-reaction="thanks"]')
    expect(bo.locator('.speech[data-speaker="0"]')).to_contain_text("¡Gracias!")
    say(bo, "#nudge")
    expect(ana.locator("#toasts")).to_have_text("Bo is waiting for you.")
    press(ana, "#react")
    assert_accessible(ana)
    press(ana, ".reactions [name=muted]")
    ana.reload()
    awaited(ana)
    say(bo, '[data-reaction="wow"]')
    expect(bo.locator('.speech[data-speaker="1"]')).to_contain_text("😮")
    say(ana, '[data-reaction="oops"]')
    expect(ana.locator('.speech[data-speaker="0"]')).to_contain_text("Oops!")
    assert "Bo: Wow!" not in ana.locator("#announcements").text_content()


def test_a_turn_that_comes_out_of_sight_is_in_the_title_a_notification_and_a_recap(new_page):
    ana, bo = new_page(), new_page()
    ana.add_init_script(NOTIFICATIONS)
    sit_down(ana, bo, unhurried=True)
    assert ana.title().startswith("Your turn · Table")
    any_move(ana)
    offer = ana.locator("#panels").get_by_role("button", name="Notify me")
    offer.wait_for()
    assert ana.title().startswith("Table") and ana.evaluate("() => asked") == 0
    offer.click()
    expect(offer).to_be_hidden()
    ana.evaluate(OUT_OF_SIGHT, True)
    any_move(bo)
    awaited(bo, 0)
    say(bo, "#nudge")
    ana.wait_for_function("() => shown.length === 2")
    bodies = ["Sushi Go! · Ana, Bo", "Bo is waiting for you."]
    assert ana.evaluate("() => shown") == [[True, "Your turn", body] for body in bodies]
    assert ana.title().startswith("Your turn")
    ana.evaluate(OUT_OF_SIGHT, False)
    expect(ana.locator("#recap li .piece").last).to_have_attribute("data-card", cards_on_mat(bo, 1)[0])
    assert_no_sideways_scroll(ana)
    expect(bo.locator("#recap")).to_be_hidden()
    press(ana, "#recap-done")
    expect(ana.locator("#recap")).to_be_hidden()


def play_elsewhere(page, code, *steps):
    page.goto("/games")
    for step in steps:
        while (view := call_site(page, "GET", f"/api/tables/{code}/view"))["step"] < step:
            page.wait_for_timeout(20)
        call_site(page, "POST", f"/api/tables/{code}/moves", {"step": step, "move": view["legal"][0]})
    page.goto(f"/t/{code}")


@pytest.mark.both_hosts
def test_someone_who_returns_sees_the_picks_and_then_the_end_that_they_missed(page):
    code = open_table(page, {"edition": "base", "players": 2, **SHORT})
    awaited(page)
    expect(page.locator("#react")).to_be_hidden()
    play_elsewhere(page, code, 0)
    expect(page.locator("#recap li .piece")).to_have_count(2)
    play_elsewhere(page, code, 1, 2)
    press(page, "#continue")
    expect(page.locator("#recap")).to_contain_text("The game ended.")
    scores = call_site(page, "GET", f"/api/tables/{code}/view")["scores"]
    assert [*map(int, page.locator("#recap tbody td").all_text_contents())] == scores


def test_a_late_recap_moves_none_of_the_podiums_buttons(page):
    code = open_table(page, {"edition": "base", "players": 2, **SHORT})
    awaited(page)
    with held_back(page, "**/recap?*"):
        play_elsewhere(page, code, 0, 1, 2)
        press(page, "#continue")
        expect(page.locator("#rematch")).to_be_visible()
        before = places(page, "#podium-actions .button")
    expect(page.locator("#recap")).to_be_in_viewport()
    assert places(page, "#podium-actions .button") == before
