"""A whole run: checks, resuming, playing and writing records. Matches and tournaments share it."""

import json
import math
import os
import secrets
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TypedDict

from sushigo.arena.checkpoint import Checkpoint, saved_seed
from sushigo.arena.entrants import Contender, names_of, parse_entrant
from sushigo.arena.plan import Job, Plan
from sushigo.arena.referee import Outcome
from sushigo.arena.workers import play_here, play_in_processes
from sushigo.rules import InputError, Rules

DEFAULT_TIMEOUT = 5.0
MOST_GAMES = 10**9
MOST_WORKERS = 256
LONGEST_TIMEOUT = 86_400


class Options(TypedDict, total=False):
    """The keywords that `play_match` and `play_tournament` share."""

    seed: int | None  # fixes the deals; a secret one by default
    workers: int  # local processes
    ray: str | None  # the address of a Ray cluster to play on instead
    timeout: float  # seconds that an outside bot has for a move
    paired: bool  # False deals every game afresh
    luck: bool  # also report each share adjusted for the luck of the deals
    out: str | os.PathLike[str] | None  # a file for the records, one a line
    checkpoint: str | os.PathLike[str] | None  # a file to resume from; with `out`, one is kept beside it
    progress: Callable[[int, int], object] | None  # called with the games done, and the games in all


class Run:
    """The games of one plan."""

    def __init__(self, bots: Sequence[Contender], rules: Rules, options: Options) -> None:
        if strange := set(options) - set(Options.__annotations__):
            raise TypeError(f"unexpected keyword argument {min(strange)!r}")
        self._options = options
        out, kept = options.get("out"), options.get("checkpoint")
        self._temporary = False
        if out and not kept and (os.path.isfile(out) or not os.path.exists(out)):
            kept, self._temporary = f"{os.fspath(out)}.checkpoint", True
        self._out: Path | None = Path(out) if out else None
        self._checkpoint: Path | None = Path(kept) if kept else None
        self._check(names := names_of(bots))
        seed = options.get("seed")
        if seed is None and self._checkpoint:
            seed = saved_seed(self._checkpoint)
        seed = secrets.randbits(53) if seed is None else int(seed)
        self.plan = Plan(tuple(names), rules, seed, options.get("paired", True))

    def play(self, games: int, take: Callable[[Outcome], object]) -> None:
        """Give `take` each game in order, until there are enough or it returns True."""
        if not 1 <= games <= MOST_GAMES:
            raise InputError(f"--games: from 1 to {MOST_GAMES:,} games in all can be played, not {games}")
        progress, out = self._options.get("progress"), None
        with ExitStack() as stack:
            for outcome in stack.enter_context(closing(self._outcomes(games))):
                if self._out:  # opened late, so that a refused bot costs no earlier file
                    out = out or stack.enter_context(self._out.open("w", encoding="utf-8"))
                    print(json.dumps(outcome.record, separators=(",", ":")), file=out, flush=True)
                if progress:
                    progress(outcome.number + 1, games)
                if take(outcome):
                    break
        if self._temporary and self._checkpoint:
            self._checkpoint.unlink()

    def _outcomes(self, games: int) -> Generator[Outcome, None, None]:
        timeout, luck = self._options.get("timeout", DEFAULT_TIMEOUT), self._options.get("luck", False)
        job = Job(self.plan, timeout, os.getcwd(), bool(self._out), luck)
        if self._checkpoint:
            yield from self._resumed(self._checkpoint, job, games)
        else:
            yield from self._fresh(job, range(games))

    def _resumed(self, path: Path, job: Job, games: int) -> Iterator[Outcome]:
        done = 0
        with path.open("a+b") as file:
            checkpoint = Checkpoint(path, file, job)
            job = replace(job, records=checkpoint.records)
            for done, outcome in enumerate(checkpoint.saved(), start=1):
                yield outcome
                if done == games:
                    return
            if done:
                print(f"Resuming after game {done:,}; delete {path} to start afresh.", file=sys.stderr)
            try:
                with closing(self._fresh(job, range(done, games))) as fresh:
                    for outcome in fresh:
                        checkpoint.add(outcome)
                        done += 1
                        yield outcome
            finally:
                if not done:  # a bare heading would only get in the way of the corrected command
                    file.close()
                    path.unlink()

    def _fresh(self, job: Job, numbers: range) -> Generator[Outcome, None, None]:
        if address := self._options.get("ray"):
            from sushigo.arena.cluster import play_on_ray

            return play_on_ray(job, numbers, address)
        workers = self._options.get("workers", 1)
        return play_here(job, numbers) if workers == 1 else play_in_processes(job, numbers, workers)

    def _check(self, bots: Sequence[str]) -> None:
        workers, timeout = self._options.get("workers", 1), self._options.get("timeout", DEFAULT_TIMEOUT)
        if not 1 <= workers <= MOST_WORKERS:
            raise InputError(f"--workers: must be 1 to {MOST_WORKERS}, not {workers}")
        if math.isnan(timeout) or not 0 < timeout <= LONGEST_TIMEOUT:
            raise InputError(f"--timeout: must be above 0 and at most {LONGEST_TIMEOUT:,} seconds")
        if workers > 1 and self._options.get("ray"):
            raise InputError("--workers: with --ray, the cluster decides how many there are")
        for entrant in map(parse_entrant, bots):
            if entrant.kind == "listen" and (workers > 1 or self._options.get("ray")):
                raise entrant.error("a bot that connects by itself needs a single worker; try tcp:COMMAND")
            if entrant.kind == "object" and (workers > 1 or self._options.get("ray")):
                raise entrant.error("other processes need it by name, as module:Class or file.py:Class")
        if self._out:
            check_writable(self._out)
            if self._checkpoint and self._out.resolve() == self._checkpoint.resolve():
                raise InputError("--checkpoint: it must be another file than --out")


def check_writable(path: Path) -> None:
    """Refuse now a file that could not be written after the games."""
    if str(path) == "-":
        raise InputError("-: give a file's name; standard output is for the result")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"{path}: a file cannot be written there")
