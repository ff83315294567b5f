"""`sushigo train`: learn a net by self-play, or against one fixed opponent."""

import json
import math
import re
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from sushigo.cli.common import Json
from sushigo.rules import InputError
from sushigo.rules.errors import quote, unknown

if TYPE_CHECKING:
    from sushigo.bots import Bot
    from sushigo.train.experience import Source
    from sushigo.train.run import Plan, Run

FAMILIES = ("duel", "table", "party")
_DEFAULT_MINUTES = 10.0
_SECONDS_BETWEEN_REPORTS = 10


def command(
    family: Annotated[
        str, Argument(metavar="duel|table|party", help="The base game for two, the rest of it, or Party.")
    ] = "duel",
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Holds net.npz and the checkpoint. Default: runs/FAMILY.")
    ] = None,
    minutes: Annotated[float | None, Option(metavar="M", help="Stop after so long. Default: 10.")] = None,
    decisions: Annotated[
        int | None, Option(min=1, metavar="N", help="Stop after so many; repeatable.")
    ] = None,
    seed: Annotated[int, Option(min=0, metavar="S", help="Seeds the first weights and the deals.")] = 0,
    rate: Annotated[float, Option(metavar="R", help="The highest learning rate.")] = 0.003,
    shards: Annotated[
        int,
        Option(min=1, max=256, metavar="N", help="Lots of 4,096 decisions between updates; one a Ray task."),
    ] = 4,
    start_from: Annotated[
        str | None, Option(metavar="NET", help="Begin with this net.npz, or with `shipped`.")
    ] = None,
    against: Annotated[
        str | None, Option(metavar="BOT", help="Learn only to beat this bot, such as expert,work=2000.")
    ] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Spread self-play over a Ray cluster.")] = None,
    threads: Annotated[int, Option(min=1, max=256, metavar="N", help="Play so many shards at once.")] = 1,
    widths: Annotated[
        str | None, Option(metavar="A,B,C", help="Units in each layer. Default: 256,128,128, or the start's.")
    ] = None,
    gpu: Annotated[bool, Option("--gpu", help="Learn on JAX's GPU while self-play goes on.")] = False,
    as_json: Json = False,
) -> None:
    """Train a net by self-play. Run the same command again to resume it.

    Play the result with: sushigo match hard,weights=DIR/net.npz hard
    """
    _check(family, minutes, rate, widths)
    if against and ray:
        raise InputError("--ray: it spreads self-play only, so it cannot be used with --against")
    if threads > 1 and (against or ray):
        raise InputError("--threads: it is for self-play on this machine, not for --against or --ray")
    if gpu:
        _check_gpu()
    from sushigo.sim.jit import announce_compilation
    from sushigo.train.run import NET, Plan, Run

    minutes = minutes or (None if decisions else _DEFAULT_MINUTES)
    plan = Plan(family, decisions, minutes, seed, rate, shards, start_from, against, widths, gpu)
    folder = out or Path("runs", family)
    with announce_compilation(), _source(plan, ray, threads) as source:
        run = Run(plan, folder)
        try:
            _train(run, source)
        except KeyboardInterrupt:
            print(f"Stopped. The same command resumes from the checkpoint in {folder}.", file=sys.stderr)
            raise
    if as_json:
        print(json.dumps({"net": str(folder / NET), "command": plan.command(), **asdict(run.progress)}))
    else:
        print(f"Learned from {run.progress.decisions:,} decisions. The net is in {folder / NET}")


def _check(family: str, minutes: float | None, rate: float, widths: str | None) -> None:
    if family not in FAMILIES:
        raise InputError(unknown("family", family, FAMILIES))
    if minutes is not None and not 0 < minutes < math.inf:
        raise InputError(f"--minutes: must be above 0, not {minutes:g}")
    if not 0 < rate <= 0.1:
        raise InputError(f"--rate: must be above 0 and at most 0.1, not {rate:g}")
    if widths is not None and not re.fullmatch(",".join(["(128|256|384|512)"] * 3), widths):
        raise InputError(f"--widths: must be three of 128, 256, 384 and 512 with commas, not {quote(widths)}")
    if not (find_spec("jax") and find_spec("optax")):
        raise InputError("training needs JAX and optax: install sushigo[train]")


def _check_gpu() -> None:
    import jax

    if jax.default_backend() == "cpu":
        raise InputError("--gpu: JAX finds no GPU; install its build for yours, such as jax[cuda13]")


def _source(plan: "Plan", ray: str | None, threads: int) -> "AbstractContextManager[Source]":
    from sushigo.train import experience, exploiter

    if plan.against:
        return nullcontext(exploiter.games_against(plan.family, _opponent(plan.against)))
    if ray:
        return experience.ray_self_play(plan.family, ray)
    return nullcontext(experience.local_self_play(plan.family, threads))


def _opponent(name: str) -> "Callable[[int], Bot]":
    from sushigo.arena.entrants import parse_entrant
    from sushigo.bots import make

    entrant = parse_entrant(name)
    if entrant.kind != "built-in":
        raise entrant.error("--against takes a built-in bot, such as medium or expert,work=2000")
    make(entrant.target, 0, **entrant.settings)  # refuses a wrong setting before anything is written
    return lambda seed: make(entrant.target, seed, **entrant.settings)


def _train(run: "Run", source: "Source") -> None:
    if run.progress.decisions:
        print(f"Resuming after {run.progress.decisions:,} decisions.", file=sys.stderr)
    reported = -math.inf
    for progress in run.train(source):
        if time.monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            losses = ", ".join(f"{name} {loss:.3f}" for name, loss in progress.losses.items())
            share = progress.share_of(run.plan)
            print(f"{share:4.0%}  {progress.decisions:>12,} decisions  losses: {losses}", file=sys.stderr)
