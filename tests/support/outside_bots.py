"""Outside bots for the arena's tests, well behaved and not. As a program, it does as its argument says."""

import json
import os
import random
import subprocess
import sys
import time


def misbehave(how):
    if how == "exit":
        print("giving up", file=sys.stderr)
        sys.exit(3)
    if how == "raise":
        raise KeyError("oops")
    if how == "die":
        os._exit(9)
    while how == "hang":
        time.sleep(60)
    while how == "flood":
        sys.stdout.write("x" * 4096)
    while how == "blank":
        sys.stdout.write("\n" * 4096)
    if how == "shout":
        sys.stderr.write("\x1b[2Jnoise\n" * 20_000)
    if how == "chat":
        print("thinking...")
    return {"illegal": ["no-such-card"], "malformed": {"card": 1}, "nested": [["egg"]]}.get(how)


class First:
    """Plays its first legal move, but at step 3 does as `how` says."""

    def __init__(self, how=""):
        self.how = how

    def choose(self, view):
        return (view.step == 3 and misbehave(self.how)) or view.legal[0]


class Dice:
    """Uses both its seed and the shared generator, and remembers things."""

    def __init__(self, seed):
        self.moves = seed

    def choose(self, view):
        self.moves += random.randrange(5)
        return view.legal[self.moves % len(view.legal)]


class Unmakeable:
    def __init__(self):
        raise RuntimeError("no weights")

    def choose(self, view):
        return view.legal[0]


def main(how="", log=None):
    if log:
        helper = (
            subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            if how == "family"
            else None
        )
        with open(log, "a") as file:
            print(helper.pid if helper else os.getpid(), file=file)
    if how in ("broken", "deaf"):
        misbehave("exit" if how == "broken" else "hang")
    for line in sys.stdin:
        view = json.loads(line)
        answer = json.dumps((view["step"] == 3 and misbehave(how)) or view["legal"][0]) + "\n"
        sys.stdout.write(answer * (1000 if how == "repeat" and view["step"] == 3 else 1))
        sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
