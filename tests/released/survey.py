"""Describes whichever sushigo is imported: the release for `make_fixtures.py`, today's for the tests."""

import dataclasses
import inspect
import json
from importlib import import_module
from pathlib import Path

import typer

from sushigo import Game, bots

FIXTURES = Path(__file__).with_name("fixtures")
COOKIES = {"sushigo_device": "the-phone-that-made-the-fixtures"}


def stored(name):
    text = (FIXTURES / name).read_text(encoding="utf-8")
    return [*map(json.loads, text.splitlines())] if name.endswith(".jsonl") else json.loads(text)


def as_json(value):
    return json.loads(json.dumps(value, default=dataclasses.asdict))


def find(name):
    """The object called `module:attribute.attribute`."""
    module, _, path = name.partition(":")
    found = import_module(module)
    for attribute in path.split("."):
        found = getattr(found, attribute)
    return found


def parameters(function):
    """A signature without its annotations, such as `["seed=None", "size=1, by keyword", "**settings"]`."""
    signature = inspect.signature(getattr(function, "py_func", function))
    return [
        str(each.replace(annotation=each.empty)) + ", by keyword" * (each.kind is each.KEYWORD_ONLY)
        for each in signature.parameters.values()
    ]


def members(kind):
    """A class's public attributes and fields, less those that Python's own classes give it."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("sushigo")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def options(command):
    """A command's arguments in order, and its options by each of their flags."""
    app = typer.Typer(add_completion=False)
    app.command()(import_module(f"sushigo.cli.{command}").command)
    found, position = {}, 0
    for each in typer.main.get_command(app).params:
        position += each.param_type_name == "argument"
        flags = [*each.opts, *each.secondary_opts] if each.param_type_name == "option" else [f"#{position}"]
        about = {"required": each.required, "default": str(each.default), "values": each.nargs}
        about |= {"repeats": each.multiple, "switch": getattr(each, "is_flag", False)}
        found |= dict.fromkeys(flags, about)
    return found


def seeded_game(rules, seed, names):
    game, players = Game(rules, seed), [bots.make(name, seed + seat) for seat, name in enumerate(names)]
    while not game.over:
        for seat in game.waiting:
            game.play(seat, players[seat].choose(game.view(seat)))
    return game


def outcome(result):
    return as_json({name: getattr(result, name) for name in ("rounds", "dessert", "totals", "winners")})


def position(puzzle):
    """Enough of a puzzle to tell that it is the same one: the hand, the scores and its first answer."""
    view, answer = puzzle.view(), getattr(puzzle, "former", None) or puzzle.best
    return f"{' '.join(view.hand)} | {' '.join(map(str, view.scores))} | {'+'.join(answer)}"


def as_released(today, released):
    """Today's JSON without the fields that the release lacked, since fields may be added."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: as_released(today[key], value) for key, value in released.items() if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return [*map(as_released, today, released)]
    return today
