"""Names for the outside bots, and a result without its timings."""

import shlex
import sys
from pathlib import Path

FOLDER = Path(__file__).parent
SUSHIGO = [sys.executable, "-m", "sushigo"]


def program(*arguments, script="outside_bots.py", kind="exec"):
    return f"{kind}:" + shlex.join([sys.executable, "-S", "-P", str(FOLDER / script), *map(str, arguments)])


def python_class(name):
    return f"{FOLDER / 'outside_bots.py'}:{name}"


def untimed(result):
    data = result if isinstance(result, dict) else result.to_json()
    bots = [{**bot, "ms_per_move": None, "interval": list(bot["interval"])} for bot in data["bots"]]
    return {**data, "bots": bots}
