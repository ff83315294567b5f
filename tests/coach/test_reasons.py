"""The coach's reasons are faithful: to the rules' scoring, to their own figures, and to fresh play-outs."""

import json
import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from support.games import BASE_RULES, positions, staged

from sushigo import InputError, Rules, evaluate
from sushigo.coach.comparison import Comparison, Outcome
from sushigo.coach.hints import hint
from sushigo.coach.lines import Node, accounts_at, play_both
from sushigo.coach.naming import noun
from sushigo.coach.puzzles.collection import shipped
from sushigo.coach.reasons import Explainer, Question, explain
from sushigo.i18n import speaking
from sushigo.rules.menus import MENUS
from sushigo.search.analysis import position_of
from sushigo.search.leads import final_leads
from sushigo.search.ledger import ACCOUNT, SOURCES, accounts_of

pytestmark = pytest.mark.slow

RULES = [*BASE_RULES, *(Rules("party", 3, menu=name) for name in MENUS), Rules("party", 7, menu="cutthroat")]
NAMED = {200: "38e5eee5", 240: "f89711c1", 157: "d1afbd2c", 214: "7f1b100f"}


def about_puzzle(number, move=None, **options):
    puzzle = shipped()[NAMED[number]]
    move = move or puzzle.best
    other = next(known for known in puzzle.chances if known != move)
    chances = puzzle.chances[move], puzzle.chances[other]
    return explain(puzzle.view(), move, other, chances, exact=puzzle.exact, **options)


def sampled_views(every):
    random = Random(3)
    for seed, rules in enumerate(RULES):
        for game in positions(rules, seed):
            if random.random() < 1 / every and len((view := game.view(game.waiting[0])).legal) > 1:
                yield view


def test_the_ledger_itemises_a_round_as_the_rules_do():
    """On a round's last card the rules can finish the game too, unless an action leaves a choice."""
    scored = set()
    for seed in range(6):
        for rules in RULES:
            for game in positions(rules, seed):
                if game.turn + 1 < rules.hand_size or len(game.waiting) < rules.players:
                    continue
                seat = max(game.waiting, key=lambda seat: len(game.options(seat)))
                view, end = game.view(seat), game.copy()
                if None in view.known_hands or sum(len(game.options(one)) > 1 for one in game.waiting) > 1:
                    continue
                for one in game.waiting:
                    end.play(one, game.options(one)[0])
                if not end.over and end.round == game.round:
                    continue
                result, expected = end.result(), np.zeros((rules.places, len(SOURCES)))
                for breakdown in (result.round_lines[-1], result.dessert_lines or ()):
                    for one, lines in enumerate(breakdown):
                        for line in lines:
                            expected[one, SOURCES.index(line.kind)] += line.points
                points = accounts_of(position_of(view, 0), 0, 1)["points"][0]
                scored |= {SOURCES[at] for at in np.flatnonzero(points.any(axis=0))}
                points[:, SOURCES.index("nigiri")] += points[:, SOURCES.index("wasabi")]
                points[:, SOURCES.index("wasabi")] = 0
                if not end.over:
                    points[:, SOURCES.index(rules.dessert)] = 0  # which is the net's estimate
                assert points.tolist() == expected.tolist(), (rules, seed, game.round)
    assert set(SOURCES) - scored == {"chopsticks", "spoon", "menu", "takeout", "special-order"}


def test_a_line_and_the_ledger_keep_the_same_account():
    """With two cards each and chopsticks to use, some play-out goes as the solved line does."""
    puzzle = shipped()[NAMED[200]]
    view = puzzle.view()
    root = Node.at(view, 0)
    line = accounts_at(root.after({0: puzzle.best, 1: ("pudding",)}).end(lucky=True))[0]
    played = accounts_of(position_of(view, 0), view.legal.index(puzzle.best), 200)
    assert line[0]["utensil"] and line[0]["turn"] == view.turn + 1
    assert any((deal == line).all() for deal in played)


def test_the_parts_add_up_the_cause_is_the_largest_and_fresh_play_outs_agree():
    named = agreed = 0
    for view in sampled_views(every=12):
        first, second, *_rest = evaluate(view).moves
        explainer = Explainer(view, seed=1)
        gain = explainer.compare(first, second, 200).gain
        chances = (0.5, 0.4) if gain > 0 else (0.4, 0.5)
        reason = explainer.reason(Question(first, second, chances, False, False, False), 200)
        assert sum(part["worth"] for part in reason["parts"]) + reason["rest"] == pytest.approx(
            gain, abs=1e-4
        )
        assert re.fullmatch(r"[^{}a-z][^{}]+\.", reason["text"])
        if reason["cause"] is None:
            continue
        cause, parts = reason["parts"][reason["cause"]], explainer.compare(first, second, 200).parts
        assert cause["worth"] * gain == pytest.approx(max(part.worth * gain for part in parts), abs=1e-4)
        assert re.search(f"{noun(cause['kind'])}|small (gains|losses)", reason["text"]), reason["text"]
        fresh = Explainer(view, seed=2).compare(first, second, 200)
        again = next(part for part in fresh.parts if (part.seat, part.kind) == (cause["seat"], cause["kind"]))
        assert again.points == pytest.approx(cause["points"], abs=6 * again.error + 0.05)
        named += 1
        agreed += again == fresh.largest(gains=gain > 0)
    assert named > 15
    assert agreed >= 0.75 * named


