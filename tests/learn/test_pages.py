"""Learning in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, assert_no_sideways_scroll, at_most, open_table
from support.learning import (
    play_move,
    play_scene,
    play_to_the_podium,
    reach_beat,
)

from sushigo.learn.library import library

A_VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = [{ lang: "en-GB", localService: true }];
Object.defineProperty(window, "speechSynthesis", {
  value: { getVoices: () => voices, cancel() {}, speak: (words) => spoken.push(words.text) },
});
"""
NO_VOICE = 'Object.defineProperty(window, "speechSynthesis", { value: undefined });'


@pytest.mark.both_hosts
def test_a_wrong_pick_is_explained_and_not_played(page):
    page.goto("/learn/lesson/slips")
    reach_beat(page, 3)
    play_move(page, ["maki1"])
    expect(page.locator("#guide")).to_contain_text("That makes 3 rolls each")
    expect(page.locator("#hand .card")).to_have_count(3)
    expect(page.locator("#hand [data-card=maki2]")).to_contain_text("This one")
    assert_accessible(page)
    play_move(page, ["maki2"])
    expect(page.locator("#guide")).to_contain_text("Four rolls to three")


@pytest.mark.parametrize("id", ["chopsticks", "party-actions"])
def test_a_scene_with_actions_can_be_played_and_its_wrong_answer_is_explained(page, id):
    lesson = library().lessons[id]
    page.goto(f"/learn/lesson/{id}/table")
    play_scene(page, lesson)
    page.locator("#check .option:not([data-right])").first.click()
    expect(page.locator(".verdict")).to_contain_text(str(lesson.question.choices[0].why))
    expect(page.locator(".onward")).to_be_hidden()


def count_with_help(page):
    """Miss each answer twice, and then take the one that is shown."""
    for _try in at_most(100):
        page.wait_for_selector(".number:enabled, #counted")
        if page.locator("#counted").count():
            break
        page.click("#help-me")
        expect(page.locator(".count-help")).to_contain_text("Let's look together.")
        page.click("#help-me")
        page.locator(".number:not(.shown)").first.click()
        expect(page.locator(".count-help")).to_contain_text("It makes")
        page.click(".number.shown")
    return int(page.inner_text(".count-total"))


@pytest.mark.both_hosts
def test_a_childs_game_with_a_head_start_and_counting(page, host):
    page.add_init_script(A_VOICE)
    page.goto("/learn/kids/parents")
    page.fill("[name=name]", "<b>Mia")
    page.check("[name=headStart][value='5']")
    page.click("text=To the games")
    page.click(".rung[href$=tempura]")
    page.wait_for_function("() => spoken.includes('Tempura needs a friend. Two make 5. One alone makes 0.')")
    page.click("#play")
    counted = []

    def no_answers_on_show():
        expect(page.locator("body.big-cards")).to_be_attached()
        assert page.locator(".card-badge, .group-points").count() == 0

    def count():
        assert_accessible(page)
        counted.append(count_with_help(page))
        page.click("#counted")
        expect(page.locator(".count-together")).to_have_count(0)

    play_to_the_podium(page, no_answers_on_show, count)
    (points,) = counted
    expect(page.locator("#podium tr[data-seat='0']")).to_contain_text("<b>Mia")
    expect(page.locator("#podium tr[data-seat='0'] td").last).to_have_text(str(points + 5))
    assert "How many points?" in page.evaluate("() => spoken")
    expect(page.locator("#next-rung")).to_have_attribute("href", f"{host.base}/learn/kids/sashimi")
    page.goto("/learn/kids")
    expect(page.locator(".rung:has(.star:visible)")).to_have_attribute(
        "href", f"{host.base}/learn/kids/tempura"
    )


def test_helpers_come_to_one_seat_of_any_table_when_the_host_gives_them(page):
    code = open_table(page, {"edition": "party", "players": 2}, help=False)
    page.wait_for_selector("body[data-awaiting=move]")
    assert page.locator("#guide, .big-cards").count() == 0
    page.request.post(f"/api/tables/{code}/seat", data={"seat": 0, "helpers": True})
    expect(page.locator(".big-cards #guide")).to_contain_text("Tap a card you like")
    expect(page.locator(".card-badge")).to_have_count(0)


def test_drills_go_on_without_a_voice(page):
    page.add_init_script(NO_VOICE)
    page.goto("/learn/kids/drills")
    cards = page.locator(".count-picture .piece")
    expect(cards.first).to_be_visible()
    expect(page.locator(".listen")).to_be_hidden()
    total = sum({"egg": 1, "salmon": 2, "squid": 3}[card.get_attribute("data-card")] for card in cards.all())
    page.click("#help-me")
    expect(page.locator(".dot")).to_have_count(total)
    page.click(".count-parts")
    expect(page.locator(".dot.counted")).to_have_text("1")
    page.click(f".number[data-value='{total}']")
    expect(page.locator("#stars")).to_contain_text("1 table counted")
    page.click("#counted")
    expect(page.locator(".count-prompt")).to_have_text("How many points?")


def test_finding_every_mistake_is_remembered(page):
    page.goto("/learn/mistakes")
    page.wait_for_selector(".question.next")
    page.locator("#puddings .option").first.click()
    expect(page.locator("#puddings .verdict")).to_contain_text("a pudding stays")
    for culprit in page.locator("[data-right]").all():
        culprit.click()
    expect(page.locator("#puddings .moral")).to_have_text("The mistake: Discarding puddings")
    page.goto("/learn")
    expect(page.locator("a:has(.tick:visible)")).to_have_attribute("href", "/learn/mistakes")


def test_the_scorer_follows_the_cards(page):
    page.goto("/learn/cards")
    page.click("#wasabi [data-try]")
    points = page.locator(".trial-points")
    expect(points).to_have_text(["9", "0"])
    page.click("#add-player")
    page.click("[data-add=pudding]")
    expect(points).to_have_text(["6", "−3", "6"])
    page.click("[aria-label='Take away Wasabi']")
    expect(points).to_have_text(["0", "−3", "6"])
    assert_accessible(page)


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_summary_prints_on_one_page(page, language):
    for edition in ("base", "party"):
        page.goto(f"/learn/summary?edition={edition}&lang={language}")
        page.evaluate("() => document.fonts.ready")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, (edition, paper)


def test_pages_fit_a_phone_and_are_accessible(new_page):
    page = new_page(locale="es", color_scheme="dark")
    for path in ("", "/lesson/pudding"):
        page.goto(f"/learn{path}")
        assert_no_sideways_scroll(page)
        assert_accessible(page)
    for path in ("/rules", "/party", "/cards?edition=party", "/summary?edition=party", "/mistakes", "/kids"):
        page.goto(f"/learn{path}")
        assert_no_sideways_scroll(page)
