import json
import runpy
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect
from support.browser import assert_accessible, assert_no_sideways_scroll
from support.games import positions

from sushigo import Rules
from sushigo.cli import main
from sushigo.coach.advice.blindness import blur
from sushigo.coach.advice.habits import allowed
from sushigo.coach.advice.measure import estimate, try_advice, wins_of
from sushigo.coach.advice.results import PLAYERS, Estimate, Outcome, Results, shipped
from sushigo.coach.advice.treatments import Treatment
from sushigo.coach.advice.trials import TRIALS
from sushigo.coach.advice.verdicts import caveat, finding
from sushigo.learn.library import library
from sushigo.learn.scenes import position
from sushigo.sim.catalogue import INDEX
from sushigo.sim.engine import legal
from sushigo.sim.views import from_view

DUEL = Rules("base", 2)


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["advice", *map(str, arguments)])
    return stopped.value.code, *capsys.readouterr()


def state_with(tables, hand, round=0):
    """Seat 0's position with these tables, next player first. Filling the hands adds no nigiri or set."""
    tables = [table.split() for table in tables.split(",")]
    rules, spare = Rules("base", len(tables)), iter(["maki2"] * 12 + ["maki3"] * 8 + ["maki1"] * 6)
    size = rules.hand_size - len(tables[0])
    hands = [(cards + [next(spare) for _ in range(size - len(cards))]) for cards in [hand.split(), []]]
    s = from_view(position(rules, tables, hands).view(0), 0)[0]
    s["round"] = round
    return s


def picks(advice, s, hand):
    """What each of a trial's players may pick from `hand`, whose first card is the seat's favourite."""
    left = [allowed(s, 0, int(one), legal(s, 0), INDEX[hand.split()[0]]) for one in TRIALS[advice][:2]]
    return [" ".join(card for card in hand.split() if cards >> INDEX[card] & 1) for cards in left]


ANY = None
HALF = "egg egg dumpling sashimi sashimi, egg egg tempura tempura tempura"
LATE = "egg egg salmon salmon salmon salmon salmon squid, " + "dumpling " * 8
RACE = "egg egg egg, maki3 maki3 {}, maki3 maki3 maki1"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("advice", "tables", "hand", "following", "otherwise"),
    [
        ("finish-sets", "tempura, egg", "tempura squid", "tempura", "squid"),
        ("finish-sets", "sashimi, egg", "sashimi squid", ANY, ANY),
        ("wasabi-early", "egg, egg", "wasabi squid", "wasabi", "squid"),
        ("wasabi-early", "wasabi, egg", "wasabi squid", "squid", ANY),  # one is bare already
        ("wasabi-early", "egg, egg", "wasabi pudding", "pudding", ANY),  # no nigiri is going round
        ("wasabi-early", ",", "wasabi pudding", "wasabi", "pudding"),  # a hand is still to be seen
        ("wasabi-early", HALF, "wasabi squid", "squid", ANY),
        ("remember-pudding", "egg, egg", "pudding squid", ANY, "squid"),
        ("winnable-races", RACE.format("maki1"), "maki2 squid", "squid", ANY),
        ("winnable-races", RACE.format("egg"), "maki3 maki2 squid", "maki3 squid", ANY),
        ("winnable-races", "egg egg egg, maki3 maki3 maki3", "maki1 squid", ANY, ANY),  # second place pays
        ("two-sets", "sashimi, egg", "tempura sashimi", ANY, "sashimi"),
        ("two-sets", "sashimi, egg", "egg tempura", "tempura", "egg"),
        ("two-sets", "sashimi, egg", "salmon tempura", ANY, "salmon"),  # sure points come first
        ("two-sets", "sashimi dumpling, egg egg", "tempura sashimi", "sashimi", "sashimi"),
        ("block", "egg egg, sashimi sashimi", "sashimi squid", "sashimi", "squid"),
        ("block", "egg egg, sashimi sashimi", "sashimi sashimi squid", ANY, ANY),
        ("block", "egg egg, sashimi sashimi, salmon salmon", "sashimi squid", ANY, ANY),  # not the leader
        ("block", "egg, wasabi", "squid egg", ANY, ANY),  # its own best card is no block
        ("block", "egg, tempura", "tempura squid", ANY, ANY),
        ("sure-points", "egg, egg", "salmon sashimi egg", "salmon", "sashimi"),
        ("sure-points", "egg, egg", "wasabi salmon sashimi", ANY, ANY),
        ("sure-points", "tempura, egg", "salmon tempura", ANY, ANY),  # a finished set is sure too
        ("sure-points", LATE, "salmon sashimi", ANY, ANY),  # it could never be finished
        ("dumplings-underrated", "egg, egg", "dumpling salmon squid", "dumpling", "salmon"),
        ("dumplings-underrated", "dumpling, egg", "dumpling egg", ANY, ANY),  # nobody underrates 2 against 1
        ("one-pudding", "egg, egg", "squid pudding", "pudding", "squid"),
        ("one-pudding", "pudding, egg", "pudding squid", ANY, "squid"),  # a floor, which allows a second
    ],
)
def test_habits_do_what_the_page_says(advice, tables, hand, following, otherwise):
    assert picks(advice, state_with(tables, hand), hand) == [following or hand, otherwise or hand]


