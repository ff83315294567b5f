"""From a first visit to a stronger opponent and a puzzle of one's own. The moves go through HTTP."""

import json

import httpx
from playwright.sync_api import expect
from support.browser import assert_accessible, assert_no_sideways_scroll, open_table
from support.table_page import play_to_the_end
from support.tables import ok, wait_for

from sushigo.bots.characters import DEFAULT
from sushigo.rules import View


def play(http, code, careless):
    """Answers the moves by position, and whether they won.

    A careless player keeps the game close until there is a blunder to be made, whatever the deal and the net.
    """
    from sushigo.search.analysis import analyse

    def turn():
        view = ok(http.get(f"/api/tables/{code}/view"))
        return (view["legal"] or view["over"]) and view

    played = {}
    while not (view := wait_for(turn))["over"]:
        values = analyse(View.from_json(view), work=10_000, endgame_work=50_000).moves
        best, middling, worst = (values[place].win_chance for place in (0, (len(values) - 1) // 2, -1))
        choice = values[0]
        if careless and best - worst > 0.25 and best - middling > 0.08:
            choice = values[-1]
        elif careless:
            choice = min(values, key=lambda value: abs(value.win_chance - 0.6))
        played[view["round"], view["turn"], *view["hand"]] = choice.move
        ok(http.post(f"/api/tables/{code}/moves", json={"step": view["step"], "move": choice.move}))
    return played, view["winners"] == [0]


def test_a_newcomer_plays_three_games_is_offered_a_stronger_opponent_and_meets_their_blunder(page, host):
    code, level, played, steps_up = open_table(page, bots=[DEFAULT.id]), DEFAULT.level, {}, 0
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    with httpx.Client(base_url=host.url, cookies=cookies, timeout=60, trust_env=False) as http:
        for game in range(3):
            page.goto("about:blank")  # or it would play out every turn
            moves, won = play(http, code, careless=game == 0)
            played |= moves
            page.goto(f"/t/{code}")
            play_to_the_end(page)
            faced, level = level, int(page.get_attribute("#next-step", "data-level"))
            if won:
                assert level > faced
                expect(page.locator("#podium-next")).to_contain_text("Ready for a step up?")
                steps_up += 1
            if game < 2:
                with page.expect_navigation():
                    page.click("#next-step")
                code = page.url.rpartition("/")[2]
    assert steps_up

    page.goto("/players/me")
    expect(page.locator("#accuracy")).to_contain_text("Last 3 games", timeout=300_000)
    expect(page.locator("#habits a[href^='/learn/lesson/']").first).to_be_visible()
    assert_no_sideways_scroll(page)
    page.goto("/puzzles")
    page.click("#try-own")
    expect(page.locator("h1")).to_have_text("From your games")
    position = json.loads(page.get_attribute("#puzzle", "data-puzzle"))["position"]
    blunder = played[position["round"], position["turn"], *position["hand"]]
    with page.expect_response("**/answer*") as response:
        page.click("#give-up")
    assert sorted(response.value.json()["in_game"]) == sorted(blunder)
    expect(page.locator("#verdict")).to_contain_text("In the game")
    expect(page.locator("#back")).to_have_text("This one comes back tomorrow.")
    assert_accessible(page)
