"""Runs one subcommand under Typer, and turns bad input into one line."""

import sys
from collections.abc import Mapping
from importlib import import_module

import typer

from sushigo.rules.errors import InputError, unknown

BAD_INPUT = 2


def dispatch(name: str, arguments: list[str], commands: Mapping[str, str]) -> int:
    """Returns the exit status."""
    if name not in commands:
        return _refuse("sushigo", unknown("command", name, commands))
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.command(context_settings={"help_option_names": ["-h", "--help"]})(
        import_module(f"sushigo.cli.{name}").command
    )
    program = f"sushigo {name}"
    try:
        status = typer.main.get_command(app).main(arguments, program, standalone_mode=False)
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        return _refuse(program, error.format_message())
    except InputError as error:
        return _refuse(program, str(error))
    except BrokenPipeError:
        raise
    except OSError as error:
        return _refuse(
            program, ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
        )
    return status if isinstance(status, int) else 0


def printable(text: str) -> str:
    """Text with its control characters spelled out, so that it cannot steer a terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _refuse(program: str, message: str) -> int:
    print(f"{program}: {printable(' '.join(message.splitlines()))}", file=sys.stderr)
    return BAD_INPUT
