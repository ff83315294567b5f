"""The analysis board in a browser, as someone at a real table uses it."""

import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, assert_no_sideways_scroll, expect_errors


def tap(page, cards):
    for card in cards.split():
        page.click(f"#keys [data-card={card}]")


@pytest.mark.both_hosts
def test_a_position_is_tapped_in_followed_and_branched(page):
    page.goto("/board")
    tap(page, "squid tempura tempura sashimi pudding maki3 dumpling egg")
    page.click("#next-row")
    tap(page, "wasabi maki2")
    page.click("#ask")
    expect(page.locator("#problem")).to_contain_text("Seat 3's table: it should have 1 card, not 0")
    tap(page, "pudding")
    page.click("#ask")
    expect(page.locator("#advice .coach-choice")).to_have_count(2)

    for card in ("squid", "egg", "tempura"):
        page.click(f"#word-{card}")
    page.click("#play")
    expect(page.locator("#cards-seen")).to_be_visible()
    tap(page, "maki1 maki1 sashimi sashimi salmon dumpling pudding")
    page.click("#seen")
    expect(page.locator("#word-salmon")).to_be_visible()
    expect(page.locator("#guessed")).to_have_count(0)

    page.click("#node-0")
    expect(page.locator("#when")).to_have_text("Round 1, turn 2")
    page.click("#word-pudding")
    page.click("#play")
    expect(page.locator("#guessed")).to_be_visible()
    page.reload()
    expect(page.locator("#branches .board-chance")).to_have_count(2)
    assert_no_sideways_scroll(page)
    assert_accessible(page)

    page.get_by_label("Remove Line A").click()
    expect(page.locator("#branches")).to_have_count(0)
    page.go_back()
    expect(page.locator("#branches > li")).to_have_count(2)
    page.go_back()
    expect(page.locator(".board-editor .piece")).to_have_count(11)


def test_back_finds_the_last_cards_though_the_question_overtook_their_saving(page):
    page.goto("/board")
    expect(page.locator("#keys")).to_be_visible()
    saves = []
    page.route(
        "**/board/show",
        lambda route: saves.append(route) if route.request.post_data_json["editing"] else route.continue_(),
    )
    tap(page, "squid tempura tempura sashimi pudding maki3 dumpling egg egg")
    with page.expect_response("**/board/show"):
        page.click("#ask")
    page.unroute_all()
    expect(page.locator("#advice")).to_be_visible()
    page.go_back()
    expect(page.locator(".board-editor .piece")).to_have_count(9)


def test_a_damaged_link_says_so_and_offers_a_new_position(page):
    expect_errors(page, "422")
    page.goto("/board#1.ePnP4S4JIzmI")
    expect(page.locator("#trouble")).to_contain_text("This link is damaged")
    page.get_by_text("New position").click()
    expect(page.locator("#keys")).to_be_visible()
