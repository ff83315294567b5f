"""Several browsers at one table."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect
from support.browser import (
    DESKTOP,
    TV,
    assert_accessible,
    assert_no_sideways_scroll,
    expect_errors,
    launch,
    open_table,
    watch_for_errors,
)
from support.process import ServerProcess
from support.table_page import any_move
from support.tables import SHORT, Player, new_table, ok, wait_for

PAIR = {"players": 2, **SHORT}

SWAP_THEN_CLICK = """(control, code) => {
    const swap = new XMLHttpRequest();
    swap.open("POST", `/api/tables/${code}/swap`, false); // the page hears nothing in the meantime
    swap.setRequestHeader("Content-Type", "application/json");
    swap.send(JSON.stringify({ seat: 0, other: 1 }));
    control.click();
}"""


def await_turn(page, step):
    page.wait_for_selector(f"body[data-step='{step}'][data-awaiting=move]")


def pick(page, step):
    await_turn(page, step)
    any_move(page)


def join(page, code, name):
    page.goto(f"/t/{code}")
    page.fill("#name", name)
    page.get_by_role("button", name="Take a seat").click()


def view_of(page, code):
    return page.request.get(f"/api/tables/{code}/view").json()


def seat_options(page, name):
    page.get_by_role("button", name=f"Options for {name}").click()


def test_the_host_is_obeyed_before_their_page_has_heard_of_their_new_seat(page):
    code = open_table(page, {"players": 3, **SHORT}, bots=["easy"], lobby=True)
    with page.expect_response("**/options*") as answer:
        page.get_by_label("Let everyone ask").evaluate(SWAP_THEN_CLICK, code)
    assert answer.value.ok and view_of(page, code)["seat"] == 1


def test_a_family_gathers_plays_and_plays_again(new_page):
    host, guest, tv = new_page(), new_page(color_scheme="dark"), new_page(TV)
    code = open_table(host, {"players": 3, **SHORT}, bots=[], lobby=True)
    tv.goto(f"/t/{code}/tv")
    name = "<i>Bo</i> & WWWWWWWWWWWW"
    join(guest, code, name)
    expect(tv.locator("#seats bdi").nth(1)).to_have_text(name)
    host.get_by_label("Who sits in seat 3").select_option(label="Easy bot")
    expect(guest.locator("#seats")).to_contain_text("Easy bot")
    host.get_by_role("button", name=f"Move {name} up").click()
    for page in (host, guest):
        expect(page.locator("#seats bdi").first).to_have_text(name)
    host.get_by_label("Let everyone ask").check()
    expect(guest.locator("#options")).to_contain_text("Help is on")
    for page in (host, guest):
        assert_no_sideways_scroll(page)
        assert_accessible(page)

    host.get_by_role("button", name="Start the game").click()
    for step in range(3):
        pick(host, step)
        pick(guest, step)
    assert tv.locator("#hand button").count() == 0
    for page in (host, guest):
        page.click("#continue")
    host.click("#rematch")
    await_turn(host, 0)
    expect(guest.locator("#rematch")).to_have_text("Join the rematch")
    guest.click("#rematch")
    await_turn(guest, 0)
    assert guest.url == host.url
    expect(tv).to_have_url(f"{host.url}/tv")
    tv.goto(f"/t/{code}/tv", wait_until="commit")
    expect(tv).to_have_url(f"{host.url}/tv")

    host.click("#open-menu")
    host.click("#people summary")
    seat_options(host, "Ana")
    host.get_by_role("button", name="Change the name").click()
    host.get_by_label("Name", exact=True).fill("Anita")
    host.get_by_role("button", name="Save").click()
    expect(guest.locator("#others")).to_contain_text("Anita")

    guest.goto("/games")
    expect(guest.locator("#finished").get_by_role("link", name="Review")).to_have_attribute(
        "href", f"/review/{code}"
    )
    assert_no_sideways_scroll(guest)
    assert_accessible(guest)
    guest.get_by_role("button", name=f"Remove game {code}").click()
    guest.get_by_role("button", name="Remove", exact=True).click()
    expect(guest.locator("#finished")).to_have_count(0)


def test_a_pick_survives_a_reload_a_second_tab_and_a_killed_server(new_page, tmp_path):
    with ServerProcess(tmp_path) as server:
        page = new_page(base_url=server.url)
        expect_errors(page, "ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "WebSocket")
        code = open_table(page, PAIR, bots=[])
        other = Player(
            server.http, code, **ok(server.http.post(f"/api/tables/{code}/seats", json={"name": "Bo"}))
        )
        pick(page, 0)
        page.wait_for_selector("body[data-awaiting=others]")
        picked = wait_for(lambda: view_of(page, code)["picked"])
        page.reload()
        tab = page.context.new_page()
        tab.goto(page.url)
        for each in (page, tab):
            each.wait_for_selector("body[data-awaiting=others]")
        tab.close()
        other.pick()
        await_turn(page, 1)
        other.pick()

        server.kill()
        expect(page.locator("#notices")).to_contain_text("Connection lost")
        pick(page, 1)
        server.start()
        await_turn(page, 2)
        table = view_of(page, code)["tables"][0]
        assert (table[:1], len(table)) == (picked, 2)
        page.goto("about:blank")


@pytest.mark.both_hosts
def test_two_people_share_a_phone_behind_a_cover_screen(page):
    open_table(page, PAIR, bots=[], guests=["Bo"])
    for step in range(3):
        for name in ("Ana", "Bo"):
            expect(page.locator("#cover[open] h2")).to_have_text(f"Pass to {name}")
            assert page.locator("#hand [data-card]").count() == 0
            if (step, name) == (0, "Bo"):
                assert_accessible(page)
            page.click("#uncover")
            pick(page, step)
    page.click("#continue")
    expect(page.locator("#rematch")).to_be_visible()


def test_a_shared_phone_covers_a_hand_without_the_servers_help(new_page, tmp_path):
    with ServerProcess(tmp_path) as server:
        page = new_page(base_url=server.url)
        expect_errors(page, "ERR_CONNECTION", "ERR_EMPTY_RESPONSE", "WebSocket")
        open_table(page, PAIR, bots=[], guests=["Bo"], timer=600)
        expect(page.locator("#cover .timer")).to_be_visible()
        hand, title = page.locator("#hand .card"), page.locator("#cover[open] h2")
        for act, following in (
            (lambda: any_move(page), "Bo"),
            (lambda: page.get_by_role("button", name="Hide my cards").click(), "Bo"),
        ):
            page.click("#uncover")
            expect(hand).to_have_count(3)
            server.kill()
            act()
            assert hand.count() == 0
            expect(title).to_have_text(f"Pass to {following}")
            expect(page.locator("#cover")).to_contain_text("Connection lost")
            server.start()
            expect(page.locator("#cover")).not_to_contain_text("Connection lost")
            assert hand.count() == 0
        page.click("#uncover")
        pick(page, 0)
        expect(title).to_have_text("Pass to Ana")
        page.goto("about:blank")


def test_the_host_covers_for_a_lost_phone_and_hands_its_seat_to_another(new_page):
    host, lost, spare = new_page(DESKTOP), new_page(), new_page()
    code = open_table(host, PAIR, bots=[], seed=1)
    join(lost, code, "Bo")
    await_turn(lost, 0)
    expect(lost.locator("#panels")).to_contain_text("This deal is not fresh")
    lost.goto("about:blank")
    pick(host, 0)
    host.get_by_role("button", name="Let a bot sit in").click()
    await_turn(host, 1)

    host.click("#open-menu")
    host.click("#people summary")
    assert_accessible(host)
    seat_options(host, "Bo")
    host.get_by_role("button", name="Move this seat to another device").click()
    spare.goto(host.locator("dialog .link").inner_text())
    spare.get_by_role("link", name="Español").click()
    spare.get_by_role("link", name="English").click()
    spare.click("#claim")
    spare.wait_for_selector("body[data-step='1']")
    assert view_of(spare, code)["seat"] == 1
    expect(host.locator("#panels")).to_contain_text(
        "Ana gave the seat of Bo, with its cards, to another device"
    )
    lost.goto(f"/t/{code}")
    lost.get_by_role("button", name="Take it back").click()
    expect(lost.locator("#hand .card")).to_have_count(2)
    expect(spare.get_by_text("You are watching")).to_be_visible()
    expect(spare.locator("#hand .card")).to_have_count(0)


def test_a_guest_is_told_who_shares_a_device(page, server):
    host = new_table(server.http, 3, rules=SHORT, guests=["Bo"])
    join(page, host.code, "Cy")
    expect(page.locator("#panels")).to_contain_text("Ana and Bo share one device.")


def test_the_host_changes_the_rules_in_the_lobby(page):
    open_table(page, {"players": 2}, bots=[], lobby=True)
    page.get_by_role("button", name="Change the rules").click()
    page.get_by_role("radio", name=re.compile("Party")).first.check()
    page.get_by_role("button", name="Use these rules").click()
    expect(page.locator("#rules-name")).to_contain_text("Party")


def test_joining_works_without_a_secure_context(browser, server):
    """Chromium trusts localhost, so a name that it maps to loopback stands in for a home network."""
    with closing(
        launch(browser.browser_type, "--host-resolver-rules=MAP kitchen 127.0.0.1", "--no-proxy-server")
    ) as plain:
        page = plain.new_page(base_url=f"http://kitchen:{server.port}", reduced_motion="reduce")
        watch_for_errors(page)
        host = new_table(server.http, rules=SHORT, lobby=True)
        join(page, host.code, "Bo")
        assert page.evaluate("isSecureContext") is False
        page.click("#copy")
        expect(page.locator("#toasts")).to_have_text("Link copied.")
        expect(page.locator("#seats")).to_contain_text("Bo")
        host.do("start")
        host.pick()
        pick(page, 0)
        await_turn(page, 1)
        assert not page.errors
