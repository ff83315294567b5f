import json
import subprocess
import sys

import pytest
from support.games import random_game

from sushigo import Rules
from sushigo.cli import COMMANDS, main

GAMES = [random_game(Rules("base", 3), 1), random_game(Rules("party", 5, menu="master"), 2)]
LINES = "".join(json.dumps(game.record()) + "\n" for game in GAMES)


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main(list(map(str, arguments)))
    return stopped.value.code, *capsys.readouterr()


def test_a_result_a_line_from_standard_input():
    command = [sys.executable, "-m", "sushigo", "replay", "-", "--json"]
    done = subprocess.run(command, input=LINES, capture_output=True, text=True, check=True)
    assert list(map(json.loads, done.stdout.splitlines())) == [game.result().to_json() for game in GAMES]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_record_as_an_editor_saves_it(encoding, tmp_path, capsys):
    record = {**GAMES[0].record(), "names": ["Zoë", "[red]x\x1b[2J"]}
    text = "\n" + json.dumps(record, indent=2, ensure_ascii=False) + "\n\n"
    (tmp_path / "game.json").write_text(text, encoding=encoding, newline="\r\n")
    status, out, _ = run(capsys, "replay", tmp_path / "game.json")
    assert status == 0
    assert all(name in out for name in ("Zoë", "[red]x\\x1b[2J", "Seat 3"))
    assert f"with {max(GAMES[0].result().totals)} points" in out


def test_an_illegal_move_names_the_file_game_round_turn_seat_and_reason(tmp_path, capsys):
    record = GAMES[0].record()
    record["rounds"][2]["turns"][4][1] = ["eel"]
    path = tmp_path / "games.jsonl"
    path.write_text(LINES + json.dumps(record))
    status, out, error = run(capsys, "replay", path, "--json")
    assert (status, len(out.splitlines())) == (2, 2)
    where = f"sushigo replay: {path}: game 3 (line 3): round 3, turn 5, seat 2"
    assert error == f"{where}: there is no eel in the hand\n"


def test_an_unknown_command_gets_a_suggestion(capsys):
    assert run(capsys, "replya") == (2, "", "sushigo: unknown command 'replya'; did you mean 'replay'?\n")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name, capsys):
    status, out, _ = run(capsys, name, "--help")
    assert (status, out.split()[:3]) == (0, ["Usage:", "sushigo", name])


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], {"typer", "numpy"}), (["score", "--help"], {"numba"}), (["replay", "--help"], {"numpy"})],
)
def test_commands_load_only_what_they_need(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "sushigo", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "sushigo.cli" in loaded
    assert not loaded & unwanted


def test_several_files_are_replayed_in_turn(tmp_path, capsys):
    paths = [tmp_path / "[a].json", tmp_path / "b.json"]
    for path, game in zip(paths, GAMES, strict=True):
        path.write_text(json.dumps(game.record()))
    results = map(json.loads, run(capsys, "replay", *paths, "--json")[1].splitlines())
    assert list(results) == [game.result().to_json() for game in GAMES]
    assert run(capsys, "replay", *paths)[0] == 0


@pytest.mark.parametrize(
    ("data", "words"),
    [({"players": ["Ana", "Bo"], "rounds": []}, "`sushigo score`"), ({}, "format: missing")],
)
def test_json_that_is_no_record_is_told_so(data, words, tmp_path, capsys):
    (tmp_path / "a.json").write_text(json.dumps(data))
    status, _, error = run(capsys, "replay", tmp_path / "a.json")
    assert status == 2 and words in error
