"""The ten characters: their names, their habits, and their good sense."""

import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest
from support.games import label, scripted

from sushigo import Game, InputError, Rules
from sushigo.arena import play_match
from sushigo.bots import make
from sushigo.bots.characters import CHARACTERS, DEFAULT, RATINGS, character, company, nearest
from sushigo.bots.ladder import CharacterBot
from sushigo.bots.simple.sense import undominated
from sushigo.rules import Practice, View
from sushigo.rules.cards import kind_of

PLAIN = [one for one in CHARACTERS if not one.compiled]
EACH = [pytest.param(one, id=one.id, marks=[pytest.mark.slow] * one.compiled) for one in CHARACTERS]
GAMES = [
    Rules("base", 2, ["dummy"]),
    Rules("base", 5),
    Rules("party", 4, menu="master"),
    Rules("party", 3, menu="big-banquet"),
    Rules("party", 2, menu="dinner-for-two"),
    Rules(practice=Practice(("nigiri", "wasabi", "pudding"), 5)),
]


def quick(one, seed=0):
    return CharacterBot(one, seed, work=500 if one.best_mind == "expert" else None)


@cache
def views():
    """The picks of some ordinary games."""
    found = []
    for seed in range(5):
        game, bot = Game(Rules(), seed), make("easy", seed)
        while not game.over:
            found.append(view := game.view(game.waiting[0]))
            game.play(view.seat, bot.choose(view))
    return [view for view in found if len(view.legal) > 2]


def after(hands, *turns):
    game = scripted(Rules(), hands)
    for turn in turns:
        for seat, card in enumerate(turn):
            game.play(seat, [card])
    return game.view(0)


def test_a_character_answers_to_its_name_and_its_level():
    assert [one.level for one in CHARACTERS] == list(range(1, 11))
    for one in CHARACTERS:
        assert character(one.id) is character(f"level{one.level}") is nearest(one.rating + 60) is one
    assert all(lower.rating < upper.rating for lower, upper in pairwise(CHARACTERS))
    assert RATINGS["level1"] < RATINGS["easy"] and RATINGS["level10"] == RATINGS["expert"]
    assert [company(character(name)) for name in ("pip", "lulu")] == [["pip"], ["lulu", "rolo", "coco"]]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("level11", "unknown bot 'level11'"),
        ("Lulu", "did you mean 'lulu'"),
        ("lulu,care=2", "care must be a number from 0 to 1"),
        ("lulu,care=lots", "care must be a number from 0 to 1"),
        ("lulu,work=100", "does not search"),
    ],
)
def test_bad_names_and_settings_are_refused(name, message):
    with pytest.raises(InputError, match=message):
        make(name)


def test_the_first_six_load_nothing_heavy():
    assert len(PLAIN) >= 6 and DEFAULT in PLAIN
    script = (
        "import sys; from sushigo import Game; from sushigo.bots import make\n"
        f"for name in {[one.id for one in PLAIN]}: make(name, care=1).choose(Game().view(0))\n"
        "sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("rules", GAMES, ids=label)
def test_every_move_is_legal_and_needs_only_the_view(rules):
    game = Game(rules, 5)
    while not game.over:
        view = game.view(game.waiting[0])
        one = CHARACTERS[(view.seat + 3 * game.step) % len(CHARACTERS)]
        move = quick(one).choose(view)
        assert move in view.legal and move == quick(one).choose(View.from_json(view.to_json()))
        game.play(view.seat, move)


@pytest.mark.parametrize("one", EACH[:-1])
def test_its_habit_shows_in_its_play(one):
    def is_fancied(card):
        return bool({kind_of(card).id, kind_of(card).course} & set(one.kinds))

    offered = [view for view in views() if any(map(is_fancied, view.hand))][:120]

    def share(who):
        bot = quick(who)
        return sum(any(map(is_fancied, bot.choose(view))) for view in offered) / len(offered)

    own, without = share(one), share(replace(one, kinds=()))
    assert own >= without + 0.12 if one.fancy > 0 else own <= 0.05 < 0.15 <= without


@pytest.mark.slow
def test_the_dragon_takes_the_card_that_would_finish_your_set():
    hands = [["egg", "sashimi", "sashimi", "salmon", *["maki1"] * 6], ["sashimi", *["maki2"] * 9]]
    view = after(hands, ["egg", "sashimi"], ["maki2", "sashimi"])
    assert {quick(CHARACTERS[-1], seed).choose(view) for seed in range(4)} == {("sashimi",)}
    assert ("sashimi",) not in {make("fizz", seed, care=0).choose(view) for seed in range(8)}


@pytest.mark.parametrize("one", EACH)
def test_no_habit_passes_up_ten_points(one):
    second = [
        "egg",
        "sashimi",
        "dumpling",
        "pudding",
        "maki3",
        "wasabi",
        "chopsticks",
        "salmon",
        *["maki2"] * 2,
    ]
    first = ["sashimi", "egg", "sashimi", "dumpling", "pudding", "maki3", "salmon", *["maki2"] * 3]
    view = after([first, second], ["sashimi", "egg"], ["sashimi", "egg"])
    assert {quick(replace(one, care=care)).choose(view) for care in (0, 1)} == {("sashimi",)}


@pytest.mark.parametrize("one", PLAIN, ids=lambda one: one.id)
def test_nobody_takes_the_smaller_of_two_like_cards(one):
    view = after([["egg", "salmon", "squid", "maki1", "maki2", *["maki3"] * 5]])
    assert {quick(one, seed).choose(view) for seed in range(20)} <= {("squid",), ("maki3",)}


def test_with_chopsticks_the_wasabi_goes_down_before_its_nigiri():
    view = after(
        [["chopsticks", *["maki2"] * 9], ["wasabi", "squid", "egg", "egg", *["maki1"] * 6]],
        ["chopsticks", "egg"],
    )
    assert {move for move in undominated(view).legal if "wasabi" in move and "maki1" not in move} == {
        ("wasabi",),
        ("wasabi", "squid"),
    }


def test_a_round_is_careful_or_careless_throughout_whichever_bot_is_asked():
    rounds = {}
    for seed, view in enumerate(view for view in views() if view.round and view.turn):
        key = view.seat, view.discards, tuple(table[:1] for table in view.tables)
        rounds.setdefault(key, set()).add(make("lulu", seed, care=0.5)._is_careful(view))
    assert {frozenset(moods) for moods in rounds.values()} == {frozenset([True]), frozenset([False])}


@pytest.mark.slow
def test_in_the_arena_a_higher_level_wins():
    assert play_match(["level5", "pip"], games=12, seed=1).bots[0].win_share >= 0.75
