"""Party's actions, their chains, and each ruling."""

from collections import Counter

import pytest
from support.games import positions, staged

from sushigo import IllegalMove, Rules
from sushigo.rules.cards import face, is_dessert
from sushigo.rules.outlook import standing
from sushigo.rules.scoring import points


def play(specials, *turns, players=3, extra=(), draws=(), roll="maki", dessert="pudding"):
    """Play turns written as "seat 0's move | seat 1's | …"; a seat left out takes any filler.

    A line such as "2> give:egg" is one seat's step inside the turn before it.
    """
    rules = Rules("party", players, menu=[roll, "tempura", "tofu", "miso", *specials.split(), dessert])
    picks = [[move.split() for move in line.split("|")] for line in turns if ">" not in line]
    fillers = iter(["tofu", "tempura"] * 6)
    picks = [[move or [next(fillers)] for move in moves + [[]] * (players - len(moves))] for moves in picks]
    game = staged(rules, [[move[0] for move in moves] for moves in picks], extra, draws)
    for line in turns:
        if ">" in line:
            game.play(int(line[0]), line[2:].split())
        else:
            for seat, (card, *words) in enumerate(picks.pop(0)):
                game.play(seat, [face(card), *words])
    return game


def table(game, seat=0):
    return " ".join(game.view(None).tables[seat])


def score(game, seat=0):
    return points(standing(game.view(None)))[seat]


def finish_round(game):
    round = game.round
    while game.round == round and not game.over:
        for seat in game.waiting:
            game.play(seat, game.options(seat)[0])


def said(game):
    return [event.describe("ABCDEF") for event in game.events]


@pytest.mark.parametrize(("players", "added"), [(5, [5, 8, 10]), (6, [7, 12, 15])])
def test_desserts_join_each_round_and_all_else_is_reshuffled(players, added):
    for game in positions(Rules("party", players, menu="sushi-go"), 1):
        if game.turn == 0 and game.view(0).phase == "pick":
            view = game.view(0)
            cards = Counter(is_dessert(face(piece)) for piece in view.unseen + view.hand)
            assert cards[False] == 54
            assert cards[True] == added[game.round] - sum(map(len, view.desserts))


def test_chopsticks_choose_after_the_reveal_and_join_the_hand():
    game = play("chopsticks wasabi", "chopsticks", "wasabi use:chopsticks | squid", extra=[(1, 0, "squid")])
    assert (game.view(0).phase, game.waiting, table(game, 1)) == ("chopsticks", (0,), "tofu squid")
    assert game.view(1).legal == ()
    game.play(0, ["squid"])
    assert (table(game), score(game), game.turn) == ("wasabi squid", 9, 2)
    assert "chopsticks" in game.view(1).hand


def test_actions_resolve_by_number_not_by_seat():
    game = play(
        "chopsticks spoon", "spoon#4 | chopsticks#3 | chopsticks#1",
        "egg use:spoon | egg use:chopsticks | egg use:chopsticks",
    )  # fmt: skip
    order = []
    while game.turn == 1:
        order += game.waiting
        game.play(order[-1], ["ask:egg"] if order[-1] == 0 else game.options(order[-1])[0])
    assert order == [2, 1, 0]


def test_one_utensil_a_turn_never_when_just_played_and_never_on_the_last_card():
    with pytest.raises(IllegalMove, match="from an earlier turn"):
        play("chopsticks spoon", "chopsticks use:chopsticks")
    game = play("chopsticks spoon", "chopsticks", "spoon")
    assert {move[1:] for move in game.options(0)} == {(), ("use:chopsticks",), ("use:spoon",)}
    while game.turn < 9:
        for seat in game.waiting:
            game.play(seat, game.options(seat)[0])
    with pytest.raises(IllegalMove, match="last card"):
        game.play(0, [game.view(0).hand[0], "use:spoon"])


def test_the_first_holder_to_the_left_gives_a_card_of_their_choice_and_takes_the_spoon():
    held = [(1, 2, "fruit-ww"), (1, 2, "fruit-op"), (1, 3, "fruit-pp")]
    game = play("spoon tea", "spoon", "egg use:spoon", "0> ask:fruit", players=4, extra=held, dessert="fruit")
    assert game.view(2).legal == (("give:fruit-ww",), ("give:fruit-op",))
    game.play(2, ["give:fruit-op"])
    assert table(game) == "egg fruit-op"
    assert "spoon" in game.view(3).hand
    assert said(game)[-2:] == ["B had no Fruit.", "C gave Orange and pineapple to A, and took the spoon."]


