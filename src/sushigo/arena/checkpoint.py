"""A run's finished games on disk: a heading, then a line a game, so that a kill loses next to nothing."""

import json
import math
import os
from collections.abc import Iterator
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO

from sushigo.arena.plan import Job
from sushigo.arena.referee import Outcome, Showing
from sushigo.files.reading import LARGEST_JSON
from sushigo.rules import InputError

FORMAT = "sushigo-arena/1"
_SYNC_SECONDS = 5.0


def saved_seed(path: Path) -> int | None:
    """The seed of the run that a checkpoint holds, if there is one."""
    if not path.exists():
        return None
    with path.open("rb") as source:
        heading = _heading(path, source)
    return heading["seed"] if heading else None


class Checkpoint:
    """A file that is open to append. Read `saved` to its end before the first `add`."""

    def __init__(self, path: Path, file: BinaryIO, job: Job) -> None:
        self._path, self._file, self._job = path, file, job
        self._synced = monotonic()
        self.records = job.records  # a file that was begun with records goes on holding them
        _lock(path, file)
        file.seek(0)
        wanted = {"format": FORMAT, **job.plan.to_json(), "records": job.records, "luck": job.luck}
        if (heading := _heading(path, file)) is None:
            self._write(heading := wanted)
        if heading.get("records"):
            self.records = wanted["records"] = True
        heading.setdefault("luck", False)
        for key, value in wanted.items():
            if heading.get(key) != value:
                raise InputError(
                    f"{path}: it holds another run ({key}: {json.dumps(heading.get(key))[:200]}); "
                    "repeat that command, or delete the file to start afresh"
                )

    def saved(self) -> Iterator[Outcome]:
        """The games so far. A last line that a kill cut short is dropped."""
        number = 0
        while line := self._file.readline(LARGEST_JSON):
            if not line.endswith(b"\n") and len(line) < LARGEST_JSON:
                self._file.truncate(self._file.tell() - len(line))
            elif line.strip():
                yield self._outcome(line, number)
                number += 1

    def add(self, outcome: Outcome) -> None:
        self._write(vars(outcome))

    def _outcome(self, line: bytes, number: int) -> Outcome:
        try:
            data = json.loads(line)
            seats = [Showing(**{"moves": seat["timed"], **seat}) for seat in data["seats"]]  # moves: optional
            outcome = Outcome(data["number"], seats, data["record"])
            if outcome.number == number and _sound(outcome, self._job):
                return outcome
        except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
            pass
        raise InputError(f"{self._path}: game {number + 1} is damaged; cut the file off before its line")

    def _write(self, data: dict[str, Any]) -> None:
        self._file.write(json.dumps(data, separators=(",", ":"), default=vars).encode() + b"\n")
        self._file.flush()
        if monotonic() - self._synced > _SYNC_SECONDS:
            os.fsync(self._file.fileno())
            self._synced = monotonic()


def _heading(path: Path, source: BinaryIO) -> dict[str, Any] | None:
    line = source.readline(LARGEST_JSON)
    if not line:
        return None
    try:
        heading = json.loads(line)
    except (ValueError, RecursionError):
        heading = None
    fits = isinstance(heading, dict) and heading.get("format") == FORMAT and type(heading.get("seed")) is int
    if not fits or not line.endswith(b"\n"):
        raise InputError(f"{path}: this is not a checkpoint ({FORMAT}), so it was left alone")
    return dict(heading)


def _sound(outcome: Outcome, job: Job) -> bool:
    counts = [n for s in outcome.seats for n in (s.score, s.rank, s.timed, s.moves, *s.faults.values())]
    return (
        len(outcome.seats) == job.plan.rules.players
        and all(type(count) is int for count in counts)
        and all(math.isfinite(seat.seconds) for seat in outcome.seats)
        and all(math.isfinite(seat.luck) if seat.luck is not None else not job.luck for seat in outcome.seats)
        and any(seat.rank == 0 for seat in outcome.seats)
        and (isinstance(outcome.record, dict) or not job.records)
    )


def _lock(path: Path, file: BinaryIO) -> None:
    try:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError(f"{path}: another run is using it") from None
    except (ImportError, OSError):  # Windows, or a file system without locks
        return
