"""How long `sushigo --help` takes beside a bare Python: `python benchmarks/startup.py`."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

RUNS = 30


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    program = str(Path(sys.executable).with_name("sushigo"))
    commands = [[sys.executable, "-c", "pass"], [program, "--help"], [program, "score", "--help"]]
    times = [[seconds(command) for command in commands] for _ in range(RUNS)]
    medians = [median(column) for column in zip(*times, strict=True)]
    for command, took in zip(commands, medians, strict=True):
        name = " ".join([Path(command[0]).name, *command[1:]])
        print(f"{name:<22}{took * 1000:6.1f} ms {took / medians[0]:5.1f} times")
