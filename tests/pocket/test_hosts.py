"""The pocket edition beside a server, at a host's root, and in a browser that cannot run it."""

from unittest.mock import ANY

import pytest
from playwright.sync_api import expect
from support.browser import AS_A_PHONE, call_site
from support.games import positions
from support.pocket import FileServer, offline_state
from support.table_page import awaited, sit_at

from sushigo import Rules

pytestmark = pytest.mark.pocket

QUESTIONS = [
    (Rules("base", 2), (0, 0), False),
    (Rules("base", 4), (1, 3), False),
    (Rules("base", 4), (2, 3), False),
    (Rules("base", 2), (2, 6), True),
    (Rules("party", 2), (0, 0), False),
    (Rules("party", 5, menu="cutthroat"), (1, 2), False),
    (Rules("party", 2), (2, 7), True),
]


def lead(choice):
    return choice["reason"] and choice["reason"]["points"]


def test_seeded_hints_agree_with_the_servers(page, browser, server):
    with browser.new_context(base_url=server.url, **AS_A_PHONE) as device:
        served = device.new_page()
        for rules, when, solved in QUESTIONS:
            game = next(game for game in positions(rules, seed=3) if (game.round, game.turn) == when)
            ours, theirs = (
                call_site(each, "GET", f"/coach/tables/{sit_at(each, game)}/hint") for each in (page, served)
            )
            assert ours["exact"] == theirs["exact"] == solved
            assert len(ours["moves"]) > 1
            for mine, other in zip(ours["moves"], theirs["moves"], strict=True):
                close = {
                    key: pytest.approx(other[key], abs=1e-3) for key in ("win_chance", "probability", "loss")
                }
                assert lead(mine) == pytest.approx(lead(other), abs=0.1), (rules, when)
                assert mine == other | close | {"reason": ANY}, (rules, when)


def test_the_front_page_is_light_and_all_of_it_is_within_bounds(new_page, host):
    page, responses = new_page(installed=False, service_workers="block"), []
    page.on("response", lambda response: responses.append(response))
    page.goto("/", wait_until="networkidle")
    assert 50_000 < sum(len(response.body()) for response in responses) < 300_000
    sizes = {name: pack["size"] for name, pack in host.release["packs"].items()}
    assert sizes["pages"] + sizes["python"] + sizes["site"] < 10e6 and sum(sizes.values()) < 22e6


def test_a_build_at_the_root_deals_a_hand_at_the_first_tap(browser, pocket_builds):
    with FileServer(pocket_builds.result(), "root") as host, browser.new_context(**AS_A_PHONE) as device:
        page = device.new_page()
        page.goto(host.url)
        page.click("#play-now")
        page.wait_for_url(f"{host.origin}/t/*", timeout=120_000)
        assert awaited(page) == "move"
        offline_state(page, "ready")
        host.stop()
        page.click("#hint")
        expect(page.locator(".coach-choice").first).to_be_visible()


@pytest.mark.parametrize(
    ("lack", "state"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "insecure"),
        ("delete Navigator.prototype.serviceWorker", "storage"),
        ("delete window.DecompressionStream", "old"),
    ],
    ids=["insecure", "storage", "old"],
)
def test_a_browser_that_cannot_run_it_is_told_why_and_reads_in_its_language(new_page, lack, state):
    page = new_page(installed=False, locale="es")
    page.add_init_script(lack)
    page.goto("/")
    why = page.locator(f"#offline [data-when={state}]")
    expect(why).to_contain_text("reglas")
    expect(why).to_be_visible()
    page.click("#play-now")
    expect(page.locator("#toasts")).to_contain_text(why.inner_text())
    page.click("a[href$='/learn/questions']")
    page.fill("[name=q]", "pudines empate")
    expect(page.locator("#pudding-tie")).to_contain_text("empate")
    page.goto("/learn/rules?lang=en")
    expect(page.locator("html")).to_have_attribute("lang", "en")
