"""Which game is being played: edition, players, variants and menu."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sushigo.i18n import _
from sushigo.rules.cards import BASE_KINDS, KINDS, pieces_of
from sushigo.rules.errors import InputError, quote, unknown, whole_number
from sushigo.rules.menus import COURSES, MENUS, menu_problems

PLAYERS = {"base": range(2, 6), "party": range(2, 9)}
VARIANTS = ("alternate", "dummy")
DEFAULT_MENU = "first-meal"
ROUNDS = 3
LARGEST_HEAD_START = 99


@dataclass(frozen=True)
class Practice:
    """A short base game with only some kinds of card, for learning."""

    kinds: tuple[str, ...]
    hand: int = 5
    rounds: int = 1

    def __post_init__(self) -> None:
        kinds = _names(self.kinds, "practice kind", BASE_KINDS)
        vars(self).update(
            kinds=tuple(kind for kind in BASE_KINDS if kind in kinds),
            hand=_number(self.hand, "practice hand", range(2, 11)),
            rounds=_number(self.rounds, "practice rounds", range(1, ROUNDS + 1)),
        )


@dataclass(frozen=True, init=False)
class Rules:
    """The rules of one game. Making them checks them.

    >>> Rules("party", 6, menu="big-banquet").hand_size
    8
    """

    edition: str
    players: int
    variants: tuple[str, ...]
    menu: str | tuple[str, ...] | None
    practice: Practice | None
    head_start: tuple[int, ...]  # points that each seat begins with; empty for none

    def __init__(
        self,
        edition: str = "base",
        players: int = 2,
        variants: Sequence[str] = (),
        menu: str | Sequence[str] | None = None,
        *,
        practice: Practice | None = None,
        head_start: Sequence[int] = (),
    ) -> None:
        if not isinstance(edition, str) or edition not in PLAYERS:
            raise InputError(f"rules: {unknown('edition', edition, PLAYERS)}")
        players = _number(players, f"players in the {edition} edition", PLAYERS[edition])
        if not isinstance(practice, Practice | None):
            raise InputError(f"rules: practice must be a sushigo.rules.Practice, not {quote(practice)}")
        vars(self).update(
            edition=edition,
            players=players,
            variants=_variants(variants, edition, players),
            menu=_menu(menu, edition, players),
            practice=practice,
            head_start=_head_start(head_start, players),
        )
        if practice and (self.party or self.dummy):
            raise InputError("rules: a practice game is the base game, without the dummy")
        if practice and len(self.box()) < players * practice.hand * practice.rounds:
            raise InputError(f"rules: {len(self.box())} cards are too few to deal this practice game")

    @property
    def party(self) -> bool:
        return self.edition == "party"

    @property
    def dummy(self) -> bool:
        return "dummy" in self.variants

    @property
    def places(self) -> int:
        """How many tables there are: one a player, and last the dummy's."""
        return self.players + self.dummy

    @property
    def rounds(self) -> int:
        return self.practice.rounds if self.practice else ROUNDS

    @property
    def hand_size(self) -> int:
        """The cards dealt to each hand, and so the turns in a round."""
        if self.practice:
            return self.practice.hand
        return 11 - self.players // 2 if self.party else 12 - self.places

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of card in play, in the catalogue's order."""
        if self.menu is None:
            return self.practice.kinds if self.practice else BASE_KINDS
        return ("nigiri", *(MENUS[self.menu].kinds if isinstance(self.menu, str) else self.menu))

    @cached_property
    def cards(self) -> tuple[str, ...]:
        """The cards that can be dealt, in the catalogue's order."""
        return tuple(card.id for kind in self.kinds for card in KINDS[kind].cards)

    @cached_property
    def dessert(self) -> str | None:
        """The kind that scores at the end. Only a practice game may have none."""
        return next((kind for kind in self.kinds if KINDS[kind].course == "dessert"), None)

    def box(self) -> list[str]:
        """Every piece that the game uses."""
        return [piece for kind in self.kinds for piece in pieces_of(kind, self.edition)]

    def desserts_added(self, round: int) -> int:
        """How many dessert cards Party shuffles in before a round."""
        return ((7, 5, 3) if self.players >= 6 else (5, 3, 2))[round] if self.party else 0

    def direction(self, round: int) -> int:
        """+1 when hands pass left, to the next seat; -1 when they pass right."""
        return -1 if "alternate" in self.variants and round == 1 else 1

    def controller(self, round: int, turn: int) -> int | None:
        """The seat that picks for the dummy."""
        return (round * self.hand_size + turn) % 2 if self.dummy else None

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"edition": self.edition, "players": self.players}
        if self.variants:
            data["variants"] = list(self.variants)
        if self.menu:
            data["menu"] = self.menu if isinstance(self.menu, str) else list(self.menu)
        if self.practice:
            data["practice"] = {**vars(self.practice), "kinds": list(self.practice.kinds)}
        if self.head_start:
            data["head_start"] = list(self.head_start)
        return data

    @classmethod
    def from_json(cls, data: object) -> "Rules":
        if not isinstance(data, Mapping):
            raise InputError('rules: expected an object such as {"edition": "base", "players": 2}')
        if "players" not in data:
            raise InputError("rules: 'players' is missing")
        if "variant" in data:  # other fields may ride along, but this slip would change the game unnoticed
            raise InputError("rules: write 'variants', with a list, not 'variant'")
        practice = data.get("practice")
        if practice is not None:
            if not isinstance(practice, Mapping) or "kinds" not in practice:
                raise InputError("rules: 'practice' must be an object with 'kinds'")
            practice = Practice(
                **{key: practice[key] for key in ("kinds", "hand", "rounds") if key in practice}
            )
        return cls(
            data.get("edition", "base"),
            data["players"],
            data.get("variants") or (),
            data.get("menu"),
            practice=practice,
            head_start=data.get("head_start") or (),
        )


