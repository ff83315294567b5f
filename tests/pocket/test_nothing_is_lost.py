"""Mishaps in Chromium: each leaves the pocket edition working, with its data, on one version."""

import pytest
from playwright.sync_api import expect
from support.browser import at_most, call_site, expect_errors, open_table
from support.engines import until
from support.pad_page import enter, expect_totals, open_pad
from support.pocket import offline_state, stop_the_worker
from support.table_page import any_move, awaited, cards_on_mat, step_of

pytestmark = pytest.mark.pocket

STORED = """async () => {
    const keysOf = async name => (await caches.open(name)).keys();
    const shelves = await Promise.all((await caches.keys()).map(keysOf));
    return shelves.flat().map(({ url }) => url.match(/packs\\/.*/)[0]);
}"""
REFUSED = """() => new Promise(answer => setTimeout(() => {
    const probe = indexedDB.open(crypto.randomUUID());
    probe.onupgradeneeded = () => probe.result.createObjectStore("probe").put("x", 1);
    probe.onsuccess = () => answer(probe.result.close());
    probe.onerror = () => answer(true);
}, 1000))"""
UPDATE = """async () => {
    const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
    const newcomer = installing ?? waiting;
    while (newcomer.state === "installing") await new Promise(changed => (newcomer.onstatechange = changed));
    return newcomer.state;
}"""


