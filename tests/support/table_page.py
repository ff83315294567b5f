"""Plays at the table page as a person would: by what is on the screen."""

from support.browser import assert_no_sideways_scroll


def awaited(page, after=-1):
    """Wait until the page wants something at a later step than `after`: "move", "continue" or "podium"."""
    return page.wait_for_function(
        """after => {
            const { awaiting, step } = document.body.dataset;
            if (awaiting === "continue") return awaiting;
            if (!document.querySelector("#podium").hidden) return "podium";
            return awaiting === "move" && Number(step) > after && awaiting;
        }""",
        arg=after,
    ).json_value()


def step_of(page):
    return int(page.evaluate("() => document.body.dataset.step ?? -1"))


def press(page, selector):
    """By finger where there is a touch screen, and by mouse elsewhere."""
    target = page.locator(selector).first
    target.tap() if page.viewport_size["width"] < 600 else target.click()


def any_move(page):
    """Choose the first things on offer until they make a move, and play it."""
    while page.locator("#confirm").is_hidden():
        answering = page.locator("#choices").is_visible()
        press(page, "#choices button:visible" if answering else "#hand [aria-disabled=false][aria-pressed=false]")
    press(page, "#confirm")


def dismiss_bill(page):
    button = page.query_selector("#continue")
    button.click()
    button.wait_for_element_state("hidden")
    page.wait_for_function("button => !button.isConnected", arg=button)


def play_to_the_end(page, move=any_move, bill=dismiss_bill):
    step = -1
    while (wanted := awaited(page, step)) != "podium":
        assert_no_sideways_scroll(page)
        if wanted == "continue":
            bill(page)
        else:
            step = step_of(page)
            move(page)
    assert_no_sideways_scroll(page)