@pytest.mark.slow
def test_one_pudding_early_says_nothing_of_the_last_round():
    hand = "squid pudding"
    assert picks("one-pudding", state_with("egg, egg", hand, round=1), hand) == ["pudding", "squid"]
    assert picks("one-pudding", state_with("egg, egg", hand, round=2), hand) == [hand, hand]


@pytest.mark.slow
def test_not_watching_what_you_pass_hides_only_what_the_next_player_needs():
    real = state_with("tempura egg, sashimi sashimi, wasabi dumpling", "sashimi squid")
    guess = np.array([real], real.dtype)[0]
    blur(guess, 0, int(TRIALS["watch-what-you-pass"].otherwise))
    assert guess["tables"][1, INDEX["sashimi"]] < 2
    assert (guess["tables"][[0, 2]] == real["tables"][[0, 2]]).all() and guess["bare"][2] == 1


def test_no_trial_repeats_another_or_follows_what_another_is_warned_off():
    followed, others = ({trial[side] for trial in TRIALS.values()} for side in (0, 1))
    assert not followed & others and len(others) == len(TRIALS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("treatment", "changed"),
    [
        (Treatment.FORGETS_HANDS, {"hands"}),
        (Treatment.FORGETS_ROUNDS, {"unplayed"}),
        (Treatment.IGNORES_NEIGHBOUR, {"tables"}),
        (Treatment.IGNORES_ROLLS, {"icons"}),
        (Treatment.IGNORES_STANDINGS, {"scores", "desserts"}),
    ],
)
def test_a_blind_spot_hides_one_thing_and_never_the_seats_own_cards(treatment, changed):
    game = next(game for game in positions(Rules("base", 4), 3) if (game.round, game.turn) == (2, 4))
    states = np.repeat(from_view(game.view(0), 0), 2)
    real, guess = states
    blur(guess, 0, int(treatment))
    fields = ("hands", "hand_size", "unplayed", "icons", "scores", "desserts", "tables")
    assert {field for field in fields if (real[field] != guess[field]).any()} == changed
    assert (guess["hands"][real["hand_of"][0]] == real["hands"][real["hand_of"][0]]).all()
    assert guess["unplayed"].sum() == guess["deck_size"] + guess["hands"].sum()


@pytest.mark.slow
def test_games_are_paired_and_repeat():
    free = wins_of(DUEL, Treatment.FREE, 600, seed=1)
    assert (free[:200] == wins_of(DUEL, Treatment.FREE, 200, seed=1)).all()
    assert np.corrcoef(free, wins_of(DUEL, Treatment.BLOCKS, 600, seed=1))[0, 1] > 0.5
    assert abs(np.corrcoef(free, wins_of(DUEL, Treatment.FREE, 600, seed=2))[0, 1]) < 0.2


def test_intervals_cover_the_truth_nineteen_times_in_twenty():
    trials = np.random.default_rng(0).choice([-1.0, 0.0, 1.0], (2000, 400), p=[0.1, 0.8, 0.1])
    assert 0.93 < np.mean([estimate(samples, 6).verdict == "unclear" for samples in trials]) < 0.97


def test_every_piece_of_advice_and_every_card_is_measured_at_every_table():
    results, pieces = shipped(), {advice.id for level in library().levels.values() for advice in level.advice}
    assert results.advice.keys() == TRIALS.keys() == pieces
    assert {tuple(outcomes) for outcomes in results.advice.values()} == {tuple(results.cards)} == {PLAYERS}
    for players, cards in results.cards.items():
        rules = Rules("base", players)
        assert {card: len(turns) + 1 for card, turns in cards.items()} == dict.fromkeys(
            rules.cards, rules.hand_size
        )
        assert cards["egg"][-1].value == pytest.approx(1, abs=0.4)
        assert cards["chopsticks"][-1].value == pytest.approx(0, abs=0.2), "too late to be used"


