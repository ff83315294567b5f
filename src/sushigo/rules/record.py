"""The record format, `sushigo/1`: writing it, and checking its shape. `Game.replay` checks its moves."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from sushigo.i18n import _
from sushigo.rules.actions import MENU
from sushigo.rules.cards import face, kind_of, number_of
from sushigo.rules.deck import Script
from sushigo.rules.errors import InputError, place, quote, unknown
from sushigo.rules.names import tidy
from sushigo.rules.setup import Rules
from sushigo.rules.state import State, Step

FORMAT = "sushigo/1"


class Recorded(NamedTuple):
    """One step of a record. Its moves are not checked yet."""

    round: int
    turn: int
    moves: dict[int, Any]
    is_pick: bool
    drew: bool = False


class Record(NamedTuple):
    rules: Rules
    script: Script
    steps: list[Recorded]


def write_record(state: State) -> dict[str, Any]:
    whole = (step for step in state.history if (step.round, step.turn) != (state.round, state.turn))
    return {"format": FORMAT, "rules": state.rules.to_json(), "rounds": write_rounds(state.deals, whole)}


def write_rounds(deals: Iterable[list[list[str]]], steps: Iterable[Step]) -> list[dict[str, Any]]:
    rounds: list[dict[str, Any]] = []
    for hands in deals:
        rounds.append({"hands": [list(map(face, hand)) for hand in hands], "turns": []})
        if any(numbers := [_numbers(hand) for hand in hands]):
            rounds[-1]["numbers"] = numbers
    for played in steps:
        round = rounds[played.round]
        if played.phase == "pick":
            round["turns"].append([list(move) for _, move in sorted(played.moves.items())])
            continue
        ((seat, move),) = played.moves.items()
        action = {"turn": played.turn, "seat": seat, "move": list(move)}
        if played.drawn:
            action["drew"] = list(map(face, played.drawn))
        if numbered := _numbers(played.drawn):
            action["numbers"] = numbered
        round.setdefault("actions", []).append(action)
    return rounds


def cut_record(record: Mapping[str, Any], round: int, turn: int) -> dict[str, Any]:
    """A checked record as it stood just before a turn."""
    rounds = list(record["rounds"][: round + 1])
    if round < 0 or len(rounds) <= round or not 0 <= turn <= len(rounds[-1].get("turns", ())):
        raise InputError(f"{place(round, turn)}: the record does not reach this turn")
    last = rounds[-1] = {**rounds[-1], "turns": rounds[-1].get("turns", [])[:turn]}
    if actions := [action for action in last.pop("actions", ()) if action["turn"] < turn]:
        last["actions"] = actions
    return {**record, "rounds": rounds}


def cut_after_step(record: Mapping[str, Any], step: int) -> dict[str, Any]:
    """A checked record up to and including a step. That may be in mid-turn, where only `Game.steps` goes."""
    steps = read_record(record).steps
    if not 0 <= step < len(steps):
        raise InputError(f"step: {step} is not one of the record's {len(steps)} steps, which count from 0")
    cut = cut_record(record, steps[step].round, steps[step].turn + 1)
    if "actions" in (last := cut["rounds"][-1]):
        made = sum(one.round == steps[step].round and not one.is_pick for one in steps[: step + 1])
        last["actions"] = last["actions"][:made]
    return cut


def names_in(record: Mapping[str, Any], rules: Rules) -> list[str]:
    """A name for each table: the record's optional `names`, or else the seats' numbers."""
    given = record.get("names")
    named = dict(enumerate(given)) if isinstance(given, list) else {}
    names = [
        (isinstance(name := named.get(seat), str) and tidy(name)) or _("Seat {n}").format(n=seat + 1)
        for seat in range(rules.players)
    ]
    return names + [_("Dummy")] * rules.dummy


def read_record(data: object) -> Record:
    if not isinstance(data, Mapping):
        raise InputError("a record is a JSON object with 'format', 'rules' and 'rounds'")
    if "format" not in data:
        if "rounds" in data and "players" in data:
            raise InputError("this is a score sheet, not a game's record; `sushigo score` reads it")
        raise InputError(f"format: missing; a record has \"format\": \"{FORMAT}\", 'rules' and 'rounds'")
    if data["format"] != FORMAT:
        raise InputError(f"format: expected {FORMAT!r}, not {quote(data['format'])}")
    rules = Rules.from_json(data.get("rules"))
    rounds = _list(data.get("rounds"), "record", "'rounds'", range(rules.rounds + 1))
    script: dict[tuple[int, int], list[str]] = {}
    steps: list[Recorded] = []
    for number, round in enumerate(rounds):
        if not isinstance(round, Mapping):
            raise InputError(f"{place(number)}: a round is an object with 'hands' and 'turns'")
        script[number, 0] = list(_deal(round, number, rules))
        turns = _list(round.get("turns", []), place(number), "'turns'", range(rules.hand_size + 1))
        if len(turns) < rules.hand_size and number + 1 < len(rounds):
            raise InputError(
                f"{place(number)}: only {len(turns)} of {rules.hand_size} turns, yet a round follows"
            )
        picks = [
            Recorded(
                number, turn, dict(enumerate(_list(moves, place(number, turn), "moves", rules.players))), True
            )
            for turn, moves in enumerate(turns)
        ]
        actions, draws = _actions(round.get("actions", []), number, len(turns), rules)
        script.update({(number, draw): pieces for draw, pieces in enumerate(draws, start=1)})
        steps += sorted(picks + actions, key=lambda step: step.turn)
    return Record(rules, script, steps)


def _numbers(pieces: Iterable[str]) -> list[int]:
    return [number for number in map(number_of, pieces) if number]


def _list(value: object, where: str, what: str, size: int | range) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise InputError(f"{where}: {what} must be a list, not {quote(value)}")
    if len(value) not in (size if isinstance(size, range) else (size,)):
        wanted = f"at most {size[-1]}" if isinstance(size, range) else size
        raise InputError(f"{where}: expected {wanted} {what}, found {len(value)}")
    return list(value)


def _deal(round: Mapping[str, Any], number: int, rules: Rules) -> Iterator[str]:
    hands = _list(round.get("hands"), place(number), "'hands'", rules.places)
    numbers = _list(
        round.get("numbers", [None] * len(hands)), place(number), "lists of 'numbers'", len(hands)
    )
    for seat, hand in enumerate(hands):
        where = place(number, seat=seat)
        yield from _pieces(
            _list(hand, where, "cards in the hand", rules.hand_size), numbers[seat], where, rules
        )


def _pieces(cards: list[Any], numbers: object, where: str, rules: Rules) -> list[str]:
    """Join cards to the numbers printed on the action cards among them, where the record gives those."""
    for card in cards:
        if card not in rules.cards:
            raise InputError(f"{where}: {unknown('card for this game', card, rules.cards)}")
    if numbers is not None:
        numbered = [i for i, card in enumerate(cards) if rules.party and kind_of(card).numbers]
        for i, number in zip(numbered, _list(numbers, where, "'numbers'", len(numbered)), strict=True):
            if type(number) is not int or number not in kind_of(cards[i]).numbers:
                raise InputError(f"{where}: no {cards[i]} card has the number {quote(number)}")
            cards[i] = f"{cards[i]}#{number}"
    return cards


def _actions(data: object, round: int, turns: int, rules: Rules) -> tuple[list[Recorded], list[list[str]]]:
    most = 3 * 2 * rules.players * rules.hand_size  # two actions a seat a turn, of at most three steps
    steps: list[Recorded] = []
    draws: list[list[str]] = []
    for count, action in enumerate(_list(data, place(round), "'actions'", range(most + 1)), start=1):
        where = f"{place(round)}, action {count}"
        if not isinstance(action, Mapping):
            raise InputError(f"{where}: an action is an object with 'turn', 'seat' and 'move'")
        for key, allowed in (
            ("turn", range(steps[-1].turn if steps else 0, turns)),
            ("seat", range(rules.players)),
        ):
            if type(action.get(key)) is not int or action[key] not in allowed:
                raise InputError(f"{where}: {key!r} cannot be {quote(action.get(key))} here")
        if "drew" in action:
            cards = _list(action["drew"], where, "cards drawn", MENU.draws)
            draws.append(_pieces(cards, action.get("numbers"), where, rules))
        steps.append(
            Recorded(round, action["turn"], {action["seat"]: action.get("move")}, False, "drew" in action)
        )
    return steps, draws