def cut_short(data):
    return data[: len(data) // 2]


def damaged(data):
    return data[:-99] + bytes(99)


def move(page):
    awaited(page)
    step = step_of(page)
    any_move(page)
    awaited(page, step)


def seen(page):
    awaited(page)
    hand = page.eval_on_selector_all("#hand .card", "all => all.map(one => one.dataset.card)")
    return step_of(page), hand, cards_on_mat(page, 0), cards_on_mat(page, 1)


def version_of(page):
    return page.get_attribute("html", "data-version")


def assert_only(page, release):
    assert version_of(page) == release["version"]
    assert sorted(page.evaluate(STORED)) == sorted(pack["url"] for pack in release["packs"].values())


def test_a_move_outlasts_its_tab_and_the_worker_closed_at_any_moment(page, new_page):
    code = open_table(page, seed=1)
    move(page)
    for milliseconds in (0, 15, None):  # after the tap; None for when the move shows
        before = seen(page)
        if milliseconds is None:
            move(page)
            shown = seen(page)
        else:
            any_move(page)
            page.wait_for_timeout(milliseconds)
        page, closing = new_page(beside=page), page
        closing.close()
        stop_the_worker(page)
        page.goto(f"/t/{code}")
        after = seen(page)
        assert after == before or (after[0], len(after[1])) == (before[0] + 1, len(before[1]) - 1)
    assert after == shown
    page.goto("/")
    expect(page.locator(f"a[href$='/t/{code}']")).to_be_visible()


def test_two_tabs_share_a_game_and_go_on_when_the_worker_is_stopped_under_them(page, new_page):
    code, other = open_table(page, seed=1), new_page(beside=page)
    other.goto(f"/t/{code}")
    for step, tab in enumerate((page, other, page, other), start=1):
        if step == 3:
            stop_the_worker(page)
        move(tab)
        for each in (page, other):
            expect(each.locator("body")).to_have_attribute("data-step", str(step))
        assert seen(page) == seen(other)
    page.click("#hint")
    expect(page.locator(".coach-choice").first).to_be_visible()
    page.close()  # with the worker that it lent the coach
    move(other)
    other.click("#hint")
    expect(other.locator(".coach-choice").first).to_be_visible()


def set_quota(page, host, **size):
    page.quota = getattr(page, "quota", None) or page.context.new_cdp_session(page)
    page.quota.send("Storage.overrideQuotaForOrigin", {"origin": host.origin, **size})


def test_a_full_device_refuses_a_move_and_holds_back_an_entry_until_there_is_room(page, new_page, host):
    pad = new_page(beside=page)
    for tab in (page, pad):
        expect_errors(tab, "507")
    open_pad(pad)
    enter(pad, "squid", "egg")
    expect_totals(pad, 3, 1)
    open_table(page, seed=1)
    move(page)
    before = seen(page)

    set_quota(page, host, quotaSize=1)
    until(lambda: page.evaluate(REFUSED), "the quota")  # IndexedDB trusts the last one for half a minute
    stop_the_worker(page)
    page.reload()
    assert seen(page) == before
    any_move(page)
    expect(page.locator("#toasts")).to_contain_text("no room left")
    assert seen(page) == before
    enter(pad, "salmon", "salmon")
    expect(pad.locator("#connection")).to_contain_text("room")

    set_quota(page, host)
    expect_totals(pad, 5, 3)
    move(page)
    after = seen(page)
    stop_the_worker(page)
    page.reload()
    assert seen(page) == after != before
    assert call_site(page, "GET", "/api/score/games")["games"][0]["totals"] == [5, 3]


def test_a_download_that_is_cut_damaged_or_short_of_room_goes_on_from_its_whole_packs(new_page, host):
    page = new_page(installed=False)
    expect_errors(page, "ERR_CONTENT_LENGTH_MISMATCH", "ERR_FAILED .*/api/players$")  # the header asks
    packs = host.release["packs"]
    host.spoiled = {"site": cut_short}
    page.goto("/")
    offline_state(page, "paused")
    page.goto("/learn/rules")
    expect(page.locator("h1")).to_contain_text("ules")
    page.goto("/puzzles")
    expect(page.locator("h1")).to_have_text("One moment")

    host.spoiled = {"coach": damaged}
    expect(page.locator("#tally")).to_be_visible()
    open_table(page, seed=1)
    move(page)
    offline_state(page, "paused")
    expect_errors(page, "503")
    page.click("#hint")
    expect(page.get_by_text("The coach has not been downloaded yet").first).to_be_visible()
    assert packs["coach"]["url"] not in page.evaluate(STORED)

    set_quota(
        page, host, quotaSize=page.evaluate("async () => (await navigator.storage.estimate()).usage + 1e6")
    )
    host.spoiled = {}
    offline_state(page, "full")
    set_quota(page, host)
    offline_state(page, "ready")
    assert_only(page, host.release)
    assert host.asked.count(f"{host.base}/{packs['python']['url']}") == 1
    host.stop()
    move(page)
    page.click("#hint")
    expect(page.locator(".coach-choice").first).to_be_visible()


def test_a_new_version_comes_whole_and_waits_for_the_last_tab_of_the_old(page, new_page, host):
    code, old = open_table(page, seed=1), host.release
    move(page)
    host.name, host.spoiled = "next", {"coach": cut_short}
    assert page.evaluate(UPDATE) == "redundant"
    move(page)
    host.spoiled = {}
    assert page.evaluate(UPDATE) == "installed"
    host.stop()
    stop_the_worker(page)
    page.reload()
    move(page)
    assert version_of(page) == old["version"] != host.release["version"]

    before, page, closing = seen(page), new_page(beside=page), page
    closing.close()
    for _try in at_most(50):
        page.goto("/learn/rules")
        if version_of(page) != old["version"]:
            break
        page.goto("about:blank")
        page.wait_for_timeout(200)
    page.goto(f"/t/{code}")
    assert seen(page) == before
    page.click("#hint")
    expect(page.locator(".coach-choice").first).to_be_visible()
    assert_only(page, host.release)


def test_a_half_downloaded_version_that_is_withdrawn_gives_way_in_mid_game(new_page, host):
    page = new_page(installed=False)
    host.spoiled = {"coach": cut_short}
    page.goto("/")
    offline_state(page, "paused")
    open_table(page, seed=1)
    move(page)
    before = seen(page)
    host.name, host.spoiled = "next", {}
    page.wait_for_selector(f"html[data-version='{host.release['version']}'][data-offline=ready]")
    assert seen(page) == before
    page.click("#hint")
    expect(page.locator(".coach-choice").first).to_be_visible()
    assert_only(page, host.release)
