import json
import signal

import pytest
from playwright.sync_api import expect
from support.browser import DESKTOP, assert_accessible, assert_no_sideways_scroll, expect_errors
from support.games import positions, random_game
from support.learning import finish_quick_start, play_guided_game
from support.process import ServerProcess
from support.table_page import any_move, awaited, confirm, pick, sit_at, step_of
from support.tables import new_table

from sushigo import Game, Rules
from sushigo.coach.choice import percent
from sushigo.coach.hints import hint

SLOW = {"timeout": 300_000}  # the first search in a new install compiles


def test_help_is_refused_where_the_host_has_it_off_and_to_strangers(client):
    host = new_table(client, bots=["easy"], help=False)
    helped = new_table(client, bots=["easy"])
    for tool in ("hint", "memory"):
        assert client.get(f"/coach/tables/{host.code}/{tool}", headers=host.headers).status_code == 403
        assert client.get(f"/coach/tables/{helped.code}/{tool}", headers=host.headers).status_code == 403
    assert client.get(f"/coach/tables/{helped.code}/memory", headers=helped.headers).status_code == 200
    assert client.get(f"/review/{host.code}").status_code == 409


def test_an_upload_that_is_no_record_is_refused_with_the_reason(client):
    for action in ("check", "run?seat=0", "why?seat=0&pick=0&move=egg", "before?round=0&turn=1"):
        answer = client.post(f"/review/upload/{action}", content=b'{"format": "sushigo/1",\n "rules": }')
        assert (answer.status_code, answer.json()["error"][:18]) == (422, "line 2, column 11:")


def test_half_a_character_in_a_name_is_no_server_error(client):
    record = json.dumps({**random_game(Rules(), 1).record(), "names": ["\ud800", "Bo"]})
    for action in ("check", "before?round=0&turn=1"):
        assert client.post(f"/review/upload/{action}", content=record).status_code in (200, 422)


@pytest.mark.slow
def test_ctrl_c_ends_a_review_with_a_message_and_no_traceback(tmp_path):
    record = random_game(Rules("base", 4), 1).record()
    with ServerProcess(tmp_path) as server:
        with server.http.stream("POST", "/review/upload/run?seat=0", json=record) as answer:
            lines = filter(None, answer.iter_lines())
            next(lines)
            server.process.send_signal(signal.SIGINT)
            assert "The server is stopping" in list(lines)[-1]
        server.process.wait(60)
        assert server.log() == ""


def solved_position_with_a_blunder():
    for seed in range(200):
        for game in positions(Rules(), seed):
            if (game.round, game.turn) == (2, 6) and len(max(game.options(0), key=len)) == 1:
                moves = hint(game.view(0)).moves
                if moves[-1].grade == "blunder":
                    return game, moves[0], moves[-1]
    raise AssertionError("no such position")


@pytest.mark.browser
@pytest.mark.both_hosts
def test_a_hint_the_memory_aid_a_warning_and_undo(page):
    game, best, worst = solved_position_with_a_blunder()
    sit_at(page, game)
    awaited(page)
    page.click("#hint")
    expect(page.locator(".coach-choice").first).to_contain_text(best.name, **SLOW)
    expect(page.locator(".coach-note")).to_contain_text("Solved exactly")
    assert_accessible(page)
    page.click("#hint")

    page.click("#open-menu")
    page.check("[name=memory]")
    page.check("[name=warn]")
    page.keyboard.press("Escape")
    expect(page.locator(".memory-row").first.locator(".piece")).to_have_count(4)
    assert_no_sideways_scroll(page)

    step = step_of(page)
    pick(page, *worst.move)
    page.click("#confirm")
    page.get_by_role("button", name="Show me why").click()
    expect(page.locator(".coach-choice").first).to_contain_text(f"{worst.name}Blunder")
    page.locator(".reason-more").first.click()
    expect(page.locator(".line-tab strong")).to_have_text([worst.name, best.name])
    for _turn in range(3):
        page.get_by_role("button", name="Next").click()
    expect(page.locator(".line-result")).to_have_text(worst.reason["lines"][0]["result"])
    assert_accessible(page)
    page.get_by_role("button", name="Close").click()
    page.click("#confirm")
    page.get_by_role("button", name="Play it anyway").click()
    awaited(page, step)
    page.click("#open-menu")
    page.click("#undo")
    expect(page.locator("body")).to_have_attribute("data-step", str(step))
    pick(page, *best.move)
    assert confirm(page) == "move"


