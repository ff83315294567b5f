import json
from functools import cache

import pytest
from support.games import positions, random_game

import sushigo
from sushigo import Game, Rules, bots
from sushigo.bots.characters import RATINGS
from sushigo.coach import odds
from sushigo.coach.accuracy import SLIPS, accuracy, marks
from sushigo.coach.choice import Choice
from sushigo.coach.habits import HABITS, habit_of
from sushigo.coach.review import decisions, judge, reason_for, summary

LEVELS = ("random", "easy", "medium", "hard")


def graded(*moves):
    """Each move is its name, chance, the hint's grade, and its lead."""
    best = moves[0][1]
    choices = [Choice((name,), name, [], p, 0, best - p, grade, "", "") for name, p, grade, _lead in moves]
    return marks(choices, [lead for *_rest, lead in moves])


def verdicts(*moves):
    return [(mark.name, mark.verdict) for mark in graded(*moves)]


@pytest.mark.parametrize("chance", [0, 1])
def test_a_settled_game_is_graded_on_points(chance):
    moves = [
        ("a", "best", -3),
        ("b", "close", 0),
        ("c", "close", -0.5),
        ("d", "close", -1),
        ("e", "close", -9),
    ]
    assert verdicts(*((name, chance, grade, lead) for name, grade, lead in moves)) == [
        ("b", "best"), ("c", "close"), ("d", "good"), ("a", "inaccuracy"), ("e", "blunder"),
    ]  # fmt: skip


def test_an_even_game_is_graded_on_chance():
    assert verdicts(("a", 0.5, "best", 0), ("b", 0.495, "close", -9), ("c", 0.39, "mistake", 4)) == [
        ("a", "best"), ("b", "close"), ("c", "mistake"),
    ]  # fmt: skip


def test_a_sure_win_beats_a_richer_gamble_and_throwing_it_away_is_inaccurate():
    sure, gamble = graded(("sure", 1, "best", 1), ("gamble", 0.5, "blunder", 9))
    assert (sure.name, sure.cost, gamble.verdict) == ("sure", 0, "blunder")
    assert (accuracy([sure]), accuracy([gamble]) < 5) == (100, True)


def test_the_same_slip_costs_the_same_at_any_score():
    for chance in (0.01, 0.1, 0.3, 0.5, 0.8, 0.99):
        lost = 4 * 0.02 * 4 * chance * (1 - chance)
        _best, slip = graded(("a", chance, "best", 0), ("b", chance - lost, "good", -4))
        assert (slip.cost, slip.verdict) == (pytest.approx(0.08), "inaccuracy")


@cache
def thrashing(seed):
    """A record, and the judged picks of its winner and of its loser."""
    game, players = Game(Rules(), seed), [bots.make("medium", seed), bots.make("random", seed)]
    while not game.over:
        for seat in game.waiting:
            game.play(seat, players[seat].choose(game.view(seat)))
    assert game.result().winners == [0]
    made = [decisions(game.record(), seat)[1] for seat in (0, 1)]
    return game, [[(one, judge(one, work=3000, shown=0)) for one in some] for some in made]


@pytest.mark.slow
@pytest.mark.parametrize("seat", [0, 1], ids=["won", "lost"])
def test_accuracy_ranks_the_bots_on_the_same_positions(seat):
    picks = [pick for seed in range(4) for pick in thrashing(seed)[1][seat]]

    def score(level):
        tries = [
            (bots.make(level, seed).choose(one.view), found) for seed, (one, found) in enumerate(picks * 4)
        ]
        return accuracy(mark for move, found in tries for mark in found.marks if mark.move == move)

    scores = list(map(score, LEVELS))
    assert scores == sorted(scores)


@pytest.mark.slow
def test_the_loser_of_a_thrashing_gets_the_worse_report_with_slips_where_no_chance_was_left():
    settled = []
    for seed in range(4):
        game, seats = thrashing(seed)
        won, lost = (summary(game, seat, *zip(*picks, strict=True)) for seat, picks in enumerate(seats))
        assert 0 < lost["accuracy"] < won["accuracy"] <= 100
        assert lost["slips"] == [at for at, pick in enumerate(lost["picks"]) if pick["verdict"] in SLIPS]
        assert all(pick["table_chance"] is None for pick in lost["picks"])
        assert "everyone plays very well" in lost["assumes"]
        settled += [pick for pick in lost["picks"] if pick["played"]["loss"] < 0.01 and pick["habit"]]
    assert len(settled) > 4
    assert all(pick["points_lost"] > 1.5 and pick["habit"] in HABITS for pick in settled)
    assert {pick["played"]["grade"] for pick in settled} <= {"best", "close", "good"}