def test_a_spoon_tells_only_what_the_table_sees():
    held = [(1, 3, "pudding"), (1, 3, "pudding")]
    game = play("spoon tea", "spoon#5", "egg use:spoon", "0> ask:pudding", players=5, extra=held)
    view = game.view(0)  # after the pass
    assert view.known_hands[3] is view.known_hands[4] is None
    assert view.holds[3] == ((), 7, ("pudding",))
    assert view.holds[4] == (("spoon#5",), 6, ())


def test_a_giver_with_one_match_still_takes_a_step():
    game = play(
        "spoon tea", "spoon", "egg use:spoon", "0> ask:fruit", extra=[(1, 1, "fruit-ww")], dessert="fruit"
    )
    assert (game.view(0).phase, game.options(1)) == ("give", [("give:fruit-ww",)])


def test_a_spoon_that_finds_nothing_is_discarded():
    game = play("spoon tea", "spoon#4", "egg use:spoon", "0> ask:pudding", extra=[(1, 0, "pudding")])
    assert (table(game), game.view(1).spent) == ("egg", ("spoon#4",))


def test_miso_scores_alone_and_clashes_in_one_turn():
    game = play("tea soy", "miso", "miso | miso", "| | miso")
    assert [table(game, seat).count("miso") for seat in range(3)] == [1, 0, 1]
    assert "Two miso soups in one turn (A, B): both discarded." in said(game)


@pytest.mark.parametrize(
    ("specials", "turns", "options"),
    [
        ("spoon tea", ["spoon", "egg use:spoon | | miso", "0> ask:miso"], {"extra": [(1, 1, "miso")]}),
        ("chopsticks tea", ["chopsticks", "miso use:chopsticks", "0> miso"], {"extra": [(1, 0, "miso")]}),
        ("menu tea", ["menu | miso", "0> miso"], {"draws": [["miso", "egg", "egg", "egg"]]}),
    ],
)
def test_miso_from_an_extra_card_clashes_too(specials, turns, options):
    game = play(specials, *turns, **options)
    assert game.view(0).spent.count("miso") == 2
    assert not any("miso" in table(game, seat) for seat in range(3))


def test_a_copied_miso_clashes_and_leaves_the_original():
    game = play("special-order tea", "miso", "special-order copy:miso | miso")
    assert (table(game), game.view(0).spent) == ("miso", ("special-order", "miso"))


def test_a_menu_draws_in_private_and_cannot_play_a_menu():
    game = play("menu wasabi", "wasabi", "menu#7", draws=[["squid", "menu#9", "pudding", "pudding"]])
    assert game.view(0).legal == (("squid",), ("pudding",))
    assert game.view(1).drawn == game.view(1).in_deck == game.view(None).drawn == ()
    game.play(0, ["squid"])
    assert (table(game), score(game)) == ("wasabi squid", 9)
    assert game.view(0).in_deck == ("menu#9", "pudding", "pudding")
    assert game.view(0).spent == ("menu#7",)


def test_a_menu_that_draws_a_takeout_box_resolves_it_by_number():
    game = play(
        "menu takeout",
        "egg | egg",
        "menu | takeout#11",
        "0> takeout",
        draws=[["takeout#12", "egg", "miso", "miso"]],
    )
    assert (game.view(0).phase, game.waiting) == ("takeout", (1,))
    game.play(1, ["keep"])
    game.play(0, ["turn:0"])
    assert (table(game), table(game, 1), game.turn) == ("turned", "egg", 2)


def test_a_spoon_that_fetches_a_menu_resolves_it_this_turn():
    game = play("spoon menu", "spoon", "egg use:spoon", "0> ask:menu", extra=[(1, 1, "menu")])
    assert (game.view(0).phase, game.waiting, game.turn) == ("menu", (0,), 1)


def test_a_utensil_from_an_extra_card_waits_for_a_later_turn():
    game = play("menu chopsticks", "menu", "0> chopsticks", draws=[["chopsticks", "egg", "egg", "egg"]])
    assert (game.turn, table(game)) == (1, "chopsticks")
    assert any("use:chopsticks" in move for move in game.options(0))


def test_a_takeout_box_turns_only_cards_from_earlier_turns():
    game = play(
        "chopsticks takeout",
        "egg",
        "chopsticks",
        "takeout use:chopsticks",
        "0> squid",
        extra=[(2, 0, "squid")],
    )
    assert game.options(0) == [("keep",), ("turn:0",)]
    assert table(play("takeout tea", "takeout")) == ""