@pytest.mark.browser
def test_a_badge_is_for_its_card_alone(page):
    game = Game(Rules(), 24)
    game.play(0, ["chopsticks"])
    game.play(1, game.options(1)[0])
    sit_at(page, game)
    awaited(page)
    with page.expect_response("**/hint?*", **SLOW) as answer:
        page.click("#hint")
    for choice in answer.value.json()["moves"]:
        if len(choice["move"]) == 1:
            badge = page.locator(f"#hand [data-card={choice['move'][0]}] .card-marks").first
            expect(badge).to_have_text(f"{percent(choice['win_chance'])}%")


@pytest.mark.browser
def test_a_hint_goes_the_moment_that_a_shared_phone_is_covered(page):
    page.goto("/")
    body = {"rules": {"edition": "base", "players": 2}, "name": "Ana", "guests": ["Bo"], "help": True}
    page.goto("/t/" + page.request.post("/api/tables", data=body).json()["code"])
    page.click("#uncover")
    page.click("#hint")
    expect(page.locator(".coach-box")).to_be_visible(**SLOW)
    page.select_option("#why-not", "0")
    asked = page.locator("#why-not option:checked").inner_text()
    page.get_by_role("button", name="Explain").click()
    expect(page.locator(".coach-name strong").first).to_have_text(asked, **SLOW)
    reason = page.locator(".coach-why").first.inner_text()
    page.route("**/moves*", lambda route: None)  # the server never answers
    any_move(page)
    assert page.locator(".coach-box, .card-marks .chip, #hint:enabled:visible").count() == 0
    assert reason not in page.locator("body").text_content()


@pytest.mark.browser
def test_from_the_first_lesson_through_the_guided_game_to_its_review_and_on_from_there(page):
    finish_quick_start(page)
    said = set()

    def listen():
        expect(page.locator("#guide")).to_be_visible()
        said.add(page.inner_text("#guide"))

    play_guided_game(page, listen)
    assert any("A real game now" in words for words in said)
    assert len(said) > 6
    podium = page.url
    page.click("#keep-learning")
    expect(page.locator(".stepping .tick:visible")).to_have_count(5)
    expect(page.locator("#carry-on")).to_have_attribute("href", "/learn/mistakes")
    page.click("#forget")
    page.click("dialog button:text('Start afresh')")
    expect(page.locator(".tick:visible")).to_have_count(0)

    page.goto(podium)
    page.click("#review")
    expect(page.locator("progress")).to_be_visible()
    expect(page.locator(".review-moments > li")).to_have_count(3, **SLOW)
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    page.click("#later")
    hand = page.locator(".position-hand .card").count()
    page.click("#play-on")
    page.wait_for_url("**/t/*")
    awaited(page)
    assert (step_of(page), page.locator("#hand .card").count()) == (1, hand)


@pytest.mark.browser
def test_an_uploaded_record_is_reviewed_in_spanish_and_names_stay_text(new_page):
    page = new_page(size=DESKTOP, color_scheme="dark", locale="es")
    expect_errors(page, "422")
    page.goto("/review")

    def upload(data):
        page.set_input_files(
            "#review-file", {"name": "a.json", "mimeType": "application/json", "buffer": data}
        )

    upload(b"hello")
    expect(page.get_by_role("alert")).to_contain_text("1")
    record = {**random_game(Rules("base", 5), 1).record(), "names": ["<b>Ana</b>"]}
    upload(json.dumps(record, indent=1).encode("utf-16"))
    expect(page.locator("#report h2").first).to_contain_text("<b>Ana</b>", **SLOW)
    expect(page.locator("#play-on")).to_have_text("Seguir jugando desde aquí")
    assert_accessible(page)
    upload(b"hello")
    expect(page.get_by_role("alert")).to_contain_text("a.json")
    expect(page.locator("#report")).to_be_empty()
    expect(page.locator("#review-who")).to_be_hidden()
