"""One search reaches the questions, the cards and the rules."""

import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, assert_no_sideways_scroll

from sushigo.i18n import speaking
from sushigo.learn import reference
from sushigo.learn.library import library

# What people type, and the id or the link of what must come first.
FIRST = {
    "en": {
        "spoon": "card-spoon",
        "uramaki": "card-uramaki",
        "eel": "card-eel",
        "age": "age",
        "how much is squid worth": "nigiri-worth",
        "how old do you have to be": "age",
        "how many players": "players",
        "how long does a game take": "players",
        "how many cards": "hand-size",
        "how many cards for 4 players": "hand-size",
        "six dumplings": "six-dumplings",
        "6 dumplings": "six-dumplings",
        "dumplins": "card-dumpling",
        "What happens if we tie on pudding?": "pudding-tie",
        "no puddings": "no-pudding",
        "puding with 2 players": "two-player-pudding",
        "do I keep puddings between rounds": "leftovers",
        "maki tie": "maki-tie",
        "tied for second maki": "maki-second",
        "maki icons or cards": "maki-icons",
        "chopstiks": "card-chopsticks",
        "chop sticks": "card-chopsticks",
        "chops": "card-chopsticks",
        "where do chopsticks go": "chopsticks-where",
        "when do you say sushi go": "the-call",
        "sushi go": "the-call",
        "face down": "face-down",
        "can I look at other players cards": "looking",
        "we both want the same card": "same-card",
        "last card": "last-card",
        "two nigiri on one wasabi": "one-nigiri",
        "wasabi after nigiri": "nigiri-first",
        "wassabi": "card-wasabi",
        "sahsimi points": "card-sashimi",
        "what does the spoon do": "card-spoon",
        "eels": "card-eel",
        "unagi": "card-eel",
        "three tofu": "card-tofu",
        "icecream": "card-ice-cream",
        "green tea": "card-tea",
        "watermelons": "card-fruit",
        "take out box": "card-takeout",
        "soy sause": "card-soy",
        "who starts": "first",
        "tie breaker": "tiebreak",
        "how do you win": "winning",
        "pass left or right": "direction",
        "is party an expansion": "which-box",
        "how to play": "how-to-play",
        "how many sashimi in the deck": "card-sashimi",
        "edamame 2 players": "card-edamame",
        "how many desserts to add": "desserts",
        "who wins a tie": "tiebreak",
        "copy a dessert": "/learn/rules#special-order",
        "cutthroat": "/learn/rules#menus",
        "score track": "/learn/party#track",
        "blocking": "/learn/strategy#block",
        "zebra": None,
    },
    "es": {
        "cuchara": "card-spoon",
        "spoon": "card-spoon",
        "uramaki": "card-uramaki",
        "anguilas": "card-eel",
        "edad": "age",
        "¿cuánto vale el calamar?": "nigiri-worth",
        "cuantas cartas se reparten": "hand-size",
        "cuantos jugadores": "players",
        "PUDINES empate": "pudding-tie",
        "empatamos en maki": "maki-tie",
        "flan": "card-pudding",
        "palilos": "card-chopsticks",
        "para qué sirven los palillos": "card-chopsticks",
        "cuando se dice sushi go": "the-call",
        "boca abajo": "face-down",
        "ultima carta": "last-card",
        "seis gyozas": "six-dumplings",
        "te": "card-tea",
        "piñas": "card-fruit",
        "quien empieza": "first",
        "como se juega": "how-to-play",
        "desempate": "tiebreak",
        "como se gana": "winning",
        "jirafa": None,
    },
}
_FIRST_FOR_EACH = """queries => queries.map(query => {
    const box = document.querySelector("[name=q]");
    box.value = query;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    const first = document.querySelector("#results > *");
    return first && (first.id || first.querySelector("a").getAttribute("href"));
})"""


@pytest.mark.parametrize("language", FIRST)
def test_what_people_type_finds_its_answer_first(page, language):
    with speaking(language):
        cards = {str(entry.kind.name): f"card-{entry.kind.id}" for entry in reference.entries("party")}
    wanted = FIRST[language] | cards
    page.goto(f"/learn/questions?lang={language}")
    assert dict(zip(wanted, page.evaluate(_FIRST_FOR_EACH, list(wanted)), strict=True)) == wanted


@pytest.mark.both_hosts
def test_searching_browsing_and_coming_back(page):
    page.goto("/learn/questions?q=six+dumplings")
    expect(page.locator("#six-dumplings p")).to_be_visible()
    page.fill("[name=q]", "spoon")
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    page.click("#card-spoon a")
    expect(page.locator("#spoon")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#results > *").first).to_have_id("card-spoon")
    page.fill("[name=q]", "zebra")
    expect(page.locator("#nothing")).to_be_visible()
    page.fill("[name=q]", "(.*")
    page.check("[name=category][value=turn]")
    expect(page.locator(".answers > .panel:visible")).to_have_count(len(library().categories["turn"].answers))
    page.goto("/learn/questions#tiebreak")
    expect(page.locator("#tiebreak p").first).to_be_visible()
