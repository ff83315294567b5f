"""The scorekeeper in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import (
    DESKTOP,
    assert_accessible,
    assert_no_sideways_scroll,
    call_site,
    expect_errors,
    held_back,
    places,
)
from support.pad_page import enter, expect_totals, join, open_pad, tap

ROUND = (
    "squid egg wasabi tempura tempura maki3 pudding chopsticks",
    "sashimi sashimi sashimi maki2 maki1 dumpling dumpling salmon",
    "dumpling salmon salmon pudding pudding maki2 tempura egg",
    "tempura maki2 squid sashimi dumpling dumpling dumpling maki3",
)


def key_in(page, text):
    for key in text:
        page.locator("#digits").get_by_role("button", name=key.replace("-", "Minus"), exact=True).click()


def count_taps(page):
    page.evaluate("() => { window.taps = 0; addEventListener('click', () => taps++, true); }")


def fill_in(page, code, *tables):
    """The same cards in all three rounds."""
    for round in range(3):
        for seat, cards in enumerate(tables):
            box = {"cards": cards.split(), "dipped": [], "done": True, "stamp": "s"}
            assert page.request.put(f"/api/score/games/{code}/boxes/{round}/{seat}", data=box).ok
    page.reload()


def check_page(page):
    assert_no_sideways_scroll(page)
    assert_accessible(page)


@pytest.mark.both_hosts
def test_a_whole_game_from_names_to_rematch(page):
    page.goto("/score")
    for seat, name in enumerate(["Ana", "Bo", "<b>Cy</b>", "Di"]):
        if seat > 1:
            page.click("#add-player")
        page.get_by_label(f"Player {seat + 1}", exact=True).fill(name)
    page.click("#start")
    expect(page.locator("#steps")).to_contain_text("Deal 8 cards")
    count_taps(page)
    enter(page, ROUND[0])
    page.click("dialog [data-card=squid]")
    for cards in ROUND[1:]:
        tap(page, cards)
        page.click("#next")
    expect_totals(page, 16, 16, 6, 15)
    assert page.evaluate("() => taps") == 38  # one to begin, 32 cards, one question, one after each player
    expect(page.locator("#working-0")).to_contain_text("Squid nigiri on wasabi +9")
    enter(page, "egg", "salmon", "egg", "pudding")
    enter(page, "tempura", "tempura", "squid", "egg")
    expect_totals(page, 17, 12, 16, 16)
    expect(page.locator("#verdict")).to_contain_text("Ana wins with 17!")
    check_page(page)
    page.click("#rematch")
    expect_totals(page, 0, 0, 0, 0)
    page.goto("/score")
    expect(page.get_by_label("Player 3", exact=True)).to_have_value("<b>Cy</b>")
    expect(page.locator("#unfinished")).to_contain_text("Go on with round 1")


@pytest.mark.parametrize("names", [["Ana", "Bo"], [letter * 30 for letter in "ABCDE"]])
def test_the_offer_to_go_on_moves_no_field_when_it_comes_late(page, names):
    call_site(page, "POST", "/api/score/games", {"names": names, "rules": {}})
    with held_back(page, "**/api/score/games"):
        page.goto("/score")
        expect(page.locator("#names input")).to_have_count(2)
        before = places(page, "#names input")
    expect(page.locator("#unfinished")).to_contain_text("Go on with round 1")
    assert places(page, "#names input") == before
    assert_no_sideways_scroll(page)


def test_party_asks_only_what_the_cards_cannot_tell(new_page):
    page = new_page(color_scheme="dark")
    open_pad(
        page, edition="party", menu=["uramaki", "eel", "tofu", "miso", "takeout", "special-order", "fruit"]
    )
    page.click("#enter")
    expect(page.locator("#keys [data-card=tempura], #keys [data-card=takeout]")).to_have_count(0)
    tap(page, "eel special-order turned turned")
    page.get_by_role("button", name="1st: 8").click()
    check_page(page)
    page.click("#next")
    page.click("dialog [data-card=eel]")
    tap(page, "uramaki3 squid squid squid squid")
    page.click("#next")
    expect_totals(page, 7 + 4 + 8, 5 + 12)
    expect(page.locator("#warnings")).to_contain_text("4 × Squid nigiri, but the box holds 3")


def test_counts_editing_and_undo_by_keyboard_survive_a_reload(new_page):
    page = new_page(DESKTOP)
    open_pad(page, variants=["dummy"])
    page.press("#enter", "Enter")
    page.press("#mode", "Enter")
    page.get_by_label("Maki: rolls in all", exact=True).focus()
    for key in ("7", "Tab", "4"):
        page.keyboard.press(key)
    assert_accessible(page)
    page.press("#next", "Enter")
    page.press("#mode", "Enter")
    for card in ("maki3", "egg"):
        page.press(f"#keys [data-card={card}]", "Space")
        page.press("#next", "Enter")
    expect_totals(page, 16, 3, 1)
    page.get_by_label("Ana, round 1: 16. Change").press("Enter")
    page.get_by_label("Remove Tempura").first.press("Enter")
    page.get_by_role("button", name="Clear").press("Enter")
    page.reload()
    page.press("#undo", "Enter")
    page.press("#back", "Enter")
    expect_totals(page, 11, 3, 1)


def test_a_lost_connection_and_a_closed_page_lose_nothing(page):
    expect_errors(page, "ERR_INTERNET_DISCONNECTED")
    code = open_pad(page)
    expect(page.locator("#enter")).to_be_visible()
    page.context.set_offline(True)
    enter(page, "squid", "egg")
    enter(page, "tempura tempura", "salmon")
    expect(page.locator("#connection")).to_contain_text("No connection")
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto(f"/score/{code}")
    expect_totals(page, 8, 3)
    expect(page.locator("#connection")).to_be_hidden()


def test_own_phones_and_a_clash_between_two(page, new_page):
    open_pad(page, whose="Ana")
    page.click("#invite")
    expect(page.locator("#invitation img")).to_have_js_property("complete", True)
    guest = new_page(locale="es")
    expect_errors(guest, "ERR_INTERNET_DISCONNECTED")
    join(guest, page.input_value("#link"), "Bo")
    page.keyboard.press("Escape")
    enter(guest, "egg")
    expect(page.locator("#waiting")).to_have_text("Round 1 is waiting for Ana.")
    enter(page, "squid")
    expect_totals(guest, 3, 1)

    guest.context.set_offline(True)
    guest.get_by_label(re.compile("Bo, ronda 1")).click()
    tap(guest, "salmon")
    page.get_by_label(re.compile("Bo, round 1")).click()
    tap(page, "squid")
    page.click("#next")
    expect_totals(page, 3, 4)
    guest.context.set_offline(False)
    expect(guest.locator("dialog[open]")).to_contain_text("Otro teléfono también anotó la ronda 1 de Bo")
    expect_totals(page, 3, 4)
    guest.get_by_role("button", name="Dejar la mía").click()
    expect_totals(page, 3, 3)


@pytest.mark.both_hosts
def test_a_four_player_round_by_points_takes_at_most_14_taps_with_its_puddings(new_page):
    page = new_page({"width": 320, "height": 568})
    open_pad(page, ["Alexandrina", "Alexandrino", "Cy", "Di"])
    count_taps(page)
    page.click("#enter")
    page.click("#by-points")
    for points, puddings in (("14", 1), ("22", 0), ("11", 2), ("17", 1)):
        key_in(page, points)
        page.get_by_role("button", name=f"Pudding × {puddings}").click()
    expect_totals(page, 14, 22, 11, 17)
    assert page.evaluate("() => taps") == 14  # one of them chooses points, which is remembered
    for numbers in (["10", "0", "9", "3"], ["5", "9", "3", "1"]):
        page.press("#enter", "Enter")
        for points in numbers:
            expect(page.locator("#points")).to_have_value("")
            page.keyboard.type(f"{points}\n")
    expect_totals(page, 29, 25, 29, 21)
    expect(page.locator("#verdict")).to_contain_text("Cy wins with 29!Level on points")
    expect(page.locator("#share-picture")).to_be_visible()
    names = page.locator("#totals .who > :last-child")
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")
    check_page(page)


def test_a_number_beside_cards_leaves_the_race_open_until_it_is_settled(page):
    open_pad(page, edition="party", menu=["maki", "eel", "tofu", "miso", "soy", "special-order", "fruit"])
    page.click("#enter")
    page.click("#mode")
    page.fill("#count-maki1", "2")
    page.fill("#count-special-order", "1")
    page.click("#next")
    expect(page.locator("dialog .answers [data-card]")).to_have_count(2)
    page.click("dialog [data-card=maki2]")
    page.click("#by-points")
    page.click("#maki")
    page.fill("#rolls-1-maki1", "5")
    expect(page.locator(".prize")).to_have_text(["+3", "+6"])
    page.keyboard.press("Escape")
    key_in(page, "-3")
    page.get_by_role("button", name="One more: Two oranges").click()
    check_page(page)
    page.click("#next")
    expect(page.locator("#unsettled")).to_contain_text("Maki is scored for Ana as if")
    expect(page.get_by_label("Ana, round 1: 6, not final")).to_have_text("6?")
    page.get_by_role("button", name="Settle the race").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#totals .total")).to_have_text(["3", re.compile("[-−]3")])
    expect(page.locator("#unsettled")).to_have_count(0)


def test_going_back_from_a_change_never_unscores_a_finished_game(page):
    fill_in(page, open_pad(page), "wasabi squid", "egg")
    page.get_by_label("Ana, round 1").click()
    tap(page, "salmon")
    page.go_back()
    expect(page.locator("dialog[open]")).to_contain_text("Which nigiri sat on wasabi?")
    page.keyboard.press("Escape")
    expect(page.locator("#unsettled")).to_contain_text("a change is unfinished")
    expect_totals(page, 9, 3)
    page.get_by_role("button", name="Drop the change").click()
    page.get_by_label("Bo, round 1").click()
    page.get_by_role("button", name="Clear").click()
    tap(page, "egg salmon")
    page.click("#undo")
    tap(page, "squid")
    page.go_back()
    expect_totals(page, 9, 6)
    expect(page.locator("#unsettled")).to_have_count(0)


def test_two_connected_phones_never_add_their_cards_together(page, new_page):
    code, guest = open_pad(page, ["Ana", "Bo", "Cy"]), new_page()
    join(guest, f"/score/{code}", "Bo")
    page.get_by_label("Bo, round 1").click()
    guest.click("#enter")
    tap(guest, "egg")
    expect(page.locator("#editor")).to_contain_text("Another phone has changed this box")
    tap(page, "squid")
    expect(page.locator("dialog[open]")).to_contain_text("Another phone also entered")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Choose").click()
    expect(page.locator("#tray button")).to_have_attribute("aria-label", "Remove Squid nigiri")
    page.get_by_role("button", name="Keep theirs").click()
    expect(page.locator("#tray button")).to_have_attribute("aria-label", "Remove Egg nigiri")
    page.get_by_role("button", name="Ana", exact=True).click()
    expect(page.locator("#next")).to_have_text("Next: Cy")
    page.get_by_role("button", name="Bo", exact=True).click()
    page.get_by_role("button", name="Leave it to them").click()
    expect(page.locator("#board")).to_be_visible()


def test_an_unsent_box_in_the_first_format_outlives_a_refused_card(page):
    expect_errors(page, "422")
    code = open_pad(page)
    unsent = [
        {"code": code, "round": 0, "seat": seat, "stamp": f"s{seat}", "after": [""],
         "entry": {"cards": cards, "dipped": None, "places": [], "done": True}}
        for seat, cards in enumerate([["squid", "eel"], ["egg"]])
    ]  # fmt: skip
    store = "value => localStorage.setItem('sushigo.score.unsent', JSON.stringify({ version: 1, value }))"
    page.evaluate(store, unsent)
    page.reload()
    expect(page.locator("#unsettled")).to_contain_text("Eel is a Party card")
    page.get_by_text("Correct it").click()
    page.get_by_label("Remove Eel").click()
    page.click("#back")
    expect_totals(page, 3, 1)


def test_the_screen_is_kept_awake_and_names_can_change(page):
    page.add_init_script("navigator.wakeLock.request = async (type) => ({ type: (window.awake = type) })")
    open_pad(page)
    page.click("#settings")
    page.get_by_label("Player 2", exact=True).fill("Bea")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#totals")).to_contain_text("Bea")
    assert page.evaluate("() => window.awake") == "screen"


def test_the_set_up_helper_leads_to_a_pad_that_prints_on_one_page(page):
    page.goto("/score/setup")
    page.check("[name=edition][value=party]")
    page.check("[name=players][value='8']")
    expect(page.locator("#gist")).to_contain_text("Deal 7 each. Add 7, 5, then 3 desserts.")
    page.get_by_text("Print a pad for it").click()
    expect(page.locator(".blank-pad tr").first.locator("td")).to_have_count(8)
    check_page(page)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1
