"""A special order's copy of a nigiri may stay off a bare wasabi, in every part that plays or scores."""

import json
from io import StringIO

import pytest
from rich.console import Console
from support.games import staged

from sushigo import Game, IllegalMove, InputError, Rules
from sushigo.bots.simple.players import EasyBot, MediumBot
from sushigo.cli.terminal.prompts import Asker
from sushigo.coach.naming import move_name
from sushigo.rules.outlook import preview, standing
from sushigo.rules.scoring import points
from sushigo.rules.sheet import Sheet
from sushigo.scorekeeper.entry import Entry
from sushigo.site.play.display.decisions import decision

MENU = ["maki", "tempura", "sashimi", "tofu", "wasabi", "special-order", "pudding"]
RULES = Rules("party", 2, menu=MENU)
ON, OFF = ("special-order", "copy:egg"), ("special-order", "copy-plain:egg")


def after(*cards):
    """Seat 0 has laid these, holds a special order, and gets a squid next."""
    turns = [(card, other) for card, other in zip(cards, ["tempura", "sashimi"] * 2, strict=False)]
    game = staged(RULES, [*turns, ("special-order", "tofu"), ("squid", "tofu")])
    for turn in turns:
        for seat, card in enumerate(turn):
            game.play(seat, [card])
    return game


def finished(move):
    game = after("egg", "wasabi")
    for own in (move, ["squid"]):
        game.play(0, own)
        game.play(1, ["tofu"])
    return game


@pytest.mark.parametrize(("move", "score"), [(ON, 1 + 3 + 3), (OFF, 1 + 1 + 9)])
def test_the_owner_chooses_and_the_record_and_a_sheet_say_which(move, score):
    game = finished(move)
    view = Game.replay(json.loads(json.dumps(game.record()))).view(0)
    assert view.laid == game.view(0).laid
    assert points(standing(view))[0] == score
    written = Entry.from_table(view.laid[0], ()).written()
    assert Sheet("party", ["A", "B"], [[written, []]], menu=MENU).result().totals[0] == score


def test_the_table_is_told():
    said = [event.describe("AB") for event in finished(OFF).events]
    assert "A copied Egg nigiri with a special order, and kept the wasabi for later." in said


@pytest.mark.parametrize(
    ("laid", "word", "why"),
    [
        (["egg"], "copy-plain:egg", "needs a bare wasabi"),
        (["wasabi", "egg"], "copy-plain:egg", "needs a bare wasabi"),
        (["tofu", "wasabi"], "copy-plain:tofu", "is of a nigiri"),
        (["egg", "wasabi"], "copy-plain:salmon", "no .salmon. on the table"),
    ],
)
def test_it_is_offered_only_where_it_differs(laid, word, why):
    with pytest.raises(IllegalMove, match=why):
        after(*laid).play(0, ["special-order", word])


def test_no_menu_has_a_third_special_to_bring_the_copy_after_the_reveal():
    """The simulator and the solver rely on it."""
    with pytest.raises(InputError):
        Rules("party", 2, menu=["menu" if kind == "tofu" else kind for kind in MENU])


def test_the_page_and_the_coach_tell_the_two_apart():
    view = after("egg", "wasabi").view(0)
    asked = decision(view, view.legal, "AB")
    labels = {choice["token"]: choice["label"] for choice in asked["choices"]}
    assert (labels[ON[1]], labels[OFF[1]]) == ("Egg nigiri on wasabi", "Egg nigiri, keep the wasabi")
    assert [asked["points"][" ".join(move)] for move in (ON, OFF)] == [3, 1]
    assert [preview(view, move[1]).points for move in (ON, OFF)] == [3, 1]
    assert move_name(view, OFF) == "Special order + copy Egg nigiri, off the wasabi"


def test_the_terminal_asks_which():
    console, answers = Console(file=StringIO(), width=100), iter(["special", "egg", "3"])
    console.input = lambda _prompt: next(answers)
    assert Asker(console, {}).move(after("egg", "wasabi").view(0), "AB") == OFF
    assert "could be several" in console.file.getvalue()
    assert "keeps the wasabi for later" in console.file.getvalue()


@pytest.mark.parametrize("bot", [EasyBot, MediumBot])
def test_a_bot_does_not_keep_a_wasabi_that_it_cannot_use(bot):
    others = ["tempura", "tempura", "tempura", "tempura", "sashimi", "sashimi", "sashimi"]
    turns = [*zip(["squid", *others, "wasabi"], ["maki1"] * 4 + ["maki2"] * 5, strict=True)]
    game = staged(RULES, [*turns, ("special-order", "tofu")])
    for turn in turns:
        for seat, card in enumerate(turn):
            game.play(seat, [card])
    assert ("special-order", "copy-plain:squid") in game.options(0)
    assert bot(1).choose(game.view(0)) == ("special-order", "copy:squid")