def test_turning_a_wasabi_takes_the_triple_and_turning_its_nigiri_bares_it():
    assert score(play("takeout wasabi", "wasabi", "squid", "takeout", "0> turn:0")) == 2 + 3
    game = play("takeout wasabi", "wasabi", "egg", "salmon", "takeout", "0> turn:1", "squid")
    assert score(game) == 2 + 2 + 9  # the salmon does not move onto the wasabi; the later squid does


def test_a_turned_dessert_scores_two_and_is_reshuffled():
    game = play("takeout tea", "pudding", "takeout", "0> turn:0")
    assert score(game) == 2
    finish_round(game)
    view = game.view(0)
    assert view.desserts[0] == ()
    assert (view.unseen + view.hand).count("pudding") == 8


def test_a_special_order_with_nothing_to_copy_is_discarded():
    game = play("special-order tea", "special-order")
    assert (table(game), game.view(0).spent) == ("", ("special-order",))


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["wasabi", "squid", "special-order copy:squid"], 9 + 3),
        (["wasabi", "egg", "special-order copy:wasabi", "squid"], 3 + 9),
        (["squid", "wasabi", "special-order copy:squid"], 3 + 9),
        (["salmon", "special-order copy:salmon", "special-order copy:salmon"], 6),
    ],
)
def test_copies_of_nigiri_and_wasabi(turns, expected):
    assert score(play("special-order wasabi", *turns)) == expected


def test_a_copy_of_chopsticks_has_its_number_and_returns_to_a_hand_as_a_special_order():
    game = play(
        "special-order chopsticks", "chopsticks#2", "special-order copy:chopsticks use:chopsticks", "0> egg",
        extra=[(1, 0, "egg"), (2, 0, "squid"), (2, 0, "salmon")],
    )  # fmt: skip
    assert game.view(0).laid[0][0][:4] == ("chopsticks", "special-order", 1, 2)
    for seat in range(3):
        game.play(seat, ["squid", "use:chopsticks"] if seat == 0 else game.options(seat)[0])
    game.play(0, ["salmon"])
    assert "special-order" in game.view(1).hand


def test_a_copy_outlives_its_turned_original_and_a_copy_of_a_turned_card_is_turned():
    game = play(
        "special-order takeout", "squid", "special-order copy:squid", "takeout", "0> turn:0",
        "special-order copy:turned",
    )  # fmt: skip
    assert table(game) == "turned squid turned"


def test_a_copied_dessert_is_kept_and_never_reshuffled():
    game = play("special-order tea", "pudding", "special-order copy:pudding")
    finish_round(game)
    view = game.view(0)
    assert view.desserts[0] == ("pudding", "pudding")
    assert (view.unseen + view.hand).count("special-order") == 2


def test_a_special_order_from_a_menu_picks_its_target_but_not_the_menu():
    game = play(
        "menu special-order",
        "squid",
        "menu",
        "0> special-order",
        draws=[["special-order", "egg", "egg", "egg"]],
    )
    assert (game.view(0).phase, game.options(0)) == ("copy", [("copy:squid",)])
    game.play(0, ["copy:squid"])
    assert table(game) == "squid squid"


def test_tea_and_soy_ignore_desserts_from_earlier_rounds():
    game = play("tea soy", "pudding", "pudding")
    finish_round(game)
    assert game.view(0).desserts[0] == ("pudding", "pudding")
    assert game.view(0).laid[0] == ()


def test_uramaki_places_at_once_and_a_player_can_place_again():
    game = play("tea soy", "uramaki5", "uramaki5", roll="uramaki")
    assert (table(game), game.view(0).uramaki[0], game.view(0).spent) == ("", (8,), ("uramaki5",) * 2)
    assert score(play("tea soy", *["uramaki5"] * 4, roll="uramaki")) == 8 + 5


@pytest.mark.parametrize(
    ("last", "places"), [("uramaki4 | uramaki5", ((5,), (8,), ())), ("uramaki5 | uramaki5", ((8,), (8,), ()))]
)
def test_uramaki_in_one_turn_rank_by_total_and_ties_use_a_place_each(last, places):
    game = play("tea soy", "uramaki3 | uramaki3", "uramaki3 | uramaki3", f"{last} | uramaki4", roll="uramaki")
    assert game.view(0).uramaki == places
    assert score(game, 2) == 2 + 2  # one tofu, and the last place as things stand


def test_uramaki_from_an_extra_card_ranks_after_the_reveal():
    game = play(
        "chopsticks tea", "chopsticks | uramaki5", "uramaki5", "uramaki4 use:chopsticks | uramaki5",
        "0> uramaki5", roll="uramaki", extra=[(2, 0, "uramaki5")],
    )  # fmt: skip
    assert game.view(0).uramaki == ((5,), (8,), ())
