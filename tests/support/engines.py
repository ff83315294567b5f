"""Chromium, and WebKit and Firefox as Debian ships them, which Playwright cannot drive, behind one interface.

Each keeps its sites' data in the folder that it is opened with.
"""

import itertools
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import pytest
from support.browser import at_most, reopen
from websockets.sync.client import connect

PATIENCE = 120  # seconds

_FIREFOX = """
user_pref("network.dns.disabled", true); // so that it calls nobody
user_pref("ui.prefersReducedMotion", 1);
"""
_SPOT = """selector => {
    const moving = document.getAnimations()
        .some(one => one.playState === "running" && one.effect.getTiming().iterations < Infinity);
    if (document.readyState !== "complete" || moving) return null;
    const target = [...document.querySelectorAll(selector)]
        .find(one => one.getClientRects().length && !one.disabled);
    target?.scrollIntoView({block: "nearest", behavior: "instant"});
    const box = target?.getBoundingClientRect();
    const spot = box && {x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)};
    // It must stay put for two frames: after a click, WebKit scrolls back to what took the focus.
    const where = JSON.stringify([selector, spot, scrollY]);
    if (window.aim?.where !== where) {
        const aim = (window.aim = {where});
        requestAnimationFrame(() => requestAnimationFrame(() => (aim.held = true)));
    }
    return aim.held && spot && target.contains(document.elementFromPoint(spot.x, spot.y)) && spot;
}"""
_WANTED = """() => {
    const { awaiting, step } = document.body?.dataset ?? {};
    if (awaiting === "continue") return ["#continue", step];
    if (document.querySelector("#podium:not([hidden])")) return [null, step];
    const chosen = document.querySelector("#hand [aria-pressed=true]");
    return awaiting === "move" && [chosen ? "#confirm" : "#hand [aria-disabled=false]", step];
}"""


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.03)
    return value


class Tab:
    """A subclass supplies `goto`, `_run` and `_act`."""

    def evaluate(self, function, argument=None):
        return json.loads(self._run(f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"))

    def wait_for(self, function, argument=None):
        try:
            return until(lambda: self.evaluate(function, argument), f"{function} {argument or ''}")
        except AssertionError as error:
            error.add_note(
                str(self.evaluate("() => [location.href, document.body.dataset, document.body.innerText]"))
            )
            raise

    def text(self, selector):
        return self.wait_for("selector => document.querySelector(selector)?.innerText", selector)

    def tap(self, selector):
        """Press the first visible match with a real pointer, once the page is still and nothing covers it."""
        self._press(self.wait_for(_SPOT, selector))

    def play_to_the_podium(self):
        """Play the first card of every hand, and count the moves. A tap that misses is made again."""
        steps = set()
        for _look in at_most(1000):
            wanted, step = self.wait_for(_WANTED)
            if not wanted:
                break
            if spot := self.evaluate(_SPOT, wanted):
                self._press(spot)
                steps |= {step} if wanted == "#confirm" else set()
            time.sleep(0.03)
        return len(steps)

    def _press(self, spot):
        presses = [{"type": type, "button": 0} for type in ("pointerDown", "pointerUp")]
        self._act(
            [{"type": "pointer", "id": "mouse", "actions": [{"type": "pointerMove", **spot}, *presses]}]
        )


class Chromium(Tab):
    """By Playwright."""

    def __init__(self, stack, folder, chromium):
        self._page = stack.enter_context(reopen(chromium, folder)).new_page()

    def goto(self, url):
        self._page.goto(url)

    def _run(self, expression):
        return self._page.wait_for_function(f"() => {expression}").json_value()  # which outlasts a navigation

    def _act(self, actions):
        move = actions[0]["actions"][0]
        self._page.mouse.click(move["x"], move["y"])


class WebKit(Tab):
    """By WebDriver. Its browser needs a screen."""

    program = "WebKitWebDriver"

    def __init__(self, stack, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        (settings := folder / ".config/gtk-3.0").mkdir(parents=True, exist_ok=True)
        (settings / "settings.ini").write_text("[Settings]\ngtk-enable-animations=0")  # reduced motion
        command = ["xvfb-run", "--auto-servernum", self.program, f"--port={port}"]
        stack.enter_context(_running(command, folder, WEBKIT_DISABLE_COMPOSITING_MODE="1"))
        self._http = httpx.Client(
            base_url=f"http://127.0.0.1:{port}/session", timeout=PATIENCE, trust_env=False
        )
        stack.enter_context(self._http)
        until(lambda: _listening(port), "WebKitWebDriver")
        window = {"binary": sys.executable, "args": [str(Path(__file__).with_name("webkit_browser.py"))]}
        wishes = {"alwaysMatch": {"webkitgtk:browserOptions": window}}
        session = self._post(f"http://127.0.0.1:{port}/session", capabilities=wishes)["sessionId"]
        self._http.base_url = self._http.base_url.join(session)

    def goto(self, url):
        self._post("url", url=url)

    def _run(self, expression):
        return self._post("execute/sync", script=f"return {expression}", args=[])

    def _act(self, actions):
        self._post("actions", actions=actions)

    def _post(self, path, **body):
        answer = self._http.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]


class Firefox(Tab):
    """By WebDriver BiDi, which it speaks without a driver."""

    program = "firefox-esr"

    def __init__(self, stack, folder):
        (folder / "user.js").write_text(_FIREFOX)
        command = [self.program, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
        log = stack.enter_context(_running(command, folder))
        address = until(lambda: re.search(r"ws://[\d.]+:\d+\n", log.read_text()), "Firefox")[0].strip()
        self._socket = stack.enter_context(connect(f"{address}/session", proxy=None))
        self._ids = itertools.count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def _run(self, expression):
        target = {"context": self._context}
        answer = self._send("script.evaluate", expression=expression, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    def _act(self, actions):
        self._send("input.performActions", context=self._context, actions=actions)

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def opened(engine, folder, *more):
    if engine is not Chromium and not shutil.which(engine.program) and not os.environ.get("CI"):
        pytest.skip(f"{engine.program} is not installed")
    with ExitStack() as stack:
        yield engine(stack, folder, *more)


@contextmanager
def _running(command, folder, **settings):
    log = folder / "browser.log"
    with log.open("w") as output:
        environment = {**os.environ, "HOME": str(folder), **settings}
        process = subprocess.Popen(
            command, stdout=output, stderr=output, env=environment, start_new_session=True
        )
    try:
        yield log
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE)


def _listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
