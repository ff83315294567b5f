"""Changes to who sits where. Each edits a draft of the set-up, which is kept only if it is then saved."""

from sushigo.bots.characters import character
from sushigo.hosting.refusal import Refusal
from sushigo.i18n import _
from sushigo.rules import InputError, Rules
from sushigo.tables.bodies import NewTable, SeatOptions, TableOptions
from sushigo.tables.games import opening_of
from sushigo.tables.names import free_name
from sushigo.tables.presence import Presence
from sushigo.tables.setup import Caller, Level, Seat, Setup, secret_seed

_BOT_NAMES = ("Momo", "Yuzu", "Kiki", "Taro", "Mochi", "Ume", "Nori", "Goma")
_REMEMBERED_REMOVALS = 16


def new_setup(asked: NewTable, host: Caller) -> Setup:
    opening = None if asked.record is None else opening_of(asked.record, asked.step)
    if opening is None and asked.step is not None:
        raise InputError("step: it is a place in a record, and there is no record")
    written_rules = asked.rules if opening is None else opening["rules"]
    if written_rules is None:
        raise InputError('rules: missing; for example {"edition": "base", "players": 2}')
    rules = Rules.from_json(written_rules)
    people = [asked.name, *asked.guests]
    if len(people) + len(asked.bots) > rules.players:
        raise InputError(f"bots: {len(people) + len(asked.bots)} players do not fit {rules.players} seats")
    setup = Setup(
        rules={},
        seats=[Seat() for _seat in range(rules.players)],
        seed=secret_seed() if asked.seed is None else asked.seed,
        known_deal="record" if opening else None if asked.seed is None else "seed",
        opening=opening,
        opening_step=asked.step,
        lobby=asked.lobby,
        help=len(asked.bots) == rules.players - 1 and not asked.lobby if asked.help is None else asked.help,
        tag=asked.tag,
    )
    _set_pace(setup, asked.timer, unhurried=asked.unhurried)
    for index, name in enumerate(people):
        setup.seats[index] = Seat(name=free_name(name, setup.names), token=host.token, device=host.device)
    setup.seats[0].host = True
    for index, level in enumerate(asked.bots, rules.players - len(asked.bots)):
        _seat_bot(setup, index, level)
    swap(setup, 0, asked.seat)
    for index in asked.helpers:
        seat_at(setup, index).helpers = True
    _keep_rules(setup, rules)
    for index, points in asked.head_start.items():
        seat_at(setup, index).head_start = points
    _start_if_full(setup)
    return setup


def rematch_of(setup: Setup) -> Setup:
    """The same people, secrets and options, with a new deal."""
    fresh = {
        "seed": secret_seed(),
        "known_deal": None,
        "opening": None,
        "opening_step": None,
        "rematch": None,
    }
    again = setup.model_copy(update=fresh, deep=True)
    again.handovers, again.removed, again.unlisted = [], [], []
    for seat in again.seats:
        seat.hand_over_key, seat.expected = None, seat.kind == "person"
    return again


def seat_at(setup: Setup, index: int) -> Seat:
    if index >= len(setup.seats):
        raise InputError(f"seat: {index} is not one of 0 to {len(setup.seats) - 1}")
    return setup.seats[index]


def join(setup: Setup, name: str, person: Caller) -> int:
    if setup.started:
        raise Refusal("started", _("This game has started, and every seat is taken."))
    index = _make_room(setup)
    seat = setup.seats[index]
    rename(setup, index, name)
    seat.give_to(person.token, person.device)
    setup.removed = [owner for owner in setup.removed if not owner.belongs_to(Caller(device=person.device))]
    seat.host = not any(other.host for other in setup.seats)
    _start_if_full(setup)
    return index


def add_bot(setup: Setup, level: Level) -> None:
    _require_lobby(setup)
    if all(seat.kind != "open" for seat in setup.seats):
        _resize(setup, len(setup.seats) + 1)
    _seat_bot(setup, [seat.kind for seat in setup.seats].index("open"), level)


