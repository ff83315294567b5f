"""The messages of the starter kit's line protocol, as its PROTOCOL.md gives them."""

import json
from collections.abc import Mapping, Sequence

from sushigo.rules import Game, Move, View
from sushigo.rules.kind import count
from sushigo.rules.kinds.rolls import maki_icons

CARD_NAMES = {
    "tempura": "Tempura",
    "sashimi": "Sashimi",
    "dumpling": "Dumpling",
    "maki1": "Maki Roll (1)",
    "maki2": "Maki Roll (2)",
    "maki3": "Maki Roll (3)",
    "egg": "Egg Nigiri",
    "salmon": "Salmon Nigiri",
    "squid": "Squid Nigiri",
    "pudding": "Pudding",
    "wasabi": "Wasabi",
    "chopsticks": "Chopsticks",
}


class Refusal(Exception):
    """A command that gets an ERROR line, which is this exception's text."""

    def __init__(self, code: int, why: str) -> None:
        super().__init__(f"ERROR E{code:03} {why}")


def hand(view: View) -> str:
    return "HAND " + " ".join(f"{index}:{CARD_NAMES[card]}" for index, card in enumerate(view.hand))


def read_move(command: str, words: Sequence[str], view: View) -> Move:
    """The move that PLAY or CHOPSTICKS stands for."""
    wanted = 1 if command == "PLAY" else 2
    if len(words) != wanted or not all(word.isascii() and word.isdigit() for word in words):
        raise Refusal(1, "Write PLAY <index> or CHOPSTICKS <index> <index>")
    indices = [int(word) for word in words]
    if wanted == 2 and not count(view.laid[view.seat], "chopsticks"):
        raise Refusal(7, "You have no chopsticks on the table")
    if max(indices) >= len(view.hand):
        raise Refusal(6, f"This hand's cards are 0 to {len(view.hand) - 1}")
    if len(set(indices)) < wanted:
        raise Refusal(9, "The two cards must differ")
    return tuple(view.hand[index] for index in indices)


def news(game: Game, moves: Mapping[int, Move], names: Sequence[str]) -> list[str]:
    """What everybody hears once a turn has resolved. A round's scores are running totals."""
    plays = (f"{names[seat]}:{','.join(CARD_NAMES[card] for card in moves[seat])}" for seat in sorted(moves))
    lines = ["PLAYED " + "; ".join(plays)]
    if game.over or game.turn == 0:
        result = game.result()
        totals = [a - b for a, b in zip(result.totals, result.dessert or [0] * len(names), strict=True)]
        lines.append(f"ROUND_END {len(result.rounds)} {compact(dict(zip(names, totals, strict=True)))}")
        final = compact(dict(zip(names, result.totals, strict=True)))
        winners = compact([names[seat] for seat in result.winners])
        lines.append(f"GAME_END {final} {winners}" if game.over else f"ROUND_START {game.round + 1}")
    return lines


def status(game_id: str, view: View | None, names: Sequence[str]) -> str:
    """The document leaves this answer's form open; the fields are those that the kit's own library reads."""
    data: dict[str, object] = {"game_id": game_id, "phase": "waiting", "round": 0, "turn": 0}
    if view:
        puddings = [
            len(kept) + table.count("pudding") for kept, table in zip(view.desserts, view.tables, strict=True)
        ]
        own = view.laid[view.seat]
        data |= {
            "phase": "playing",
            "round": view.round + 1,
            "turn": view.turn + 1,
            "players": [
                {"name": name, "puddings": puddings[seat], "maki_count": maki_icons(view.laid[seat])}
                for seat, name in enumerate(names)
            ],
            "your_played_cards": [CARD_NAMES[laid.card] for laid in own],
            "your_puddings": puddings[view.seat],
            "your_chopsticks": count(own, "chopsticks"),
            "your_wasabi_slots": sum(laid.card == "wasabi" and not laid.pair for laid in own),
        }
    return f"STATUS {compact(data)}"


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
