"""What the pickers of rules and opponents offer, and why they refuse what they refuse."""

from collections.abc import Iterable, Sequence
from typing import Any

from sushigo.bots.characters import CHARACTERS, DEFAULT, RATINGS, company, nearest
from sushigo.i18n import N_, _
from sushigo.rules import InputError, Rules
from sushigo.rules.cards import KINDS
from sushigo.rules.errors import unknown
from sushigo.rules.menus import COURSES, MENUS, choices, menu_problems, players_problem
from sushigo.rules.setup import DEFAULT_MENU, PLAYERS, VARIANTS
from sushigo.site.core.faces import picture

_COURSES = {
    "roll": N_("Roll"),
    "appetizer": N_("Appetizers"),
    "special": N_("Specials"),
    "dessert": N_("Dessert"),
}
_VARIANTS = {
    "alternate": (N_("Pass both ways"), N_("Hands go the other way in round two.")),
    "dummy": (N_("With a dummy"), N_("For two players, who take turns to pick for a third hand.")),
}


def options() -> dict[str, Any]:
    """Each `refusals` maps a number of players to the reason why they cannot use that menu or card."""
    return {
        "players": {edition: list(counts) for edition, counts in PLAYERS.items()},
        "variants": [_variant(variant) for variant in VARIANTS],
        "default_menu": DEFAULT_MENU,
        "menus": [
            {
                "id": id,
                "name": str(m.name),
                "suits": str(m.suits),
                "kinds": m.kinds,
                "refusals": _refusals(m.kinds),
            }
            for id, m in MENUS.items()
        ],
        "courses": [
            {"name": _(_COURSES[course]), "count": count, "kinds": choices(course)}
            for course, count in COURSES.items()
        ],
        "kinds": {kind: {"card": picture(kind), "refusals": _refusals([kind])} for kind in _menu_kinds()},
    }


def ladder() -> dict[str, Any]:
    """The characters, the newcomer's opponent, and the level that each bot plays at."""
    return {
        "characters": [
            {
                "id": one.id,
                "level": one.level,
                "name": one.name,
                "creature": str(one.creature),
                "habit": str(one.habit),
                "company": company(one),
            }
            for one in CHARACTERS
        ],
        "default": DEFAULT.id,
        "levels": {name: nearest(rating).level for name, rating in RATINGS.items()},
    }


def menu_refusals(kinds: Sequence[str], players: int) -> list[str]:
    """Why these kinds are not a menu, a sentence for each reason."""
    for kind in kinds:
        if kind not in _menu_kinds():
            raise InputError(f"menu: {unknown('card type', kind, _menu_kinds())}")
    return [_sentence(problem) for problem in menu_problems(kinds, players)]


def _menu_kinds() -> list[str]:
    return [kind.id for kind in KINDS.values() if kind.course in COURSES]


def _variant(variant: str) -> dict[str, Any]:
    name, about = _VARIANTS[variant]
    players = [count for count in PLAYERS["base"] if _allows(count, variant)]
    return {"id": variant, "name": _(name), "about": _(about), "players": players}


def _allows(players: int, variant: str) -> bool:
    try:
        Rules("base", players, [variant])
    except InputError:
        return False
    return True


def _refusals(kinds: Iterable[str]) -> dict[int, str]:
    reasons = {
        players: " ".join(_sentence(why) for kind in kinds if (why := players_problem(kind, players)))
        for players in PLAYERS["party"]
    }
    return {players: why for players, why in reasons.items() if why}


def _sentence(words: object) -> str:
    text = str(words)
    return f"{text[:1].upper()}{text[1:]}."
