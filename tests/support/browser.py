"""Checks and shortcuts for tests that drive Chromium."""

import json
import re
import shutil
from contextlib import contextmanager

from support.tables import wait_for

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
TV = {"width": 1920, "height": 1080}
AS_A_PHONE = {"viewport": PHONE, "locale": "en-GB", "reduced_motion": "reduce"}

CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")

UNHURRIED = """addEventListener("click", event => {
    Object.defineProperty(event, "timeStamp", { value: event.timeStamp - 1000 });
}, true)"""
"""Dates each click a second back, so that the next need not wait for the double-tap guard to lift."""


_CALL = """async ([method, path, body]) => {
    const { base } = document.documentElement.dataset;
    const { fetchFromSite } = await import(`${base}/static/core/scripts/site.js`);
    const json = body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
    const answer = await fetchFromSite(path, { method, ...json });
    return [answer.ok, await answer.text()];
}"""


def launch(chromium, *flags):
    return chromium.launch(**_program(*flags))


def reopen(chromium, profile):
    """A phone's browser that finds in the folder `profile` what it left there."""
    return chromium.launch_persistent_context(profile, **_program(), **AS_A_PHONE)


def _program(*flags):
    """The system's Chromium, or else the one that `playwright install` fetches. The shell is the lightest."""
    path = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    flags = ("--disable-gpu", *flags)  # or one is emulated
    return {"executable_path": path, "args": ["--disable-background-networking", *flags]}


def call_site(page, method, path, body=None):
    """Ask from within the page, as its scripts do, for JSON. `page.request` reaches only a server."""
    if page.url == "about:blank":
        page.goto("/")
    ok, text = page.evaluate(_CALL, [method, path, body])
    assert ok, text
    return json.loads(text or "null")


def at_most(times):
    """The turns of a loop that must be left before they run out."""
    yield from range(times)
    raise AssertionError(f"the page was not there after {times} tries")


@contextmanager
def held_back(page, urls):
    """Keep the requests for `urls` waiting until the block has ended and one has been made."""
    held = []
    page.route(urls, lambda route: held.append(route))
    yield
    wait_for(lambda: held or page.wait_for_timeout(10))  # routes are handled only during a call to the page
    page.unroute_all()  # lets the held requests go on


def places(page, selector):
    page.evaluate("() => document.fonts.ready")
    return [one.bounding_box() for one in page.locator(selector).all()]


def watch_for_errors(page):
    page.errors, page.expected_errors = [], []
    page.on("pageerror", lambda error: page.errors.append(f"{error}\n{error.stack}"))
    page.on(
        "console",
        lambda line: line.type == "error" and page.errors.append(f"{line.text} {line.location.get('url')}"),
    )


def expect_errors(page, *patterns):
    """Let console errors that match one of these regular expressions pass."""
    page.expected_errors += patterns


def unexpected_errors(page):
    return [text for text in page.errors if not any(re.search(p, text) for p in page.expected_errors)]


def assert_no_sideways_scroll(page):
    extra = page.evaluate("() => document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert extra <= 0, f"{page.url} is {extra} px wider than the window"


def assert_accessible(page):
    """No serious or critical axe violation."""
    from axe_playwright_python.sync_playwright import Axe

    before = len(page.errors)
    violations = (
        Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    )
    # To look behind an open dialog, axe tries an inline style of its own, which the page's policy blocks.
    page.errors[before:] = [text for text in page.errors[before:] if "inline style" not in text]
    found = [
        f"{violation['id']}: {node['html']}: {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not found, "\n".join(found)


def open_table(page, rules=None, bots=("easy",), **options):
    """Make a table as this browser, go to it, and return its code."""
    rules = rules or {"edition": "base", "players": 1 + len(bots)}
    body = {"rules": rules, "name": "Ana", "bots": [*bots], **options}
    code = call_site(page, "POST", "/api/tables", body)["code"]
    page.goto(f"/t/{code}")
    return code


def double_tap(page, target, until=None, gap=0.15):
    """Tap a locator's middle, and the same spot again once the locator `until` shows.

    The taps are stamped `gap` seconds apart, however long the page takes between them.
    """
    target.click(trial=True)
    box, session = target.bounding_box(), page.context.new_cdp_session(page)
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    start = page.evaluate("() => (performance.timeOrigin + performance.now()) / 1000")

    def tap(when):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": when, **spot}
            session.send("Input.dispatchMouseEvent", event)

    tap(start)
    if until:
        until.wait_for()
    tap(start + gap)
    session.detach()
