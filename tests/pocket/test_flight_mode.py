"""A newcomer with only a phone, which saw the site once and has been switched off since."""

import shutil
import warnings
from pathlib import Path

import pytest
from support.engines import Chromium, WebKit, opened

pytestmark = pytest.mark.pocket

TOTALS = "() => [...document.querySelectorAll('#totals .total')].map(one => one.textContent).join()"
NOTE_THE_TABLE = """() => void import(`${document.documentElement.dataset.base}/static/play/scripts/live.js`)
    .then(live => (window.table = live.table.state.table))"""
SET = """([selector, value]) => {
    const field = document.querySelector(selector);
    if (field) field.value = value;
    const tell = type => field.dispatchEvent(new Event(type, { bubbles: true }));
    return field && ["input", "change"].every(tell);
}"""


def look_up_a_tie(tab):
    tab.tap("a[href$='/learn/questions']")
    tab.wait_for("() => document.readyState === 'complete' && location.pathname.endsWith('/questions')")
    tab.wait_for(SET, ["[name=q]", "tie on pudding"])
    tab.wait_for("() => [...document.querySelectorAll('details')].filter(d => d.offsetParent).length < 6")
    assert "pudding" in tab.text("#results #pudding-tie[open]").lower()


def score_a_game(tab):
    tab.tap("a[href$='/score']")
    tab.tap("#start[aria-disabled=false]")
    for round in (1, 2, 3):
        tab.tap("#enter")
        for cards in (["tempura", "tempura", "squid"], ["egg"]):
            for card in cards:
                tab.tap(f"#keys [data-card={card}]")
            tab.tap("#next")
        tab.wait_for(f"() => ({TOTALS})() === '{8 * round},{round}'")
    assert "wins with 24" in tab.text("#verdict")


def play_the_expert_with_a_hint(tab):
    tab.tap("a[href$='/new']")
    tab.tap("label:has([name=players][value='2'])")
    tab.tap("#seat-0")
    tab.tap("dialog [value=ryu]")
    tab.tap("#start")
    tab.wait_for("() => document.body?.dataset.awaiting === 'move'")
    tab.evaluate(NOTE_THE_TABLE)
    assert tab.wait_for("() => window.table")["seats"][1]["bot"] == "ryu"
    tab.tap("#hint")
    assert "%" in tab.text(".coach-choice")
    tab.tap("#hint")
    assert tab.play_to_the_podium() >= 24


def read_the_review(tab):
    tab.tap("#review")
    tab.wait_for("() => document.querySelectorAll('.review-moments > li').length")
    assert "%" in tab.text("#report")


@pytest.mark.parametrize("engine", [Chromium, WebKit])
def test_a_newcomer_looks_up_a_tie_scores_plays_takes_a_hint_and_reads_the_review(
    engine, browser, pocket, tmp_path
):
    (phone := tmp_path / "phone").mkdir()
    switched_on = (engine, phone, *[browser.browser_type] * (engine is Chromium))
    with opened(*switched_on) as tab:
        tab.goto(f"{pocket.url}/")
        tab.wait_for("() => document.documentElement.dataset.offline === 'ready'")
    pocket.stop()
    installed = Path(shutil.copytree(phone, tmp_path / "installed", symlinks=True))

    def visit():
        with opened(*switched_on) as tab:
            for errand in (look_up_a_tie, score_a_game, play_the_expert_with_a_hint):
                tab.goto(f"{pocket.url}/")
                errand(tab)
            read_the_review(tab)

    try:
        visit()
    except AssertionError as error:
        if "page crash" not in str(error):  # JavaScriptCore now and then has a segmentation fault in a worker
            raise
        warnings.warn("WebKit crashed, so the visit is made once more", stacklevel=1)
        shutil.rmtree(phone)
        installed.rename(phone)
        visit()
