"""What goes wrong with input. Every message is one line that names the place and the cause."""

from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral

_LONGEST_QUOTE = 60


class InputError(ValueError):
    """Rules, a record, a sheet or a move that cannot be used."""


class MalformedMove(InputError):
    """Something that is not a move at all."""


class IllegalMove(InputError):
    """A move that the rules refuse here. The fields count from 0, the message from 1."""

    def __init__(self, round: int, turn: int, seat: int, reason: str) -> None:
        super().__init__(round, turn, seat, reason)
        self.round, self.turn, self.seat, self.reason = round, turn, seat, reason

    def __str__(self) -> str:
        return f"{place(self.round, self.turn, self.seat)}: {self.reason}"


def place(round: int, turn: int | None = None, seat: int | None = None) -> str:
    """A place in a game as people count it: "round 1, turn 3, seat 2"."""
    parts = {"round": round, "turn": turn, "seat": seat}
    return ", ".join(f"{name} {index + 1}" for name, index in parts.items() if index is not None)


def quote(value: object) -> str:
    """Somebody's input, made short and safe to print."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"


def whole_number(value: object) -> int | None:
    """A Python or NumPy integer as a plain one; None for anything else, `True` included."""
    return int(value) if isinstance(value, int | Integral) and not isinstance(value, bool) else None


def unknown(what: str, value: object, known: Iterable[str]) -> str:
    """Say that a name is unknown, with the nearest known one or else all of them."""
    names = list(known)
    near = get_close_matches(str(value)[:_LONGEST_QUOTE].lower(), names, n=1)
    advice = f"did you mean {near[0]!r}?" if near else f"choose from {', '.join(names)}"
    return f"unknown {what} {quote(value)}; {advice}"
