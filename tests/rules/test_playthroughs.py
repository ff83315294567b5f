"""One readable game for each variant and printed menu, so that any change of behaviour shows as a diff.

Stored games are a seed and their moves, so these deals must never change. To rewrite the files after
correcting a rule, run this file as a script.
"""

from hashlib import sha256
from pathlib import Path

import pytest

from sushigo import Game, Rules
from sushigo.rules.menus import MENUS
from sushigo.rules.record import names_in

FOLDER = Path(__file__).parent / "playthroughs"
GAMES = {
    "base": Rules("base", 2),
    "alternate": Rules("base", 3, ["alternate"]),
    "dummy": Rules("base", 2, ["dummy"]),
    **{name: Rules("party", 2 if name == "dinner-for-two" else 3, menu=name) for name in MENUS},
}


def playthrough(rules):
    game, lines = Game(rules, seed=2014), []
    while not game.over:
        moves = {}
        for seat in game.waiting:
            options = sorted(game.options(seat))
            moves[seat] = options[sha256(f"{game.step}/{seat}".encode()).digest()[0] % len(options)]
        view = game.view(game.waiting[0])
        if (view.turn, view.phase) == (0, "pick"):
            lines += [f"deal {' '.join(hand)}" for hand in game.record()["rounds"][-1]["hands"]]
        said = " | ".join(f"{seat}: {' '.join(move)}" for seat, move in moves.items())
        lines.append(f"{view.round + 1}.{view.turn + 1} {view.phase} {said} {' '.join(view.drawn)}".rstrip())
        for seat, move in moves.items():
            game.play(seat, move)
    result = game.result()
    for breakdown in (*result.round_lines, result.dessert_lines):
        lines += [
            f"{name}: {'; '.join(map(str, own))}".rstrip()
            for name, own in zip(names_in({}, rules), breakdown, strict=True)
        ]
    return "\n".join([*lines, f"totals {result.totals}, winners {result.winners}", ""])


@pytest.mark.parametrize("name", GAMES)
def test_playthrough(name):
    assert playthrough(GAMES[name]) == (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


if __name__ == "__main__":
    for name, rules in GAMES.items():
        (FOLDER / f"{name}.txt").write_text(playthrough(rules), encoding="utf-8")