def allows_size(setup: Setup, players: int) -> bool:
    try:
        _resize(setup.model_copy(deep=True), players)
    except (InputError, Refusal):
        return False
    return True


def start(setup: Setup, bots: Level | None) -> None:
    if setup.started:
        return
    if bots is None:
        _resize(setup, sum(seat.kind != "open" for seat in setup.seats))
    for index, seat in enumerate(setup.seats):
        if bots and seat.kind == "open":
            _seat_bot(setup, index, bots)
    setup.started = True


def set_options(setup: Setup, options: TableOptions, caller: Caller) -> None:
    sent = options.model_fields_set
    if options.rules is not None:
        _require_lobby(setup)
        _set_rules(setup, Rules.from_json(options.rules))
    if "help" in sent:
        setup.help = options.help
    if sent & {"timer", "unhurried"}:
        _require_right_to_hurry(setup, caller)
        timer = options.timer if "timer" in sent or options.unhurried else setup.timer
        unhurried = options.unhurried if "unhurried" in sent or options.timer else setup.unhurried
        _set_pace(setup, timer, unhurried=unhurried)


def set_seat(setup: Setup, options: SeatOptions, caller: Caller, presence: Presence) -> None:
    """Setting `bot` also turns out whoever sat there; `null` leaves the seat open."""
    seat, sent = seat_at(setup, options.seat), options.model_fields_set
    if sent & {"bot", "head_start"}:
        _require_lobby(setup)
    if "stand_in" in sent and not (setup.started and seat.token):
        raise Refusal("no_person", _("A bot can sit in only for a person, during a game."))
    if options.stand_in and not seat.belongs_to(caller):
        _require_right_to_hurry(setup, caller)
    for field in sent & {"helpers", "head_start", "stand_in"}:
        setattr(seat, field, getattr(options, field))
    if "stand_in" in sent:
        shared = len(setup.sharing(options.seat)) > 1
        seat.stepped_out = options.stand_in and shared and presence.is_connected(seat)
    if "bot" in sent and seat.bot and options.bot:
        _seat_bot(setup, options.seat, options.bot)
    elif "bot" in sent:
        if seat.token and not seat.belongs_to(caller):
            setup.removed = [*setup.removed, seat.owner][-_REMEMBERED_REMOVALS:]
        _vacate(setup, options.seat)
        if options.bot:
            _seat_bot(setup, options.seat, options.bot)


def swap(setup: Setup, one: int, other: int) -> None:
    _require_lobby(setup)
    setup.seats[other], setup.seats[one] = seat_at(setup, one), seat_at(setup, other)


def rename(setup: Setup, index: int, name: str) -> None:
    setup.seats[index].name = ""
    setup.seats[index].name = free_name(name, setup.names)


def leave(setup: Setup, caller: Caller) -> None:
    """Before the start the caller's seats are freed. After it, bots keep them warm."""
    setup.seat_of(caller)
    for index in setup.seats_of(caller):
        _pass_on_host(setup, index)
        if setup.started:
            setup.seats[index].stand_in = True
        else:
            setup.seats[index] = Seat()


def come_back(setup: Setup, *seats: int) -> None:
    for index in seats:
        seat = setup.seats[index]
        seat.stand_in = seat.stepped_out = seat.expected = False


def arrive(setup: Setup, caller: Caller) -> None:
    """A device has connected: bots give its seats back, and links that a host made for them die."""
    for index in setup.seats_of(caller):
        seat = setup.seats[index]
        seat.expected = False
        if seat.hand_over_by is not None:
            seat.hand_over_key = seat.hand_over_by = None
        if not seat.stepped_out or caller.seat == index or setup.sharing(index) == [index]:
            come_back(setup, index)
        if seat.device in setup.unlisted:
            setup.unlisted.remove(seat.device)


