import json

import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, assert_no_sideways_scroll, call_site
from support.games import random_game
from support.table_page import awaited, step_of

from sushigo import Game, Rules

SLOW = {"timeout": 300_000}  # the first search in a new install compiles
MENU = ["maki", "tempura", "eel", "tofu", "chopsticks", "takeout", "ice-cream"]


@pytest.mark.parametrize(
    ("query", "message"), [("pick=99&move=egg", "pick: 99 is not"), ("pick=0&move=eel", "not a legal move")]
)
def test_a_reason_for_a_move_that_is_not_there_is_refused(client, query, message):
    answer = client.post(f"/review/upload/why?seat=0&{query}", json=random_game(Rules(), 1).record())
    assert answer.status_code == 422
    assert message in answer.json()["error"]


@pytest.mark.browser
@pytest.mark.both_hosts
def test_a_mistake_is_tried_again_before_its_answer_shows_and_back_returns_to_it(page):
    record = {**random_game(Rules("party", 2, menu=MENU), 3).record(), "bots": ["easy", None]}
    page.goto("/review")
    upload = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(record).encode()}
    page.set_input_files("#review-file", upload)
    page.select_option("#review-seat", "1")
    expect(page.locator("#assumes")).to_contain_text("against the bots at this table", **SLOW)
    review = page.evaluate("history.state.study.review")
    expect(page.locator("#accuracy")).to_have_text(f"Accuracy: {int(review['accuracy'] + 0.5)} of 100")
    picks, marks = review["picks"], page.locator(".review-marks button")

    def slip(fits):
        return next(at for at in review["slips"] if fits([mark["move"] for mark in picks[at]["moves"]]))

    simple = slip(lambda moves: all(len(move) == 1 and ":" not in move[0] for move in moves))
    best, played = picks[simple]["moves"][0], picks[simple]["played"]
    marks.nth(simple).click()
    page.locator(f".position-hand [data-card={played['move'][0]}]").first.click()
    expect(page.locator("#reply")).to_contain_text("Try another")
    hidden = ".review-stage .coach-choice, .review-habit, #try-lines, .position-hand .chip.good"
    assert page.locator(hidden).count() == 0
    assert "Better" not in page.locator("#report").text_content()
    assert_accessible(page)
    page.locator(f".position-hand [data-card={best['move'][0]}]").first.click()
    expect(page.locator("#verdict")).to_contain_text(f"You found it: “{best['name']}”")
    expect(page.locator("#verdict .reason-more").first).to_have_text("Why?", **SLOW)
    chance = page.locator("#verdict .coach-choice:has(.chip.good) .coach-chance").first.inner_text()
    assert int(chance.partition("%")[0]) == pytest.approx(100 * best["win_chance"], abs=0.5)
    expect(page.locator("#outlook")).to_contain_text("At this table, good play wins")
    expect(page.locator("#verdict .review-habit")).to_contain_text(picks[simple]["habit"]["name"])
    assert_no_sideways_scroll(page)

    views = {game.step: game.view(1) for game, _moves in Game.steps(record)}
    action = next(at for at, pick in enumerate(picks) if views[pick["step"]].phase != "pick")
    marks.nth(action).click()
    page.click("#play-on")
    page.wait_for_url("**/t/*")
    awaited(page)
    view = call_site(page, "GET", f"/api/tables/{page.url.rpartition('/')[2]}/view")
    assert (step_of(page), view["legal"]) == (picks[action]["step"], views[view["step"]]["legal"])
    page.go_back()
    expect(marks.nth(action)).to_have_attribute("aria-current", "step")
    expect(page.locator("#play-on")).to_be_in_viewport()
    expect(page.locator("#review-seat")).to_have_value("1")
    page.reload()
    marks.nth(simple).click()
    expect(page.locator("#verdict")).to_contain_text("You found it")


@pytest.mark.parametrize(("cuts", "shown"), [(2, "Accuracy"), (3, "The review was cut short")])
def test_a_review_that_is_cut_short_is_asked_for_twice_more(page, cuts, shown):
    cut = {"content_type": "text/event-stream", "body": 'data: {"done": 1, "of": 27}\n\n'}
    page.route("**/review/upload/run?*", lambda route: route.fulfill(**cut), times=cuts)
    page.goto("/review")
    record = json.dumps(random_game(Rules("base", 5), 1).record()).encode()
    page.set_input_files("#review-file", {"name": "a.json", "mimeType": "application/json", "buffer": record})
    expect(page.locator("#accuracy, #review-status [role=alert]")).to_contain_text(shown, **SLOW)