def _number(value: object, what: str, allowed: range) -> int:
    number = whole_number(value)
    if number is None or number not in allowed:
        raise InputError(f"rules: {what} must be {allowed[0]} to {allowed[-1]}, not {quote(value)}")
    return number


def _names(values: object, what: str, known: Collection[str]) -> list[str]:
    if not isinstance(values, list | tuple):
        raise InputError(f"rules: expected a list of each {what}, not {quote(values)}")
    for value in values:
        if not isinstance(value, str) or value not in known:
            raise InputError(f"rules: {unknown(what, value, known)}")
    return list(values)


def _variants(values: object, edition: str, players: int) -> tuple[str, ...]:
    chosen = _names(values, "variant", VARIANTS)
    if chosen and edition != "base":
        raise InputError(_("rules: variants are for the base game only"))
    if "dummy" in chosen and players != 2:
        raise InputError(_("rules: the dummy variant is for two players"))
    return tuple(variant for variant in VARIANTS if variant in chosen)


def _menu(menu: object, edition: str, players: int) -> str | tuple[str, ...] | None:
    if edition != "party":
        if menu is not None:
            raise InputError(_("rules: only Party has a menu"))
        return None
    menu = DEFAULT_MENU if menu is None else menu
    if isinstance(menu, str):
        if menu not in MENUS:
            raise InputError(f"rules: {unknown('menu', menu, MENUS)}")
        kinds = list(MENUS[menu].kinds)
    else:
        known = ["nigiri", *(kind.id for kind in KINDS.values() if kind.course in COURSES)]
        kinds = [kind for kind in _names(menu, "card type", known) if kind != "nigiri"]
    if problems := menu_problems(kinds, players):
        raise InputError(
            _("rules: this menu cannot be used: {why}").format(why="; ".join(map(str, problems)))
        )
    return menu if isinstance(menu, str) else tuple(kind for kind in KINDS if kind in kinds)


def _head_start(points: object, players: int) -> tuple[int, ...]:
    if not isinstance(points, list | tuple) or len(points) not in (0, players):
        raise InputError(f"rules: a head start is a list of {players} numbers, one a seat")
    numbers = tuple(_number(value, "a head start", range(LARGEST_HEAD_START + 1)) for value in points)
    return numbers if any(numbers) else ()