def unlist(setup: Setup, caller: Caller, *, over: bool) -> None:
    """Take the game off a browser's list. One that is still going is left too, so that nobody waits."""
    if caller.device is None or not (setup.seats_of(caller) or setup.seats_owed_to(caller)):
        return
    if setup.seats_of(caller) and not over:
        leave(setup, caller)
    setup.unlisted = sorted({*setup.unlisted, caller.device} & setup.devices)


def pass_host(setup: Setup, index: int, caller: Caller) -> None:
    _require_right_to_hurry(setup, caller)
    make_host(setup, index)


def make_host(setup: Setup, index: int) -> None:
    if not seat_at(setup, index).token:
        raise Refusal("no_person", _("Only a person can be the host."))
    for number, seat in enumerate(setup.seats):
        seat.host = number == index


def _require_lobby(setup: Setup) -> None:
    if setup.started:
        raise Refusal("started", _("That cannot be changed once the game has started."))


def _set_pace(setup: Setup, timer: int | None, *, unhurried: bool) -> None:
    if timer and unhurried:
        raise InputError("timer: an unhurried game has none")
    setup.timer, setup.unhurried = timer, unhurried


def _require_right_to_hurry(setup: Setup, caller: Caller) -> None:
    """Over days, whoever opens the table is alone there and so acts as its host."""
    if host := setup.pace_keeper(caller):
        message = _("This game is unhurried, so only {name} can do that.")
        raise Refusal("not_host", message.format(name=host.name))


def _start_if_full(setup: Setup) -> None:
    setup.started = not setup.lobby and all(seat.kind != "open" for seat in setup.seats)


def _make_room(setup: Setup) -> int:
    """An open seat, or else one more seat, or else a bot's: in a lobby, people come first."""
    kinds = [seat.kind for seat in setup.seats]
    if "open" in kinds:
        return kinds.index("open")
    if allows_size(setup, len(kinds) + 1):
        _resize(setup, len(kinds) + 1)
        return len(kinds)
    if "bot" not in kinds:
        raise Refusal("full", _("This table is full."))
    return kinds.index("bot")


def _resize(setup: Setup, players: int) -> None:
    if players != len(setup.seats):
        _set_rules(setup, Rules.from_json({**setup.rules, "players": players}))


def _set_rules(setup: Setup, rules: Rules) -> None:
    if setup.opening:
        raise Refusal("fixed_rules", _("A game that plays on from a record keeps that record's rules."))
    if rules.players < len(setup.people):
        raise Refusal("too_few_seats", _("More people than that are already seated."))
    by_need = sorted(enumerate(setup.seats), key=lambda pair: ("person", "bot", "open").index(pair[1].kind))
    kept = [seat for _index, seat in sorted(by_need[: rules.players], key=lambda pair: pair[0])]
    setup.seats = kept + [Seat() for _seat in range(rules.players - len(kept))]
    _keep_rules(setup, rules)


def _keep_rules(setup: Setup, rules: Rules) -> None:
    setup.rules = {key: value for key, value in rules.to_json().items() if key != "head_start"}
    for seat, points in zip(setup.seats, rules.head_start, strict=False):
        seat.head_start = points


def _vacate(setup: Setup, index: int) -> None:
    _pass_on_host(setup, index)
    setup.seats[index] = Seat()


def _pass_on_host(setup: Setup, index: int) -> None:
    heirs = [other for other in setup.people if other != index and not setup.seats[other].stand_in]
    if setup.seats[index].host and heirs:
        make_host(setup, heirs[0])


def _seat_bot(setup: Setup, index: int, level: Level) -> None:
    """A character goes by its own name. Any other bot keeps the name of one like it that it replaces."""
    seat = setup.seats[index]
    if found := character(level):
        rename(setup, index, found.name)
    elif not seat.bot or character(seat.bot):
        seat.name = next(name for name in _BOT_NAMES if name not in setup.names)
    seat.bot = level
