"""The table as a game: cards that fill the room, numbers on request, face-down picks, reactions and sound."""

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, PHONE, open_table
from support.games import positions, staged
from support.table_page import any_move, awaited, confirm, dismiss_bill, pick, press, sit_at

from sushigo import Rules
from sushigo.site.play.display import public_display

PARTY = Rules("party", 3, menu=["maki", "eel", "tofu", "miso", "spoon", "wasabi", "ice-cream"])
SHAPES = Rules("party", 3, menu=["maki", "onigiri", "tofu", "miso", "spoon", "wasabi", "ice-cream"])
ONIGIRI = [f"onigiri-{shape}" for shape in ("circle", "triangle", "square", "rectangle")]

COUNT_NOTES = """window.notes = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) { window.notes += 1; start.call(this, when); };"""


def after(rules, turns, extra=()):
    game = staged(rules, turns, extra)
    for cards in turns:
        for seat, card in enumerate(cards):
            game.play(seat, card)
    return game


def shown(game):
    return public_display(game, game.view(0), ["Ana", "Bo", "Cy"][: game.rules.players])


@pytest.mark.parametrize(
    ("rules", "cards", "sets", "held"),
    [
        (Rules("base", 3), ["sashimi"] * 2, 0, 2),
        (Rules("base", 3), ["sashimi"] * 3, 1, 0),
        (Rules("base", 3), ["tempura"] * 5, 2, 1),
        (Rules("base", 3), ["dumpling"] * 4, 0, 0),
        (Rules("base", 3), ["dumpling"] * 5, 1, 0),
        (Rules("base", 3), ["wasabi", "squid"], 1, 0),
        (Rules("base", 3), ["squid"] * 2, 0, 0),
        (PARTY, ["eel"], 0, 0),
        (PARTY, ["eel"] * 2, 1, 0),
        (PARTY, ["tofu"] * 2, 1, 0),
        (PARTY, ["tofu"] * 3, 0, 0),
        (PARTY, ["miso"], 0, 0),
        (SHAPES, [*ONIGIRI[:3], ONIGIRI[0]], 0, 0),
        (SHAPES, ONIGIRI, 1, 0),
    ],
)
def test_a_stack_knows_its_finished_sets(rules, cards, sets, held):
    game = after(
        rules, [(card, "maki2", "maki3") for card in cards[:3]] + [(c, "salmon", "egg") for c in cards[3:]]
    )
    (stack,) = shown(game)["seats"][0]["groups"]
    assert (stack["sets"], stack["held"]) == (sets, held)


def test_the_leader_of_a_race_is_crowned_and_clashing_soups_upset_their_owners():
    display = shown(after(PARTY, [("maki1", "maki3", "maki3"), ("miso", "egg", "miso")]))
    assert [mat["groups"][0]["leads"] for mat in display["seats"]] == [False, True, True]
    assert (display["upset"], display["calls"]) == ([0, 2], [])


@pytest.mark.parametrize(
    ("rules", "size"),
    [(Rules("base", 2), PHONE), (Rules("party", 8, menu="big-banquet"), DESKTOP)],
    ids=["two", "eight"],
)
def test_the_cards_fill_their_trays_and_stay_on_them(new_page, rules, size):
    page = new_page(size)
    sit_at(page, next(game for game in positions(rules, seed=3) if game.turn == 5))
    awaited(page)
    spills = """scale => [...document.querySelectorAll(".tray")].some((tray) => {
        tray.style.setProperty("--piece", `${scale * parseFloat(tray.style.getPropertyValue("--piece"))}px`);
        return tray.firstChild.offsetHeight > tray.clientHeight;
    })"""
    assert not page.evaluate(spills, 1)
    assert page.evaluate(spills, 1.1)


def test_numbers_wait_for_a_tap_or_the_remembered_switch(page):
    sit_at(page, after(Rules("base", 2), [("tempura", "maki2"), ("squid", "egg")], [(2, 0, "tempura")]))
    awaited(page)
    numbers = page.locator(":is(.card-badge, .group-points, .group-note, .mat-gain):visible")
    expect(numbers).to_have_count(0)
    assert "Tempura, 1 of 2" in page.locator("#mine").aria_snapshot()
    assert "leads with 2" in page.locator("#races").aria_snapshot()
    pick(page, "tempura")
    expect(numbers).to_have_text(["+5"])
    press(page, "#mine .mat")
    expect(page.locator("dialog[open]")).to_contain_text("+3 this round so far")
    page.keyboard.press("Escape")
    press(page, "#show-numbers")
    page.reload()
    expect(page.locator("#mine .group-note")).to_be_visible()


def test_a_pick_lies_face_down_then_chopsticks_call_out_and_a_face_lights_up(page, server):
    turns = [("tempura", "chopsticks")]
    game = after(Rules("base", 2), turns, [(1, 0, "tempura"), (1, 1, "egg"), (1, 1, "squid")])
    code = sit_at(page, game, bots=[])
    token = server.http.post(f"/api/tables/{code}/seats", json={"name": "Bo"}).json()["token"]
    awaited(page)
    theirs = page.locator('.mat[data-seat="1"]')
    expect(theirs.locator(".dish img")).to_be_hidden()
    move = {"step": game.step, "move": ["egg", "squid"]}
    server.http.post(f"/api/tables/{code}/moves", headers={"Authorization": f"Bearer {token}"}, json=move)
    expect(theirs.locator(".dish img")).to_be_visible()
    assert "squid" not in theirs.inner_html()
    expect(page.locator(".speech, .mat .avatar:not([data-mood=neutral])")).to_have_count(0)
    pick(page, "tempura")
    press(page, "#confirm")
    expect(page.locator('.speech[data-speaker="1"]')).to_have_text("Sushi Go!")
    expect(page.locator("#mine .avatar")).to_have_attribute("data-mood", "happy")
    expect(page.locator("#mine .star")).to_be_visible()


def test_sound_is_offered_once_and_is_on_for_a_child_until_turned_off(page):
    page.add_init_script(COUNT_NOTES)

    def notes_in_a_move(**options):
        open_table(page, seed=1, **options)
        awaited(page)
        offered = page.locator("#sound-on").is_visible()
        any_move(page)
        awaited(page, 0)
        return offered, page.evaluate("notes") > 0

    assert notes_in_a_move(helpers=[0]) == (False, True)
    assert notes_in_a_move() == (True, False)
    press(page, "#sound-off")
    assert notes_in_a_move(helpers=[0]) == (False, False)


def test_the_review_comes_before_the_download(page):
    sit_at(page, next(game for game in positions(Rules("base", 2), 1) if (game.round, game.turn) == (2, 9)))
    while awaited(page) == "continue":
        dismiss_bill(page)
    confirm(page)
    while awaited(page, 99) == "continue":
        dismiss_bill(page)
    expect(page.locator("#review, #download")).to_have_text(["Review the game", "Download the record"])
