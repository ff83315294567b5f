import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, assert_accessible, assert_no_sideways_scroll

from sushigo.coach.naming import move_name
from sushigo.coach.puzzles.collection import in_rotation, shipped
from sushigo.i18n import speaking
from sushigo.site.core.board_link import board_link

PUZZLES = in_rotation()


def tap(page, card):
    page.locator(f".position-hand button[data-card={card}]").first.click()


@pytest.mark.both_hosts
def test_a_wrong_answer_then_the_right_one_and_progress_is_remembered(page, host):
    puzzle = next(p for p in PUZZLES if p.rules.players == 5 and all(len(move) == 1 for move in p.chances))
    *_better, (worst,) = puzzle.chances
    page.goto(f"/puzzles/{puzzle.id}?players=5")
    tap(page, worst)
    expect(page.locator("#verdict")).to_contain_text("Not that one")
    expect(page.locator("#form")).to_contain_text("Puzzle rating")
    expect(page.locator("#afterwards")).to_be_hidden()
    tap(page, puzzle.best[0])
    expect(page.locator("#verdict")).to_contain_text("That's the one!")
    expect(page.locator("#verdict .coach-chance")).to_have_count(len(puzzle.chances))
    expect(page.locator("a.lesson").first).to_have_attribute(
        "href", f"{host.base}/learn/lesson/{puzzle.themes[0]}"
    )
    expect(page.locator("#verdict .reason-more").first).to_have_text("Why?")
    expect(page.locator("#try-lines")).to_have_attribute("href", host.base + board_link(puzzle.view()))
    assert_no_sideways_scroll(page)
    assert_accessible(page)

    with page.expect_navigation():
        page.click("#next")
    following = shipped()[page.url.rpartition("/")[2].removesuffix("?players=5")]
    assert following.rules.players == 5 and following != puzzle
    page.click("#show-clue")
    expect(page.locator("#clue")).to_be_visible()
    page.click("#give-up")
    expect(page.locator("#verdict")).to_contain_text("The answer")

    page.goto("/puzzles")
    expect(page.locator("#tally")).to_have_text(f"Solved: 1 of {len(PUZZLES)}")
    page.get_by_text("Choose the kind").click()
    page.select_option("[name=players]", "5")
    expect(page.locator("#count")).to_have_text(f"{sum(p.rules.players == 5 for p in PUZZLES)} puzzles")
    expect(page.locator("#carry-on")).to_have_attribute("href", f"{host.base}/puzzles/next?players=5")
    for one, standing in ((puzzle, "solved"), (following, "tried")):
        expect(page.locator(f"[data-puzzle='{one.id}']")).to_have_attribute("data-standing", standing)
    assert_no_sideways_scroll(page)
    assert_accessible(page)


def test_two_cards_with_chopsticks_by_keyboard_in_spanish(new_page):
    puzzle = next(p for p in PUZZLES if not p.rules.party and len(set(p.best)) == 2)
    page = new_page(size=DESKTOP, locale="es", color_scheme="dark")
    page.goto("/puzzles")
    page.goto(f"/puzzles/{puzzle.id}")
    first, second = (page.locator(f".position-hand button[data-card={card}]").first for card in puzzle.best)
    second.press("Enter")
    first.press("Enter")  # a change of mind, which plays nothing
    expect(first).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#verdict")).to_be_hidden()
    expect(page.locator(".picker-options")).to_contain_text("¿Cómo la juegas?")
    with speaking("es"):
        page.get_by_role("button", name=move_name(puzzle.view(), puzzle.best), exact=True).press("Enter")
    expect(page.locator("#verdict")).to_contain_text("¡Esa es!")
    expect(page.locator("#verdict")).to_be_focused()
    page.go_back()
    expect(page.locator(f"[data-puzzle='{puzzle.id}']")).to_have_attribute("data-standing", "perfect")
