import numpy as np
import pytest
from support.games import label
from support.plain_solver import endgame, matrix_value, on_the_brink, payoffs

from sushigo import Game, Rules
from sushigo.search.analysis import analyse, position_of
from sushigo.search.budget import Budget, OutOfWork
from sushigo.search.solver.root import equilibrium, solve_root
from sushigo.search.solver.solve import solve

DUEL = Rules("base", 2)


def party(*kinds):
    return Rules("party", 2, menu=list(kinds))


def name(value):
    return label(value) if isinstance(value, Rules) else str(value)


def check_against_plain_solver(game, seat):
    payoff, view = payoffs(game, seat), game.view(seat)
    found, value = analyse(view, work=1), matrix_value(payoff)
    by_move = {move.move: move for move in found.moves}
    mix = np.array([by_move[move].probability for move in view.legal])
    chances = np.array([by_move[move].win_chance for move in view.legal])
    assert found.exact
    assert found.win_chance == pytest.approx(value, abs=1e-6)
    assert mix.sum() == pytest.approx(1)
    assert (mix @ payoff).min() == pytest.approx(value, abs=1e-4), "no reply exploits the strategy"
    assert chances[mix > 0] == pytest.approx(value, abs=1e-4)
    assert chances.max() <= value + 1e-4
    assert (payoff.min(axis=1) - 1e-6 <= chances).all() and (chances <= payoff.max(axis=1) + 1e-6).all()


@pytest.mark.parametrize(
    ("rules", "cards", "seed"),
    [
        (DUEL, 3, 6),
        (DUEL, 3, 122),  # with chopsticks
        (Rules("base", 2, ["alternate"]), 4, 7),
        (Rules("party", 2, menu="first-meal"), 3, 47),
        (Rules("party", 2, menu="sampler"), 2, 5),
        (party("maki", "tempura", "tofu", "miso", "menu", "chopsticks", "pudding"), 2, 0),
    ],
    ids=name,
)
def test_mixed_strategies_and_menu_draws_agree_with_linear_programming(rules, cards, seed):
    game = on_the_brink(endgame(rules, seed, cards))
    assert analyse(game.view(0)).win_chance not in (0, 0.5, 1)
    check_against_plain_solver(game, seat=seed % 2)


@pytest.mark.parametrize(
    ("rules", "cards", "card"),
    [
        (DUEL, 3, "wasabi"),
        (DUEL, 3, "pudding"),
        (Rules("party", 2, menu="sushi-go"), 3, "chopsticks"),
        (party("uramaki", "eel", "tofu", "onigiri", "special-order", "soy", "fruit"), 2, "special-order"),
        (party("temaki", "eel", "tofu", "miso", "takeout", "wasabi", "pudding"), 1, "takeout"),
    ],
    ids=name,
)
def test_each_special_card_agrees_with_linear_programming(rules, cards, card):
    games = (endgame(rules, seed, cards, shunned=card) for seed in range(100))
    holding = (game for game in games if card in game.view(0).hand)
    for seat in (0, 1):
        check_against_plain_solver(on_the_brink(next(holding)), seat)


@pytest.mark.parametrize("cards", [1, 2, 3])
def test_any_endgame_agrees_with_linear_programming(cards):
    for seed in range(8):
        check_against_plain_solver(on_the_brink(endgame(DUEL, seed, cards)), seat=seed % 2)


def test_decisions_after_the_reveal_are_solved():
    rules = party("maki", "tempura", "tofu", "miso", "menu", "chopsticks", "pudding")
    phases = set()
    for seed in range(12):
        game = endgame(rules, seed, 2)
        for seat in game.waiting:
            game.play(seat, max(game.options(seat), key=lambda move: ("menu" in move, len(move))))
        if (phase := game.view(0).phase) != "pick":
            check_against_plain_solver(game, game.waiting[0])
            phases.add(phase)
    assert phases == {"menu", "chopsticks"}


@pytest.mark.parametrize("cards", [6, 7, 9])
def test_the_two_seats_chances_add_up_to_one(cards):
    for seed in range(4):
        game = endgame(DUEL, seed, cards)
        first, second = (analyse(game.view(seat), work=20_000_000) for seat in (0, 1))
        assert first.exact and second.exact
        assert first.win_chance + second.win_chance == pytest.approx(1)


def test_the_packed_and_the_general_solver_agree(monkeypatch):
    games = [on_the_brink(endgame(DUEL, seed, 6)) for seed in range(8)]
    packed = [analyse(game.view(0)).win_chance for game in games]
    monkeypatch.setattr("sushigo.search.solver.solve.is_packed", lambda rules: False)
    assert [analyse(game.view(0)).win_chance for game in games] == pytest.approx(packed, abs=1e-6)


def test_only_a_solved_position_is_exact():
    assert not analyse(endgame(DUEL, 0, 10).view(0), work=5000).exact, "a hand is unseen"
    assert not analyse(endgame(DUEL, 0, 9).view(0), work=100).exact, "too little work"
    assert not analyse(endgame(Rules("base", 3), 0, 2).view(0), work=5000).exact
    assert not analyse(endgame(Rules("base", 2, ["dummy"]), 0, 2).view(0), work=5000).exact
    game = Game(DUEL, 0)
    while game.turn < 7:
        for seat in game.waiting:
            game.play(seat, game.options(seat)[0])
    assert not analyse(game.view(0)).exact, "the net judges the end of an early round"


def test_a_menu_that_may_draw_unseen_fruit_is_not_exact():
    views = [endgame(Rules("party", 2, menu="dinner-for-two"), seed, 2).view(0) for seed in range(12)]
    hidden = [
        "menu" in view.known_hands[0] + view.known_hands[1] and "fruit" in view.unseen for view in views
    ]
    assert set(hidden) == {True, False}
    assert [not analyse(view).exact for view in views] == hidden


def test_the_solver_stops_when_its_work_runs_out():
    position, whole = position_of(endgame(DUEL, 1, 9).view(0), 0), Budget(1000)
    with pytest.raises(OutOfWork):
        solve(position, whole.share(0.2))
    assert 600 < whole.left <= 800


def test_simplex_agrees_with_scipy_on_degenerate_and_large_matrices():
    random = np.random.default_rng(0)
    for levels in [2, 3, 1000] * 20:
        payoff = random.integers(levels, size=random.integers(1, 40, size=2)) / (levels - 1)
        value, mix, reply = equilibrium(payoff)
        assert value == pytest.approx(matrix_value(payoff), abs=1e-7)
        assert (mix @ payoff).min() == pytest.approx(value, abs=1e-4)
        assert (payoff @ reply).max() == pytest.approx(value, abs=1e-4)


def test_a_move_that_can_be_punished_is_not_shown_as_best():
    payoff = np.array([[1.0, 1, 0], [1, 1, 1], [0, 1, 1]])
    prior = np.array([0.8, 0.1, 0.1])
    solution = solve_root(lambda i, j: payoff[i, j], prior, prior, thorough=True)
    assert solution.mix.tolist() == [0, 1, 0]
    assert solution.move_values[1] == pytest.approx(1)
    assert max(solution.move_values[[0, 2]]) < 0.9


def test_in_a_lost_position_it_plays_for_the_likeliest_slip():
    payoff = np.array([[0.0, 1, 0], [0, 0, 1]])
    solution = solve_root(lambda i, j: payoff[i, j], np.array([0.9, 0.1]), np.array([0.6, 0.1, 0.3]), True)
    assert solution.mix.tolist() == [0, 1]
