"""Lines played from one seat's view follow a real game, and know no more than that seat does."""

from collections import Counter
from random import Random

import pytest
from support.games import label

from sushigo import Game, InputError, Rules
from sushigo.rules import lines
from sushigo.rules.cards import face
from sushigo.rules.position import Position
from sushigo.scorekeeper.positions import position_from

RULES = [
    Rules("base", 2),
    Rules("base", 4, ["alternate"]),
    Rules("base", 2, ["dummy"]),
    Rules("party", 5, menu="master"),
    Rules("party", 3, menu="dinner-for-two"),
    Rules("party", 8, menu="big-banquet"),
]


def start(hand, tables, rules=None, **more):
    written = {
        "rules": rules or {"players": len(tables)},
        "seat": 0,
        "round": 0,
        "hand": hand,
        "tables": tables,
    }
    return position_from(written | more, pytest.fail).view()


def as_seen(view):
    """All that does not depend on the numbers printed on action cards."""
    sure = [(Counter(map(face, held.sure)), held.unknown) for held in view.holds]
    unseen = Counter(map(face, view.unseen))
    return view.round, view.turn, view.hand, view.tables, view.desserts, view.scores, view.legal, sure, unseen


def follow(rules, seed):
    """Tell a line just what the seat sees of a random game, and compare the two at every step."""
    game, random, seat = Game(rules, seed), Random(seed), seed % rules.players
    view = Position.of(game.view(seat)).view()
    while not game.over:
        real = game.view(seat)
        if lines.question(view) == "hand":
            view = lines.after(view, (tuple((Counter(real.hand) - Counter(view.hand)).elements()),))
        if lines.question(view) == "drawn":
            view = lines.after(view, (tuple(map(face, real.drawn)),))
        if view.waiting != real.waiting or view.phase != real.phase:
            return game.step  # two action cards came in another order: their numbers were not told
        assert as_seen(view) == as_seen(real)
        step, told = [random.choice(game.options(mover)) for mover in game.waiting], len(game.events)
        for mover, move in zip(game.waiting, step, strict=True):
            game.play(mover, move)
        if view.phase == "spoon" and step[0] not in lines.options(view)[view.actor]:
            giver = game.waiting[0] if game.view(seat).phase == "give" else None
            if giver is not None and view.holds[giver].unknown:
                game.play(giver, game.options(giver)[0])
            gave = next((event for event in game.events[told:] if event.kind == "gave"), None)
            giver = gave.others[0] if gave else giver
            card = gave.cards[0] if gave and view.holds[giver].unknown else ""
            step = [(*step[0], f"from:{'' if giver is None else giver}:{card}")]
        view = lines.after(view, tuple(step))
    assert (view.over, view.scores, view.winners) == (True, game.view(seat).scores, game.view(seat).winners)
    return game.step


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_a_line_that_follows_a_game_knows_what_the_seat_knows(rules):
    assert follow(rules, 1) >= rules.hand_size


@pytest.mark.parametrize("rules", RULES, ids=label)
def test_guessed_steps_reach_the_end_of_a_game(rules):
    view, random = Position.of(Game(rules, 3).view(1)).view(), Random(3)
    while not view.over:
        step = lines.guess(view, {}, lambda own: random.choice(own.legal), random.randrange(99))
        view = lines.after(view, step)
    assert view.winners


def test_a_hidden_hand_gives_up_only_the_card_that_was_played():
    view = start("7 tempura, squid, egg", ["", "", ""])
    assert len(lines.options(view)[1]) == 12
    view = lines.after(view, (("squid",), ("wasabi",), ("pudding",)))
    assert view.tables == (("squid",), ("wasabi",), ("pudding",))
    assert (lines.question(view), lines.cards_wanted(view), view.legal) == ("hand", 8, ())
    assert view.known_hands == (None, ("egg", *["tempura"] * 7), None)


def test_each_seat_is_chosen_for_on_its_own_knowledge():
    view, asked = start("7 tempura, squid, egg", ["", "", ""]), []
    step = lines.guess(view, {2: ("wasabi",)}, lambda own: asked.append(own) or own.legal[0], 1)
    assert asked[0] == view
    assert (asked[1].seat, asked[1].known_hands[0], asked[1].known_hands[2]) == (1, None, None)
    assert step[2] == ("wasabi",) and lines.is_guess(view, step, {2: ("wasabi",)})
    assert not lines.is_guess(view, step, {1: step[1], 2: step[2]})


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ((("egg",), ("egg",), ("egg",)), r"seat 1 cannot play \['egg'\]"),
        ((("squid",), ("squid",), ("squid",)), "too many of Squid nigiri"),
        ((("squid",), ("egg", "egg"), ("egg",)), "seat 2 cannot play"),
        ((("squid",),), "does not fit"),
    ],
)
def test_a_step_that_cannot_happen_is_refused(step, why):
    with pytest.raises(InputError, match=why):
        lines.after(start("5 tempura, 4 squid", ["", "", ""]), step)
