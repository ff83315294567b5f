"""Learning on a GPU, beside self-play: large batches, drawn several times over from the latest samples."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from sushigo.net.forward import Net
from sushigo.net.inputs import MAX_ROWS
from sushigo.net.layout import BIAS
from sushigo.net.sparse import Floats
from sushigo.sim.catalogue import ACTIONS
from sushigo.train.learner import Batch, Learner, descend, slopes_of
from sushigo.train.samples import SAMPLE, Samples

BATCH = 16384
REUSE = 4
"""How often a sample is learnt from, on average."""
WINDOW = 1 << 21
"""How many of the latest samples are kept, at 4 kB each."""
_WORDS = SAMPLE.itemsize // 4


def _field(words: Any, *path: str) -> Any:
    """One field of samples that are given as rows of 32-bit words. A 64-bit field comes as its bytes."""
    kind, offset = SAMPLE, 0
    for name in path:
        kind, within = kind.fields[name][:2]  # type: ignore[index]
        offset += within
    unit = np.dtype(np.uint8) if kind.base.itemsize == 8 else kind.base
    some = jax.lax.bitcast_convert_type(words[:, offset // 4 : -(-(offset + kind.itemsize) // 4)], unit)
    values = some.reshape(len(words), -1)[:, offset % 4 // unit.itemsize :][
        :, : kind.itemsize // unit.itemsize
    ]
    return values.reshape(len(words), *kind.shape) if unit == kind.base else values


def unpack(words: Any, rows: int) -> tuple[Any, Batch]:
    """The first layer's inputs as a dense matrix with so many columns, and the rest of the samples."""
    listed = jnp.arange(MAX_ROWS) < _field(words, "inputs", "count")[:, None]
    columns = jnp.where(listed, _field(words, "inputs", "rows").astype(jnp.int32), rows)
    dense = jnp.zeros((len(words), rows)).at[jnp.arange(len(words))[:, None], columns]
    tried = jnp.unpackbits(_field(words, "tried"), 1, ACTIONS, "little").astype(jnp.int8)
    inputs = {name: _field(words, "inputs", name) for name in ("banked", "prizes", "gain")}
    plain = {name: _field(words, name) for name in ("present", "target", "advantage", "weight", "head")}
    return dense.add(_field(words, "inputs", "values"), mode="drop"), Batch(tried=tried, **inputs, **plain)


@partial(jax.jit, donate_argnums=(0, 1))
def _learn_batch(layers: list[Any], moments: Any, window: Any, chosen: Any, ancestors: Any, rate: Any) -> Any:
    inputs, batch = unpack(window[chosen], len(ancestors))
    (gradients, slopes), losses = slopes_of(layers[1:], inputs @ (ancestors @ layers[0]), batch)
    means = (ancestors.T @ inputs.mean(0)).at[BIAS].set(0)[:, None]
    return *descend(layers, moments, [ancestors.T @ (inputs.T @ slopes), *gradients], means, rate), losses


@partial(jax.jit, donate_argnums=0)
def _keep(window: Any, words: Any, at: Any) -> Any:
    return jax.lax.dynamic_update_slice(window, words, (at, 0))


class GpuLearner(Learner):
    """Learns in a thread of its own, so the net and the losses that it gives are one lot behind."""

    def __init__(self, net: Net) -> None:
        super().__init__(net)
        ancestors = np.eye(len(self._parents), dtype=np.float32)
        for row in np.flatnonzero(self._parents >= 0):
            ancestors[row] += ancestors[self._parents[row]]
        self._ancestors = jnp.array(ancestors)
        self._window, self._kept = jnp.zeros((WINDOW, _WORDS), jnp.uint32), 0
        self._net = net
        self._thread = ThreadPoolExecutor(1)
        self._learning: Future[tuple[Net, dict[str, float]]] | None = None

    def net(self) -> Net:
        return self._net

    def learn(self, samples: Samples, rate: float, random: np.random.Generator) -> dict[str, float]:
        """Begin on `samples`, which must stay as they are until the next call returns."""
        losses = self._finish()
        self._learning = self._thread.submit(self._learn_lot, samples, rate, random)
        return losses

    def _finish(self) -> dict[str, float]:
        if self._learning is None:
            return {}
        self._net, losses = self._learning.result()
        return losses

    def _learn_lot(self, samples: Samples, rate: float, random: np.random.Generator) -> Any:
        words, part = samples.view(np.uint32).reshape(-1, _WORDS), min(BATCH, 4096)
        for start in range(0, len(words), part):  # in equal parts, as XLA compiles anew for each size
            some = words[min(start, max(len(words) - part, 0)) :][:part]
            self._window = _keep(self._window, some, self._kept % WINDOW)
            self._kept += part
        for chosen in random.integers(min(self._kept, WINDOW), size=(-(-REUSE * len(words) // BATCH), BATCH)):
            self._layers, self._moments, losses = _learn_batch(
                self._layers, self._moments, self._window, chosen, self._ancestors, np.float32(rate)
            )
        self._refresh_rows()
        return super().net(), {name: float(loss) for name, loss in losses.items()}

    def arrays(self) -> list[Floats]:
        self._finish()
        return super().arrays()

    def restore(self, arrays: list[Floats]) -> None:
        super().restore(arrays)
        self._net = super().net()
