"""A family on one phone, and a second device."""

import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, assert_no_sideways_scroll, call_site, expect_errors

LONG = "<b>Wolfgang Amadeus</b>"


def score(page, **totals):
    call_site(
        page, "POST", "/api/score/import", {"players": [*totals], "rounds": [], "totals": [*totals.values()]}
    )


def submit(page, label):
    page.locator("dialog").get_by_role("button", name=label, exact=True).click()


def stay(route):
    """A browser that is answered with no content stays on the page that it was leaving."""
    route.fulfill(status=204)


@pytest.mark.both_hosts
def test_a_family_chooses_names_switches_and_ends_a_season(page):
    page.goto("/players")
    page.click("#who-plays")
    page.fill("dialog [name=name]", "Ana")
    page.get_by_label("Frog").check()
    submit(page, "Save")
    expect(page.locator("#who-plays")).to_have_text("Ana")
    score(page, Ana=30, **{LONG: 20})
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(page.locator("#who-plays img[src$='diner-2.svg']")).to_be_visible()

    page.click("#who-plays")
    submit(page, LONG)
    expect(page.locator("#who-plays")).to_have_text(LONG)
    assert_no_sideways_scroll(page)
    page.click("#add-league")
    submit(page, "Start")
    expect(page.locator("#standings tbody tr").first).to_contain_text("Ana")
    page.click("#managing summary")
    page.click("#new-season")
    submit(page, "End season 1")
    expect(page.locator("#champions summary")).to_contain_text("AnaSeason 1 · 2 points")

    page.goto("/players/me")
    expect(page.locator("#rivals tbody tr")).to_have_text("Ana001")
    expect(page.locator("#games li")).to_contain_text(f"Ana 30 · {LONG} 20")
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    expect_errors(page, "409")
    page.click("#rename")
    page.fill("dialog [name=name]", "ana")
    submit(page, "Save")
    expect(page.locator("dialog [role=alert]")).to_contain_text("a player called Ana already")
    submit(page, "Cancel")
    page.click("#delete")
    submit(page, "Delete")
    expect(page.locator("#players a")).to_have_text(["AnaPlaying now"])


def test_a_deleted_players_page_asks_nothing_more_about_them_however_slowly_it_is_left(page):
    call_site(page, "POST", "/api/players/me", {"name": "Ana"})
    bo = call_site(page, "POST", "/api/players/me", {"name": "Bo"})["player"]["id"]
    score(page, Ana=30, Bo=20)
    summary = call_site(page, "GET", "/practice/summary")
    page.route("**/practice/summary?*", lambda route: route.fulfill(json={**summary, "reviewing": 1}))
    page.route(lambda url: url.endswith("/players") and "/api/" not in url, stay)
    page.clock.install()
    page.goto(f"/players/{bo}")
    expect(page.locator("#games li")).to_have_count(1)
    expect(page.locator("#accuracy")).to_contain_text("looking at 1 game")
    page.click("#delete")
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    asked = []
    page.on("request", lambda request: bo in request.url and asked.append(request.method))
    with page.expect_request(lambda request: request.is_navigation_request()):
        submit(page, "Delete")
    expect(page.locator("#who-plays")).to_have_text("Ana")
    page.clock.run_for(10_000)
    call_site(page, "GET", "/api/players")  # by when any earlier request has been seen
    assert asked[asked.index("DELETE") :] == ["DELETE"]
    expect(page.locator("#toasts")).to_be_empty()
    expect(page.locator("dialog")).to_be_visible()


def test_a_typed_code_brings_a_player_to_another_device(page, new_page):
    call_site(page, "POST", "/api/players/me", {"name": "Ana"})
    score(page, Ana=30, Bo=20)
    page.goto("/players/me")
    page.click("#move")
    other = new_page()
    other.goto("/code")
    other.fill("#code", page.locator(".invitation-code").inner_text())
    other.press("#code", "Enter")
    submit(other, "Add")
    expect(other.locator("#wins dd")).to_have_text("1")
    expect(other.locator("#who-plays")).to_have_text("Ana")


def test_a_screen_that_is_disconnected_stops_showing_the_league(page, new_page):
    ana = call_site(page, "POST", "/api/players/me", {"name": "Ana"})["player"]["id"]
    league = "/leagues/" + call_site(page, "POST", "/api/leagues", {"name": "Home", "players": [ana]})["id"]
    code = call_site(page, "POST", f"/api{league}/invitation", {})["code"]
    tv, tablet = new_page(), new_page()
    for screen in (tv, tablet):
        screen.goto("/code")
        screen.goto(call_site(screen, "POST", "/api/invitations/accept", {"code": code})["address"])
        expect(screen.locator("#standings")).to_contain_text("Ana")
    tablet.goto(league)
    tablet.click("#leave")
    submit(tablet, "Stop following")
    tablet.wait_for_url("**/players")

    page.goto(league)
    page.click("#managing summary")
    page.click("#disconnect")
    expect(page.locator("dialog")).to_contain_text("1 device was invited")
    submit(page, "Disconnect")
    expect(page.locator("#disconnect")).to_have_count(0)
    expect_errors(tv, "404")
    tv.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tv.locator("#interrupted")).to_contain_text("not in that league")
    expect(tv.locator("#standings")).to_be_empty()
