"""One training run: its schedule, its loop and its checkpoints."""

import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from operator import lt
from pathlib import Path
from typing import Any

import numpy as np

from sushigo.net.forward import Net
from sushigo.net.weights import SHIPPED, cards_of, load_arrays, load_net, net_history, save_arrays, save_net
from sushigo.rules import InputError
from sushigo.train.experience import Source
from sushigo.train.gpu import GpuLearner
from sushigo.train.learner import WIDTHS, Learner, fresh_net, widened
from sushigo.train.samples import Hyperparameters

FORMAT = "sushigo-checkpoint/1"
CHECKPOINT, NET = "checkpoint.npz", "net.npz"
_SECONDS_BETWEEN_CHECKPOINTS = 30
_WARM_UP = 0.04  # of the run


@dataclass(frozen=True)
class Plan:
    """What to learn and for how long. The schedule runs its course by whichever limit is nearer."""

    family: str
    decisions: int | None = None
    minutes: float | None = None
    seed: int = 0
    rate: float = 0.003
    shards: int = 4
    start_from: str | None = None
    against: str | None = None
    widths: str | None = None  # as "384,256,128"
    gpu: bool = False

    def command(self) -> str:
        """The command line that asks for this plan."""
        defaults = asdict(Plan(self.family))
        options = [f"--{k.replace('_', '-')} {v}" for k, v in asdict(self).items() if v != defaults[k]]
        return " ".join(["sushigo train", self.family, *(each.removesuffix(" True") for each in options)])

    def learner(self, net: Net) -> Learner:
        return GpuLearner(net) if self.gpu else Learner(net)

    def first_net(self, start: Net | None) -> Net:
        """The net that the run begins as: an untrained one, or else `start`, widened if need be."""
        had = [layer.shape[1] for layer in start[:3]] if start else WIDTHS
        widths = list(map(int, self.widths.split(","))) if self.widths else had
        fresh = fresh_net(cards_of(self.family), self.seed, widths)
        if start and any(map(lt, widths, had)):
            raise InputError(f"--widths: the net to start from is wider, at {','.join(map(str, had))}")
        return widened(start, fresh) if start else fresh


@dataclass
class Progress:
    """How far a run has come."""

    iterations: int = 0
    decisions: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    losses: dict[str, float] = field(default_factory=dict)

    def share_of(self, plan: Plan) -> float:
        """From 0 at the start to 1 at the end."""
        by_time = self.seconds / 60 / plan.minutes if plan.minutes else 0.0
        return min(1.0, max(by_time, self.decisions / plan.decisions if plan.decisions else 0.0))


def hyperparameters_at(share: float, warm: bool) -> Hyperparameters:
    """Explore less as the run goes on. A net that knows nothing learns faster by playing for points first."""
    left = (1 - share) * (0.5 if warm else 1.0)
    win_weight = 0.9 if warm else min(0.9, 0.3 + 4 * share)
    return Hyperparameters(0.1 + 0.3 * left, 0.002 + 0.05 * left, 0.6, win_weight)


class Run:
    """A run in a folder. If the folder holds a checkpoint of the same plan, the run goes on from it."""

    def __init__(self, plan: Plan, folder: Path) -> None:
        self.plan, self.folder, self.progress = plan, folder, Progress()
        self._history: list[dict[str, Any]] = []
        cards = cards_of(plan.family)
        if (folder / CHECKPOINT).exists():
            self._resume(cards)
        elif plan.start_from:
            path = SHIPPED / f"{plan.family}.npz" if plan.start_from == "shipped" else Path(plan.start_from)
            self.learner = plan.learner(plan.first_net(load_net(path, cards)))
            self._history = net_history(path)
        else:
            self.learner = plan.learner(plan.first_net(None))
        self.save()

    def _resume(self, cards: int) -> None:
        notes, arrays = load_arrays(self.folder / CHECKPOINT, FORMAT)
        if (earlier := Plan(**notes["plan"])) != self.plan:
            raise InputError(
                f"{self.folder}: holds another run; resume it with `{earlier.command()}` or use a new folder"
            )
        widths = [arrays[f"array{layer}"].shape[1] for layer in range(3)]
        self.learner = self.plan.learner(fresh_net(cards, 0, widths))
        if [array.shape for array in arrays.values()] != [array.shape for array in self.learner.arrays()]:
            raise InputError(
                f"{self.folder}: its checkpoint is for other cards; "
                f"go on in a new folder with --start-from {self.folder / NET}"
            )
        self.learner.restore(list(arrays.values()))
        self.progress, self._history = Progress(**notes["progress"]), notes["history"]

    def save(self) -> None:
        """Write the checkpoint, and the net as bots read it."""
        notes = {"format": FORMAT, "plan": asdict(self.plan), "progress": asdict(self.progress)}
        arrays = {f"array{i}": array for i, array in enumerate(self.learner.arrays())}
        done = {"command": self.plan.command(), **asdict(self.progress)}
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            save_arrays(self.folder / CHECKPOINT, {**notes, "history": self._history}, arrays)
            save_net(self.folder / NET, self.learner.net(), [*self._history, done])
        except OSError as error:
            raise InputError(f"{self.folder}: {error.strerror}") from error

    def iterate(self, source: Source) -> None:
        """Make one lot of samples and learn from it."""
        plan, progress = self.plan, self.progress
        began, cpu_began, share = time.monotonic(), time.process_time(), progress.share_of(plan)
        random = np.random.default_rng([plan.seed, progress.iterations])
        seeds = random.integers(2**62, size=plan.shards).tolist()
        samples = source(self.learner.net(), hyperparameters_at(share, plan.start_from is not None), seeds)
        rate = plan.rate * min(0.1 + share / _WARM_UP, 1.01 - share)
        progress.losses = self.learner.learn(samples, rate, random)
        if not np.isfinite(list(progress.losses.values())).all():
            raise InputError(f"--rate: learning diverged at {plan.rate:g}; begin again with a lower rate")
        progress.iterations += 1
        progress.decisions += len(samples)
        progress.seconds += (time.monotonic() - began) * (progress.iterations > 1)  # the first may compile
        progress.cpu_seconds += time.process_time() - cpu_began

    def train(self, source: Source) -> Iterator[Progress]:
        """Learn until the plan is done, reporting after each iteration."""
        saved = time.monotonic()
        while self.progress.share_of(self.plan) < 1:
            self.iterate(source)
            if time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                self.save()
                saved = time.monotonic()
            yield self.progress
        self.save()
