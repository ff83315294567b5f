"""`sushigo train`: what it learns, and that a run can be stopped, resumed and spread out."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
from support.cluster import add_worker, local_cluster
from support.games import label, positions
from support.plain_solver import endgame, on_the_brink, value
from train.measure import calibration, win_shares

from sushigo.bots import make
from sushigo.cli import main
from sushigo.net.forward import evaluate, new_work
from sushigo.net.layout import BIAS, row_parents
from sushigo.net.weights import cards_of, load_net, net_for, net_history, shipped_net
from sushigo.rules import Game, InputError, Rules
from sushigo.search.solver.outcomes import tabulate
from sushigo.sim.catalogue import NAMES
from sushigo.sim.engine import new_states
from sushigo.sim.views import from_view, with_true_hands
from sushigo.train import experience, exploiter, first_layer, gpu, learner
from sushigo.train.run import Plan, Run
from sushigo.train.samples import MOST_A_GAME, ROUND_END, SAMPLE, Hyperparameters
from sushigo.train.selfplay import new_scratch, play_games, study_step

HYPER = Hyperparameters(temperature=0.2, exploration=0.05, trace=0.6, win_weight=0.9)


def train(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["train", *map(str, arguments)])
    return stop.value.code, *capsys.readouterr()


def test_a_short_run_learns_to_beat_the_net_that_it_began_as(tmp_path, capsys):
    status, out, _ = train(capsys, "--decisions", 300_000, "--out", tmp_path, "--json")
    assert status == 0
    path = tmp_path / "net.npz"
    assert (
        json.loads(out)["command"]
        == net_history(path)[0]["command"]
        == "sushigo train duel --decisions 300000"
    )
    untrained = learner.fresh_net(cards_of("duel"), 0)
    assert win_shares(load_net(path), untrained, Rules(), 300, 0).mean() > 0.7
    view = Game(seed=0).view(0)
    assert make("hard", 0, weights=str(path)).choose(view) in view.legal


def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path):
    plan, source = Plan("duel", decisions=12_000, shards=1), experience.local_self_play("duel")
    whole, broken = Run(plan, tmp_path / "whole"), Run(plan, tmp_path / "broken")
    list(whole.train(source))
    broken.iterate(source)
    broken.save()
    resumed = Run(plan, tmp_path / "broken")
    assert 0 < resumed.progress.decisions < 12_000
    list(resumed.train(source))
    assert all(map(np.array_equal, resumed.learner.net(), whole.learner.net()))


@pytest.mark.parametrize("family", ["duel", "table", "party"])
def test_self_play_makes_sound_targets(family):
    samples = experience.local_self_play(family)(shipped_net(family), HYPER, [1])
    wins = samples["target"][:, :8]
    assert wins.sum(1) == pytest.approx(1, abs=1e-3)
    assert not wins[samples["present"] == 0].any()
    assert np.isfinite(samples["advantage"]).all()
    assert ((samples["tried"] == 0) == (samples["kind"] == ROUND_END)).all()
    even = samples["present"] / samples["present"].sum(1, keepdims=True)
    assert ((wins - samples["predicted"][:, :8]) ** 2).mean() < ((wins - even) ** 2).mean() / 2


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_rounds_end_learns_each_seats_own_chance_when_passing_turns_round(players):
    rules, samples = Rules("base", players, ["alternate"]), np.zeros(2 * MOST_A_GAME, SAMPLE)
    games = new_states(rules, 1, 0)
    games["scores"][0, 1] = 60
    count = play_games(net_for(rules), games, HYPER, new_work(), new_scratch(), samples)
    ends = samples[:count][samples["kind"][:count] == ROUND_END]
    assert len(ends) == 2 * players
    assert (ends["target"][:, 8:].argmax(1) == ends["inputs"]["banked"].argmax(1)).all()


def test_the_shipped_duel_nets_chances_come_true():
    counts, predicted, happened = calibration(shipped_net("duel"), Rules(), 3000, 0)
    assert counts.min() > 1000
    assert happened == pytest.approx(predicted, abs=0.06)


def test_training_and_play_compute_the_same_net():
    net = shipped_net("party")
    samples = experience.local_self_play("party")(net, HYPER, [2])[:500]
    sums = np.empty((500, net.first.shape[1]), np.float32)
    first_layer.forward(net.first, samples, np.arange(500), sums)
    batch = learner.batch_of(samples, np.arange(500))
    log_win, points = learner.outlook(learner.outputs(list(net[1:]), sums)[0], batch)
    assert np.exp(log_win) == pytest.approx(samples["predicted"][:, :8], abs=1e-3)
    assert np.asarray(points * batch.present) == pytest.approx(samples["predicted"][:, 8:], abs=1e-2)


def test_the_first_layers_mean_inputs_give_its_mean_sums():
    net, chosen = shipped_net("duel"), np.arange(300)
    samples = experience.local_self_play("duel")(net, HYPER, [2])
    parents, sums = np.array(row_parents(cards_of("duel"))), np.empty((300, net.first.shape[1]), np.float32)
    first_layer.forward(net.first, samples, chosen, sums)
    increments = first_layer.increments_from_rows(net.first, parents)
    means = first_layer.mean_inputs(samples, chosen, parents)
    assert increments[BIAS] + (means * increments).sum(0) == pytest.approx(sums.mean(0), abs=1e-3)


def test_a_duels_last_turns_are_learnt_from_the_solver():
    net, work, scratch, values = shipped_net("duel"), new_work(), new_scratch(3), set()
    greedy = HYPER._replace(temperature=0.0, exploration=0.0)
    for seed in range(8):
        game = on_the_brink(endgame(Rules(), seed, 4, shunned="chopsticks"))
        states, samples = from_view(game.view(0), 0), np.zeros(8, SAMPLE)
        tabulate(net, np.repeat(states, 2), 0, work, scratch.solver.outcomes)
        made = samples[: study_step(net, states[0], greedy, work, scratch, samples, 0)]
        if len(made) == 2:
            for seat, sample in enumerate(made):
                game.play(seat, NAMES[sample["action"]])
            values.add(solved := value(game, 0))
            assert made["target"][:, 0] == pytest.approx([solved, 1 - solved], abs=2e-3)
    assert len(values) > 1


def test_a_widened_net_computes_what_it_did():
    net, fresh = (learner.fresh_net(cards_of("duel"), 0, widths) for widths in [(128,) * 3, (256, 384, 256)])
    net.last[:] = np.random.default_rng(0).normal(size=net.last.shape)
    s, before, after = new_states(Rules(), 1, 0)[0], new_work(), new_work()
    evaluate(net, s, 0, before)
    evaluate(wide := learner.widened(net, fresh), s, 0, after)
    assert after["worth"] == pytest.approx(before["worth"], abs=1e-4) != 0
    assert [layer.shape for layer in wide] == [layer.shape for layer in fresh]


def test_the_gpus_learner_takes_the_step_that_the_processors_does(monkeypatch):
    for module, name, size in (
        (learner, "BATCH", 256),
        (gpu, "BATCH", 256),
        (gpu, "WINDOW", 256),
        (gpu, "REUSE", 1),
    ):
        monkeypatch.setattr(module, name, size)
    net = shipped_net("duel")
    samples = experience.local_self_play("duel")(net, HYPER, [2])[:256]
    in_order = SimpleNamespace(permutation=np.arange, integers=lambda count, size: np.arange(count)[None])
    plain, dense = learner.Learner(net), gpu.GpuLearner(net)
    losses = plain.learn(samples, 1e-3, in_order)
    assert dense.learn(samples, 1e-3, in_order) == {}
    assert dense.net() is net, "the next lot is played meanwhile"
    assert dense.learn(samples, 0.0, in_order) == pytest.approx(losses, rel=1e-3)
    for start, one, other in zip(net, plain.net(), dense.net(), strict=True):
        assert np.abs(one - other).mean() < 0.02 * np.abs(one - start).mean()


def test_threads_make_the_samples_that_one_does():
    one, two = (experience.local_self_play("duel", n)(shipped_net("duel"), HYPER, [3, 4, 5]) for n in (1, 2))
    for field in ("target", "advantage", "action"):
        assert np.array_equal(one[field], two[field])


def test_ray_makes_the_samples_that_one_process_does():
    net = shipped_net("duel")
    here = experience.local_self_play("duel")(net, HYPER, [3, 4])
    with local_cluster() as cluster:
        add_worker(cluster)
        with experience.ray_self_play("duel", cluster.address) as source:
            there = source(net, HYPER, [3, 4])
    assert there.dtype == here.dtype
    for field in ("target", "advantage", "action"):
        assert np.array_equal(here[field], there[field])


@pytest.mark.parametrize("family", ["duel", "table", "party"])
def test_an_exploiter_gets_sound_targets_from_games_against_a_bot(family, monkeypatch):
    monkeypatch.setattr(exploiter, "SHARD", 150)
    samples = exploiter.games_against(family, lambda seed: make("random", seed))(
        shipped_net(family), HYPER, [5]
    )
    assert samples["target"][:, :8].sum(1) == pytest.approx(1, abs=1e-3)
    assert (samples["kind"] == ROUND_END).any()
    assert (samples["target"] - samples["predicted"])[:, 0].mean() > 0  # better than it expects of itself


@pytest.mark.parametrize("rules", [Rules("base", 2, ["dummy"]), Rules("party", 4, menu="master")], ids=label)
def test_an_exploiter_is_not_shown_the_other_hands(rules):
    net, fair, open_handed = net_for(rules), new_work(), new_work()
    for game in positions(rules, 7):
        views, seat = [game.view(seat) for seat in range(rules.players)], game.waiting[0]
        evaluate(net, from_view(views[seat], 0)[0], seat, fair)
        evaluate(net, from_view(with_true_hands(views[seat], views), 0)[0], seat, open_handed)
        assert fair["win"].tolist() == open_handed["win"].tolist()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["dual"], "duel"),
        (["--minutes", "0"], "--minutes"),
        (["--rate", "nan"], "--rate"),
        (["--against", "exec:true"], "built-in"),
        (["--against", "easy,depth=3"], "depth"),
        (["--against", "easy", "--ray", "auto"], "--ray"),
        (["--against", "easy", "--threads", "2"], "--threads"),
        (["--widths", "256,100,128"], "--widths"),
        (["--widths", "128,128,128", "--start-from", "shipped"], "wider"),
        (["--gpu"], "no GPU"),
        (["--start-from", "missing.npz"], "missing.npz"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(arguments, complaint, tmp_path, capsys):
    status, _, errors = train(capsys, *arguments, "--out", tmp_path / "run")
    assert status == 2
    assert complaint in errors.splitlines()[-1]
    assert not (tmp_path / "run").exists()


def test_another_plans_folder_is_left_alone(tmp_path, capsys):
    Run(Plan("duel", minutes=3.0), tmp_path)
    before = (tmp_path / "checkpoint.npz").read_bytes()
    status, _, errors = train(capsys, "table", "--out", tmp_path)
    assert status == 2
    assert "sushigo train duel --minutes 3" in errors
    assert (tmp_path / "checkpoint.npz").read_bytes() == before


def test_a_checkpoint_for_other_cards_is_refused(tmp_path, monkeypatch):
    plan = Plan("duel", minutes=3.0)
    Run(plan, tmp_path)
    monkeypatch.setattr("sushigo.train.run.cards_of", lambda family: cards_of(family) + 1)
    with pytest.raises(InputError, match="--start-from"):
        Run(plan, tmp_path)
