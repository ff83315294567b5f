"""One person at a terminal, playing games against bots until they leave."""

import json
import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from rich.console import Console
from rich.segment import Segments
from rich.text import Text

from sushigo import bots
from sushigo.bots.characters import character
from sushigo.cli.dispatch import printable
from sushigo.cli.results import breakdown_table, totals_table, verdict
from sushigo.cli.terminal.coaching import hint_table
from sushigo.cli.terminal.prompts import Asker, Back
from sushigo.cli.terminal.screen import card_guide, podium, table_view
from sushigo.rules import Game, Rules
from sushigo.rules.events import Event
from sushigo.rules.scoring import Breakdown

YOU = 0
_PITCH = "Pick one card, pass the rest, and make sets. The most points after three rounds wins."
_KEYS = "Type a card's number or name. ? shows the cards, h a hint; s saves the record, q leaves."
_BEAT = 0.35  # seconds between the rows of a score, so that it is counted out


class Sitting:
    def __init__(self, rules: Rules, name: str, levels: Sequence[str], out: Path | None) -> None:
        self.rules, self.levels, self.out = rules, levels, out
        self.names = [name]
        for seat, level in enumerate(levels, start=1):
            own = found.name if (found := character(level)) else None
            self.names.append(own if own and own not in self.names else f"{own or level.title()} {seat}")
        self.names += ["Dummy"] * rules.dummy
        self.console = Console(highlight=False)
        commands = {"?": self._help, "help": self._help, "s": self._save, "save": self._save}
        commands |= {"h": self._hint, "hint": self._hint}
        self.ask = Asker(self.console, {**commands, "q": _leave, "quit": _leave})

    def run(self, first: Game, seed: int | None) -> None:
        """Play `first`, then rematches. Ctrl-C and the end of input leave as `q` does."""
        self.game = first
        try:
            self._help()
            self._introduce()
            while True:
                self._play(seed)
                if not self._wants_rematch():
                    break
                if self.out:
                    self._save()
                    self.out = _free_name(self.out)
                seed = None if seed is None else seed + 1
                self.game = Game(self.rules, seed)
        except (KeyboardInterrupt, EOFError):
            self.console.print()
        if self.out:
            self._save()
        self.console.print("Thanks for playing!")

    def _introduce(self) -> None:
        for one in dict.fromkeys(filter(None, map(character, self.levels))):
            self.console.print(f"{one.name} {one.creature}, level {one.level}. {one.habit}")

    def _play(self, seed: int | None) -> None:
        game = self.game
        opponents = {
            seat: bots.make(level, None if seed is None else seed * 8 + seat)
            for seat, level in enumerate(self.levels, start=1)
        }
        while not game.over:
            told, scored = len(game.events), len(game.past_tables)
            for seat in game.waiting:
                view = game.view(seat)
                if seat == YOU:
                    self.console.print(table_view(view, self.names))
                    game.play(seat, self.ask.move(view, self.names))
                else:
                    game.play(seat, opponents[seat].choose(view))
            self._tell(game.events[told:])
            if len(game.past_tables) > scored:
                self._end_round(scored)

    def _tell(self, events: Iterable[Event]) -> None:
        for event in events:
            self.console.print(
                Text("  " + event.describe(self.names), "" if event.kind == "played" else "cyan")
            )

    def _end_round(self, round: int) -> None:
        result = self.game.result()
        self._count_out(f"Round {round + 1} is over", result.round_lines[round])
        if result.dessert_lines is not None:
            self._count_out("Dessert", result.dessert_lines)
        self.console.print(totals_table(result, self.names))
        if self.game.over:
            self.console.print(podium(result, self.names))
            self.console.print(Text(verdict(result, self.names), "bold"))
        else:
            with suppress(Back):
                self.ask.line("Enter for the next round>")

    def _count_out(self, title: str, breakdown: Breakdown) -> None:
        table = breakdown_table(title, breakdown, self.names)
        self.console.print()
        for row in self.console.render_lines(table, pad=False, new_lines=True):
            self.console.print(Segments(row), end="")
            if self.console.is_terminal:
                time.sleep(_BEAT)

    def _wants_rematch(self) -> bool:
        while True:
            with suppress(Back):
                answer = self.ask.line("Rematch? y or n; s saves the record>").lower()
                if answer in ("y", "yes", "n", "no"):
                    return answer.startswith("y")

    def _help(self) -> None:
        self.console.print(_PITCH, card_guide(self.rules), _KEYS, sep="\n")

    def _hint(self) -> None:
        view = self.game.view(YOU)
        if not view.legal or self.rules.practice:
            self.console.print("There is nothing to advise on now.")
            return
        from sushigo.coach.hints import hint
        from sushigo.coach.odds import levels_in
        from sushigo.sim.jit import announce_compilation

        with announce_compilation():
            levels = levels_in({"bots": [None, *self.levels]}, self.rules)
            found = hint(view, quick=True, shown=3, names=self.names, levels=levels, by_points=True)
            self.console.print(hint_table(found, 3))

    def _save(self) -> None:
        path = self.out or _free_name(Path("sushigo-game.json"))
        record = {
            **self.game.record(),
            "names": self.names[: self.rules.players],
            "bots": [None, *self.levels],
        }
        try:
            path.write_text(json.dumps(record) + "\n", encoding="utf-8")
        except OSError as error:
            self.console.print(Text(printable(f"Could not save to {path}: {error.strerror}"), "red"))
            return
        more = "" if self.game.over else " Carry on with `sushigo play --resume` and that file."
        self.console.print(Text(printable(f"Saved to {path}.{more}")))


def _leave() -> None:
    raise EOFError


def _free_name(path: Path) -> Path:
    """`path`, or the first of `name-2`, `name-3`, … that would overwrite nothing."""
    stem = re.sub(r"-\d+$", "", path.stem)
    names = chain([path], (path.with_stem(f"{stem}-{number}") for number in count(2)))
    return next(name for name in names if not name.exists())