def test_chopsticks_are_explained_by_what_they_take():
    reason = about_puzzle(200)
    assert reason["text"].startswith("Your chopsticks take two pudding cards next turn")
    won, lost = reason["lines"]
    assert (won["result"][:7], lost["result"][:8]) == ("You win", "You lose")
    assert won["turns"][1]["seats"][1]["does"] == ["Pudding + use Chopsticks", "Pudding"]
    assert won["turns"][0]["seats"][0]["does"] == lost["turns"][0]["seats"][0]["does"]  # one reply to both


def test_a_block_is_called_a_block_in_both_languages():
    reason = about_puzzle(240, names=["Ana", "Bo"])
    assert re.fullmatch(r"It is a block: .*Bo finishes a set of sashimi and gets 10 more\.", reason["text"])
    assert reason["theme"] == "blocking"
    with speaking("es"):
        assert "tu rival completa un grupo de sashimi" in about_puzzle(240)["text"]


def test_a_dessert_counts_for_what_it_will_bring():
    reason = about_puzzle(157)
    assert reason["parts"][reason["cause"]]["kind"] == "ice-cream"
    assert "Desserts score when the game ends, so their points are an estimate." in reason["notes"]


def test_a_wrong_answer_has_other_words_than_the_right_one_and_keeps_it_secret():
    right, wrong = about_puzzle(214), about_puzzle(214, ("sashimi", "dumpling"), secret=True)
    assert (right["verdict"], wrong["verdict"]) == ("better", "worse")
    assert "sashimi" in right["text"] and right["text"] != wrong["text"]
    assert wrong["against"] is None
    assert [line["name"] for line in wrong["lines"]] == ["Sashimi + Dumpling"]


def test_solved_lines_show_the_better_pick_doing_better():
    solved = [puzzle for puzzle in shipped().values() if puzzle.exact][::3]
    for puzzle in solved:
        (best, high), (second, low), *_rest = puzzle.chances.items()
        won, lost = play_both(Node.at(puzzle.view(), 0), best, second, (high, low))
        assert won.game.over and lost.game.over
        assert won.chance > lost.chance
    assert len(solved) > 10


@pytest.mark.parametrize(
    ("this", "that", "chances", "verdict"),
    [
        ([4, 4], [-6, 14], (0.9, 0.5), "safer"),
        ([-6, 14], [4, 4], (0.5, 0.9), "riskier"),
        ([-14, 6], [-4, -4], (0.45, 0.1), "riskier"),
        ([4, 4], [6, 6], (0.9, 0.5), "unclear"),
        ([6, 6], [4, 4], (0.9, 0.5), "better"),
        ([6, 6], [4, 4], (0.6, 0.6), "close"),
        ([-9, -9], [-4, -4], (0.0, 0.0), "worse"),
    ],
)
def test_points_are_given_as_the_cause_only_where_they_are(monkeypatch, this, that, chances, verdict):
    view = shipped()[NAMED[240]].view()

    def outcome(move, leads):
        accounts = np.zeros((100, 2), ACCOUNT)
        accounts["points"][:, 0, 0] = np.tile(leads, 50) + view.scores[1] - view.scores[0]
        return Outcome(move, accounts)

    compared = Comparison(view, outcome(view.legal[0], this), outcome(view.legal[1], that))
    monkeypatch.setattr(Explainer, "compare", lambda *_arguments: compared)
    reason = explain(view, *view.legal[:2], chances)
    assert reason["verdict"] == verdict
    assert (reason["cause"] is not None) == (verdict in ("better", "worse"))


def test_a_rival_counts_for_as_much_as_it_threatens():
    view = staged(Rules("base", 3, head_start=(20, 20, 0)), [], []).view(0)
    own, near, far = Explainer(view).compare(*view.legal[:2], 50).weights
    assert (own, near + far) == (1, pytest.approx(-1))
    assert near < 3 * far < 0


def test_a_hint_sets_the_best_against_the_players_own_pick():
    view = shipped()[NAMED[157]].view()
    last = hint(view, work=5000, shown=0).moves[-1]
    found = hint(view, work=5000, played=last.move, shown=2)
    played = next(choice for choice in found.moves if choice.move == last.move)
    assert (last.why, last.reason) == ("", None)
    assert (found.moves[0].reason["against"], played.reason["against"]) == (played.name, found.moves[0].name)
    assert all(choice.why for choice in hint(view, work=5000).moves)
    json.dumps(found.to_json(), allow_nan=False)
    with pytest.raises(InputError, match="not a legal move"):
        explain(view, ("squid",), last.move, (0.5, 0.4))


def test_a_settled_hint_goes_by_points():
    view = staged(Rules(), [], []).view(0)
    assert not hint(view, work=2000, shown=0, by_points=True).by_points
    view = replace(view, scores=(0, 90))
    found, leads = hint(view, work=2000, shown=0, by_points=True), final_leads(view, 0, 200)
    assert found.by_points
    assert [choice.move for choice in found.moves] == sorted(leads, key=leads.get, reverse=True)
    assert (found.moves[0].grade, found.moves[-1].grade) == ("best", "good")


def test_a_hint_says_when_the_bots_at_the_table_change_the_outlook():
    view = staged(Rules(), [], []).view(0)
    unknown, weak = (hint(view, work=2000, shown=0, levels=[None, level]) for level in (None, "random"))
    assert (unknown.table_chance, unknown.outlook) == (None, "")
    assert weak.moves == unknown.moves
    assert weak.table_chance > weak.win_chance and "Play well here" in weak.outlook
