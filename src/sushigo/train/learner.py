"""The losses and the optimiser, in JAX."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from sushigo.net import forward as heads
from sushigo.net.forward import Net
from sushigo.net.inputs import RACES
from sushigo.net.layout import BIAS, FIRST_CARD_ROW, PER_CARD, row_parents
from sushigo.net.sparse import Floats, aligned
from sushigo.sim.catalogue import ACTIONS
from sushigo.sim.state import MAX_SEATS
from sushigo.train import first_layer
from sushigo.train.samples import Samples

WIDTHS = (256, 128, 128)
BATCH = 4096
_LAYER_RATES = (1.5, 12.0, 12.0, 0.15)
_LAYER_DECAYS = (0.06, 0.15, 0.15, 0.06)
_LOSS_WEIGHTS = {"win": 1.0, "points": 0.07, "worth": 0.5, "activity": 0.0003}
_ADAM = optax.scale_by_adam(b1=0.9, b2=0.99)
_MATRIX = optax.contrib.MuonDimensionNumbers()
_MUON = optax.contrib.scale_by_muon(beta=0.9, ns_steps=4, weight_dimension_numbers=(_MATRIX, _MATRIX))


class Batch(NamedTuple):
    """The dense part of some samples."""

    banked: Any
    prizes: Any
    gain: Any
    present: Any
    target: Any
    advantage: Any
    tried: Any
    weight: Any
    head: Any


def fresh_net(cards: int, seed: int, widths: Sequence[int] = WIDTHS) -> Net:
    """An untrained net for the first `cards` cards."""
    random = np.random.default_rng(seed)
    first = random.normal(0, 0.05, (FIRST_CARD_ROW + cards * PER_CARD, widths[0]))
    second, third = (random.normal(0, (2 / n) ** 0.5, (n + 1, m)) for n, m in (widths[:2], widths[1:]))
    last = np.zeros((widths[2] + 1, heads.OUTPUTS))
    last[-1, heads.GAIN_WEIGHT] = 0.5
    return Net(*map(aligned, (first, second, third, last)))


def widened(net: Net, fresh: Net) -> Net:
    """`net` with the extra units of `fresh`. They feed none of its own yet, so it computes what it did."""
    layers = [np.array(layer) for layer in fresh]
    layers[0][:, : net.first.shape[1]] = net.first
    for old, new in zip(net[1:], layers[1:], strict=True):
        own = new[:, : old.shape[1]]
        own[:], own[: len(old) - 1], own[-1] = 0, old[:-1], old[-1]
    return Net(*map(aligned, layers))


def outputs(layers: list[Any], sums: Any) -> tuple[Any, Any]:
    """The last layer's outputs from the first layer's sums, and how active the units were on the way.

    Activity is a loss because playing costs time only for the units that are on.
    """
    activity: Any = 0.0
    for layer in layers:
        units = jax.nn.relu(sums)
        activity += (units.sum(1) / jnp.sqrt((units**2).sum(1) + 1e-3)).mean()
        sums = units @ layer[:-1] + layer[-1]
    return sums, activity


def _centred(values: Any, mask: Any) -> Any:
    mean = (values * mask).sum(1, keepdims=True) / jnp.maximum(mask.sum(1, keepdims=True), 1)
    return (values - mean) * mask


def outlook(out: Any, batch: Batch) -> tuple[Any, Any]:
    """Each place's log winning chance and final score, read from the outputs as `net/forward.py` does."""
    points = batch.banked + heads.POINTS_SCALE * out[:, heads.POINTS : heads.POINTS + MAX_SEATS]
    points += (out[:, heads.PRIZE_WEIGHT : heads.PRIZE_WEIGHT + RACES, None] * batch.prizes).sum(1)
    edge = heads.EDGE_SCALE * out[:, heads.EDGE : heads.EDGE + MAX_SEATS]
    sharpness = heads.BASE_SHARPNESS * jnp.exp(jnp.minimum(out[:, heads.SHARPNESS, None], 4))
    log_win = jax.nn.log_softmax(jnp.where(batch.present, sharpness * (points + edge), -1e9))
    return log_win, points + heads.LEVEL_SCALE * out[:, heads.LEVEL, None]


def _losses(out: Any, batch: Batch) -> dict[str, Any]:
    """Results are noisier at a larger table. Unless they count for less there, they crowd out the policy."""
    log_win, points = outlook(out, batch)
    rivals = batch.present.sum(1) - 1
    miss = (points - batch.target[:, MAX_SEATS:]) * batch.present
    misses = _centred(miss, batch.present) ** 2 + 0.02 * miss**2

    pairs = out[:, heads.FIRST_WORTH : heads.FIRST_WORTH + 2 * ACTIONS].reshape(-1, ACTIONS, 2)
    other_head = batch.head[:, None] == 1
    gain_weight = jnp.where(other_head, out[:, heads.GAIN_WEIGHT + 1, None], out[:, heads.GAIN_WEIGHT, None])
    worth = heads.WORTH_SCALE * jnp.where(other_head, pairs[..., 1], pairs[..., 0]) + gain_weight * batch.gain
    weight = batch.weight * jnp.minimum(rivals, 3)
    return {
        "win": -(batch.target[:, :MAX_SEATS] * log_win * batch.present).sum(1).mean(),
        "points": (misses.sum(1) / rivals).mean(),
        "worth": (weight * (_centred(worth - batch.advantage, batch.tried) ** 2).sum(1)).mean() / 4,
    }


