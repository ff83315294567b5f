"""Each of Party's action cards, used on the page."""

import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, assert_no_sideways_scroll
from support.games import staged
from support.table_page import awaited, cards_on_mat, confirm, pick, press, sit_at

from sushigo import Rules


@pytest.fixture
def table(page):
    """Sits down after some scripted turns, with `holding` in hand: (seat, card) pairs."""

    def table(specials, turns, holding, **options):
        rules = Rules("party", 3, menu=["maki", "tempura", "sashimi", "tofu", *specials, "pudding"])
        game = staged(rules, turns, [(len(turns), seat, card) for seat, card in holding])
        for cards in turns:
            for seat, card in enumerate(cards):
                game.play(seat, [card])
        return sit_at(page, game, **options)

    yield table
    assert_no_sideways_scroll(page)


def answer(page, token):
    press(page, f'[data-token="{token}"]')


def test_chopsticks_take_a_second_card_after_the_reveal(page, table):
    table(["chopsticks", "wasabi"], [("chopsticks", "tofu", "tofu")], [(0, "wasabi"), (0, "squid")])
    answer(page, "use:chopsticks")
    expect(page.locator("#prompt-help")).to_contain_text("a second after the reveal")
    pick(page, "wasabi")
    confirm(page)
    expect(page.locator("#prompt-title")).to_contain_text("second card")
    pick(page, "squid")
    expect(page.locator("#hand .card-badge:visible")).to_have_text("+9")
    confirm(page)
    assert cards_on_mat(page) == ["squid"]
    expect(page.locator("#mine .piece.dipped")).to_be_visible()
    expect(page.locator("#news")).to_contain_text("Ana used chopsticks")


def test_a_spoon_asks_and_another_person_chooses_what_to_give(page, new_page, table):
    holding = [(0, "sashimi"), (1, "sashimi"), (1, "squid"), (1, "egg")]
    code = table(["spoon", "wasabi"], [("spoon", "tofu", "tofu")], holding, bots=["easy"])
    friend = new_page()
    friend.goto("/join")
    assert friend.request.post(f"/api/tables/{code}/seats", data={"name": "Bo"}).ok
    friend.goto(f"/t/{code}")
    answer(page, "use:spoon")
    pick(page, "sashimi")
    press(page, "#confirm")
    pick(friend, "sashimi")
    press(friend, "#confirm")
    expect(friend.locator("#prompt-help")).to_contain_text("Ana is choosing what to ask for")
    answer(page, "ask:nigiri")
    expect(page.locator('[data-token="ask:squid"]')).to_be_visible()
    assert_accessible(page)
    press(page, "#confirm")
    expect(friend.locator("#prompt-title")).to_have_text("Ana asks you for: Nigiri")
    expect(page.locator("#prompt-title")).to_have_text("Waiting for Bo")
    pick(friend, "egg")
    confirm(friend)
    expect(page.locator("#news")).to_contain_text("Bo gave Egg nigiri to Ana")
    assert cards_on_mat(page) == ["sashimi", "egg"]


def test_a_menu_shows_four_cards_to_its_owner_alone(page, new_page, table):
    code = table(["menu", "wasabi"], [("tofu", "tofu", "tofu")], [(0, "menu")])
    pick(page, "menu")
    confirm(page)
    expect(page.locator("#hand .card")).to_have_count(4)
    tv = new_page()
    tv.goto(f"/t/{code}/tv")
    expect(tv.locator("#prompt-help")).to_contain_text("Ana is reading the menu")
    assert tv.locator(".card").count() == 0
    ordered = page.locator("#hand [aria-disabled=false]").first.get_attribute("data-card")
    pick(page, ordered)
    confirm(page)
    assert sorted(cards_on_mat(page)) == sorted(["tofu", ordered])
    expect(tv.locator("#news")).to_contain_text("Ana ordered")


@pytest.mark.both_hosts
def test_a_takeout_box_turns_over_the_chosen_cards(page, table):
    turns = [("sashimi", "tofu", "maki2"), ("squid", "tofu", "maki2"), ("tempura", "tofu", "maki1")]
    table(["takeout", "wasabi"], turns, [(0, "takeout")])
    pick(page, "takeout")
    confirm(page)
    expect(page.locator("#confirm")).to_have_text("Keep all")
    answer(page, "turn:2")
    answer(page, "turn:0")
    expect(page.locator("#confirm")).to_have_text("Turn over +4")
    confirm(page)
    assert cards_on_mat(page) == ["turned", "turned", "squid"]


def test_a_special_order_copies_from_the_hand_and_as_an_extra_card(page, table):
    turns = [("tempura", "tofu", "tofu"), ("squid", "tofu", "tofu"), ("chopsticks", "egg", "egg")]
    table(["special-order", "chopsticks"], turns, [(0, "special-order"), (0, "special-order")])
    awaited(page)
    answer(page, "use:chopsticks")
    pick(page, "special-order")
    expect(page.locator("#confirm")).to_be_hidden()
    answer(page, "copy:tempura")
    expect(page.locator("#confirm")).to_contain_text("+5")
    confirm(page)
    pick(page, "special-order")
    confirm(page)
    expect(page.locator("#prompt-title")).to_contain_text("copy which card")
    answer(page, "copy:squid")
    confirm(page)
    assert cards_on_mat(page) == ["tempura", "tempura", "squid", "squid"]