@pytest.mark.slow
def test_new_deals_agree_with_the_stored_results():
    names = ["finish-sets", "remember-pudding", "block", "sure-points", "plan-rounds"]
    for name, fresh in zip(names, try_advice(DUEL, [TRIALS[name] for name in names], 1000, 7), strict=True):
        stored = shipped().advice[name][2].gain
        assert abs(fresh.gain.value - stored.value) < 2 * (fresh.gain.margin + stored.margin), name


def test_verdicts_follow_the_intervals():
    def outcome(gain, over_judgement=0.0):
        return Outcome(0.5, 0.5 - gain, Estimate(gain, 0.01), Estimate(over_judgement, 0.01), 100)

    mixed = {2: outcome(0.05), 3: outcome(0.009), 4: outcome(-0.02, -0.031), 5: outcome(-0.03, -0.02)}
    assert finding(mixed) == ("depends", "It holds with 2 players, and loses games with 4 or 5")
    assert finding({2: mixed[2], 3: mixed[3]}) == ("holds", "It holds with 2 players, otherwise unclear")
    assert finding({3: mixed[3], 4: mixed[4]}).text == "It loses games with 4 players, otherwise unclear"
    assert [finding({n: mixed[n]}).verdict for n in (2, 3, 4)] == ["holds", "unclear", "wrong"]
    assert "With 4 or 5 players" in caveat(mixed) and "up to 3.1 more wins" in caveat(mixed)
    always = dict.fromkeys(PLAYERS, outcome(0.05))
    assert (finding(always).text, caveat(always)) == ("It holds", "")


@pytest.mark.parametrize(
    "pair",
    [
        ("one-pudding", "remember-pudding"),
        ("count-cards", "read-the-pass"),
        ("block", "watch-what-you-pass"),
        ("two-sets", "finish-sets"),
    ],
)
def test_advice_of_one_mind_gets_no_opposite_verdicts(pair):
    for players in PLAYERS:
        verdicts = {shipped().advice[name][players].gain.verdict for name in pair}
        assert verdicts != {"holds", "wrong"}, players


def test_results_written_with_one_number_of_games_give_it_to_every_outcome():
    outcome = {"following": 0.5, "otherwise": 0.4, "gain": [0.1, 0.01], "over_judgement": [0, 0]}
    data = {"games": 700, "positions": 0, "seed": 0, "advice": {"block": {"2": outcome}}, "cards": {}}
    assert Results.from_json(data).advice["block"][2].games == 700


def test_the_manual_has_the_stored_figures():
    root = Path(__file__).parents[2]
    table = runpy.run_path(root / "benchmarks" / "advice_table.py")["table"]()
    assert table in (root / "docs" / "advice.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_command_measures_prints_and_writes(tmp_path, capsys):
    file = tmp_path / "out.json"
    file.write_text("older and longer " * 1000)
    options = ("--players", 5, "--games", 300, "--positions", 30, "--out", file)
    status, out, _err = run(capsys, "finish-sets", "card-values", *options)
    results = Results.from_json(json.loads(file.read_text()))
    assert status == 0 and "holds" in out and "wasabi" in out
    assert list(results.advice) == ["finish-sets"] and list(results.cards) == [5]
    assert results.cards[5]["squid"][-1].value > results.cards[5]["egg"][-1].value > 0
    assert Results.from_json(json.loads(run(capsys, "--stored", "--json")[1])) == shipped()


@pytest.mark.parametrize(
    ("arguments", "words"), [(["blok"], "block"), (["--players", 6], "--players"), (["--out", "."], ".")]
)
def test_the_command_refuses_bad_input_at_once(arguments, words, capsys):
    status, out, err = run(capsys, *arguments)
    assert (status, out) == (2, "") and words in err


def test_the_strategy_page_shows_verdicts_and_charts(page):
    page.goto("/learn/strategy")
    expect(page.locator(".gain .chart-range")).to_have_count(len(TRIALS) * len(PLAYERS))
    for name, outcomes in shipped().advice.items():
        expect(page.locator(f"#{name} [data-verdict]")).to_contain_text([finding(outcomes).text])
    expect(page.locator("[data-verdict]")).to_have_count(len(TRIALS))
    expect(page.locator(".gain:visible, .ranking:visible")).to_have_count(0)
    page.goto("/learn/strategy#card-values")
    page.check("[name=turn][value='9']")
    page.check("[name=players][value='5']")
    expect(page.locator("[name=turn]:checked")).to_have_value("6")
    expect(page.locator(".ranking tr")).to_have_count(len(DUEL.cards))
    expect(page.locator(".ranking tr").last).to_contain_text("Chopsticks")
    page.click("#block summary")
    expect(page.locator("#block table.data tbody tr")).to_have_count(len(PLAYERS))
    assert_no_sideways_scroll(page)
    assert_accessible(page)