@pytest.mark.slow
def test_a_slip_in_a_lost_game_is_explained_against_the_better_pick():
    picks = [pick for seed in range(4) for pick in thrashing(seed)[1][1] if pick[1].played.loss < 0.01]
    decision, found = max(picks, key=lambda pick: pick[1].mark.cost)
    reason = reason_for(decision.view, found, decision.move)
    assert (reason["verdict"], reason["against"]) == ("worse", found.marks[0].name)
    assert reason_for(decision.view, found, found.marks[0].move)["against"] == found.mark.name


@pytest.mark.slow
def test_a_record_that_names_its_bots_gets_chances_against_them_and_keeps_the_others():
    record = random_game(Rules(), 1).record()
    plain, known = (sushigo.review(one, 0, work=300) for one in (record, {**record, "bots": [None, "easy"]}))
    assert known["picks"][0]["table_chance"] > 0.95 > known["picks"][0]["win_chance"]
    assert known["picks"][0]["likely_chance"] < known["picks"][0]["table_chance"]  # it played at random
    assert "against the bots at this table" in json.loads(json.dumps(known))["assumes"]
    for field in ("accuracy", "skill", "luck", "grades", "verdicts"):
        assert known[field] == plain[field]


def test_chances_follow_the_levels_and_the_picks_left():
    early, *_rest, last = (game.view(0) for game in positions(Rules(), 1) if not game.over)

    def chance(view, level, own="hard", strong=0.0, lead=-8):
        return odds.corrected(view, strong, [lead], [None, level], RATINGS[own])

    assert chance(early, "hard", strong=0.3) == pytest.approx(0.3)
    assert chance(early, "easy") > 0.9 > chance(early, "medium") > chance(early, "hard") == 0
    assert chance(last, "easy") == 0
    assert chance(early, "hard", "easy", 0.5, 0) < 0.1
    assert chance(early, "easy", "easy", 0.5, 0) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(
    ("given", "levels"),
    [
        (["easy", "level3", 7], ["easy", "level3", None]),
        ([["easy"], "exec:x"], [None] * 3),
        ("easy", [None] * 3),
    ],
)
def test_only_built_in_bots_have_a_level(given, levels):
    assert odds.levels_in({"bots": given}, Rules("base", 3)) == levels


def test_the_assumption_speaks_of_people_only_when_some_are_there():
    assert "people" in odds.assumption([None, "easy", None], 0)
    assert "people" not in odds.assumption([None, "easy"], 0, "Ana")
    assert odds.assumption(["easy", None], 0) == odds.assumption((), 0)


@pytest.mark.parametrize(
    ("table", "played", "better", "fed", "habit"),
    [
        ("", "sashimi", "squid", None, "long-shots"),
        ("tempura", "squid", "tempura", None, "dropped-sets"),
        ("", "egg", "squid", None, "missed-points"),
        ("", "squid", "sashimi", None, "points-now"),
        ("", "squid", "sashimi", "sashimi", "no-blocking"),
        ("", "squid", "maki3", "maki", "missed-races"),
        ("", "maki1", "squid", None, "lost-races"),
        ("wasabi", "egg", "dumpling", None, "missed-wasabi"),
        ("", "wasabi", "squid", None, "idle-wasabi"),
        ("", "egg", "pudding", None, "no-dessert"),
        ("", "pudding", "squid", None, "extra-dessert"),
        ("chopsticks", "squid", "squid wasabi", None, "utensils"),
        ("chopsticks", "squid wasabi", "wasabi squid", None, "missed-wasabi"),
    ],
)
def test_habits(table, played, better, fed, habit):
    hands = [[table or "egg"] + ["dumpling"] * 4 + ["maki2"] * 5, ["salmon"] * 10]
    turns = [[[table], ["salmon"]]] if table else []
    view = Game.replay({**Game().record(), "rounds": [{"hands": hands, "turns": turns}]}).view(0)
    assert habit_of(view, tuple(played.split()), tuple(better.split()), fed) == habit


@pytest.mark.parametrize(
    "rules",
    [Rules("base", 2, ["dummy"]), Rules("party", 3, menu="master"), Rules("party", 2, menu="dinner-for-two")],
)
def test_any_two_moves_have_a_habit(rules):
    for game in positions(rules, 1):
        for view in map(game.view, game.waiting[:1]):
            for played, better in zip(view.legal[:12], view.legal[1:], strict=False):
                assert habit_of(view, played, better) in HABITS


def test_every_habit_has_a_lesson(client):
    for lesson in {habit.lesson for habit in HABITS.values()}:
        assert client.get(f"/learn/lesson/{lesson}").status_code == 200
