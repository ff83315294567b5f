"""What is done on a page before its scripts have run takes effect when they do."""

import pytest
from playwright.sync_api import expect
from support.browser import expect_errors, held_back, open_table


def slowly(page):
    """Hold back the Spanish messages, which every module waits for, until the block ends."""
    return held_back(page, "**/i18n/es/*")


def test_a_file_chosen_early_is_read(new_page):
    page = new_page(locale="es")
    expect_errors(page, "422")
    with slowly(page):
        page.goto("/review", wait_until="commit")
        page.set_input_files("#review-file", {"name": "a.json", "mimeType": "text/plain", "buffer": b"hi"})
    expect(page.get_by_role("alert")).to_contain_text("JSON")


@pytest.mark.quick_taps
def test_impatient_taps_start_one_game(new_page):
    page = new_page(locale="es")
    made = []
    page.on("request", lambda request: request.url.endswith("/api/tables") and made.append(request.url))
    with slowly(page):
        page.goto("/", wait_until="commit")
        for _ in range(3):
            page.tap("#play-now")
        assert not made
    page.wait_for_url("**/t/*")
    assert len(made) == 1


def test_a_form_filled_and_sent_early_keeps_its_entries(new_page):
    page = new_page(locale="es")
    with slowly(page):
        page.goto("/new", wait_until="commit")
        page.fill("[name=name]", "Inés")
        page.focus("[name=company][value=shared]")
        page.keyboard.press("Space")
        page.press("[name=name]", "Enter")
    page.wait_for_url("**/t/*")
    view = page.request.get(f"/api/tables/{page.url.rsplit('/', 1)[1]}/view").json()
    assert view["names"] == ["Inés", "Jugador 2", "Jugador 3"]


def test_a_search_typed_early_is_kept_and_run(new_page):
    page = new_page(locale="es")
    with slowly(page):
        page.goto("/learn/questions", wait_until="commit")
        page.fill("[name=q]", "zzzz")
        page.press("[name=q]", "Enter")
    expect(page.locator("#nothing")).to_be_visible()
    expect(page.locator("[name=q]")).to_have_value("zzzz")
    assert page.url.endswith("/learn/questions?q=zzzz")


def test_the_tables_menu_opens_after_an_early_tap(new_page):
    page = new_page(locale="es")
    open_table(page)
    with slowly(page):
        page.reload(wait_until="commit")
        page.tap("#open-menu")
    expect(page.locator("#table-menu")).to_be_visible()


def test_a_form_that_needs_no_script_does_not_wait(new_page):
    page = new_page(locale="es")
    with slowly(page):
        page.goto("/learn", wait_until="commit")
        page.fill("[name=q]", "maki")
        page.press("[name=q]", "Enter")
        page.wait_for_url("**/learn/questions?q=maki", wait_until="commit")