@jax.jit
def slopes_of(layers: list[Any], sums: Any, batch: Batch) -> Any:
    """The loss's slopes by the later layers and by the first layer's sums, and the losses."""

    def total(layers: list[Any], sums: Any) -> Any:
        out, activity = outputs(layers, sums)
        losses = {**_losses(out, batch), "activity": activity}
        return sum(_LOSS_WEIGHTS[name] * loss for name, loss in losses.items()), losses

    return jax.grad(total, argnums=(0, 1), has_aux=True)(layers, sums)


def descend(layers: list[Any], moments: Any, gradients: list[Any], means: Any, rate: Any) -> Any:
    """Adam for the two outer layers; Muon, which learns from fewer samples, for the inner ones.

    The first layer learns as if its inputs had their `means` taken off. Otherwise the rows that are nearly
    always on move together, and turn many units off for good.
    """
    centred = gradients[0] - means * gradients[0][BIAS]
    (first, last), outer = _ADAM.update((centred, gradients[3]), moments[0])
    (second, third), inner = _MUON.update((gradients[1], gradients[2]), moments[1])
    changes = zip(layers, (first, second, third, last), _LAYER_RATES, _LAYER_DECAYS, strict=True)
    steps = [rate * (scale * step + decay * w) for w, step, scale, decay in changes]
    steps[0] = steps[0].at[BIAS].add(-(means * steps[0]).sum(0))
    return [w - step for w, step in zip(layers, steps, strict=True)], (outer, inner)


_descend_in_place = jax.jit(descend, donate_argnums=(0, 1))


def batch_of(samples: Samples, chosen: first_layer.Indices) -> Batch:
    """The chosen samples as JAX takes them."""
    tried = (samples["tried"][chosen, None] >> np.arange(ACTIONS) & 1).astype(np.int8)
    inputs = {name: samples["inputs"][name][chosen] for name in ("banked", "prizes", "gain")}
    plain = {name: samples[name][chosen] for name in ("present", "target", "advantage", "weight", "head")}
    return Batch(tried=tried, **inputs, **plain)


class Learner:
    """A net in training, with its optimiser's memory."""

    def __init__(self, net: Net) -> None:
        self._parents = np.array(row_parents((len(net.first) - FIRST_CARD_ROW) // PER_CARD))
        self._rows = aligned(net.first)
        self._gradient = aligned(net.first)
        increments = first_layer.increments_from_rows(net.first, self._parents)
        self._layers = [jnp.array(layer) for layer in (increments, *net[1:])]
        first, second, third, last = self._layers
        self._moments = (_ADAM.init((first, last)), _MUON.init((second, third)))

    def net(self) -> Net:
        """A copy of the net as it stands."""
        return Net(*(aligned(np.asarray(layer)) for layer in (self._rows, *self._layers[1:])))

    def learn(self, samples: Samples, rate: float, random: np.random.Generator) -> dict[str, float]:
        """Go once through `samples` in shuffled batches, and return the mean losses."""
        batches = max(1, round(len(samples) / BATCH))
        order = np.resize(random.permutation(len(samples)), (batches, BATCH))
        losses = [self._learn_batch(samples, chosen, rate) for chosen in order]
        return {name: float(np.mean([loss[name] for loss in losses])) for name in _LOSS_WEIGHTS}

    def _learn_batch(self, samples: Samples, chosen: first_layer.Indices, rate: float) -> Any:
        sums = np.empty((len(chosen), self._rows.shape[1]), np.float32)
        first_layer.forward(self._rows, samples, chosen, sums)
        (gradients, slopes), losses = slopes_of(self._layers[1:], sums, batch_of(samples, chosen))
        self._gradient[:] = 0
        first_layer.backward(samples, chosen, np.asarray(slopes), self._parents, self._gradient)
        means = first_layer.mean_inputs(samples, chosen, self._parents)
        self._layers, self._moments = _descend_in_place(
            self._layers, self._moments, [self._gradient, *gradients], means, np.float32(rate)
        )
        self._refresh_rows()
        return losses

    def _refresh_rows(self) -> None:
        first_layer.rows_from_increments(np.asarray(self._layers[0]), self._parents, self._rows)

    def arrays(self) -> list[Floats]:
        """All that a checkpoint must hold."""
        return [np.array(leaf) for leaf in jax.tree.leaves((self._layers, self._moments))]

    def restore(self, arrays: list[Floats]) -> None:
        """Go back to what `arrays` returned."""
        shape = jax.tree.structure((self._layers, self._moments))
        self._layers, self._moments = jax.tree.unflatten(shape, [jnp.array(array) for array in arrays])
        self._refresh_rows()
