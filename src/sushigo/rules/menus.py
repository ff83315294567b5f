"""Party's menus: the printed ones, and what makes any other legal."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from sushigo.i18n.phrase import Phrase, nphrase, phrase
from sushigo.rules.cards import KINDS
from sushigo.rules.kind import Course

COURSES: dict[Course, int] = {"roll": 1, "appetizer": 3, "special": 2, "dessert": 1}


class Menu(NamedTuple):
    """A printed menu. Nigiri is on every menu and is not listed."""

    name: Phrase
    suits: Phrase
    kinds: tuple[str, ...]


MENUS = {
    "first-meal": Menu(
        phrase("My first meal"),
        phrase("For a first game, and for children: no action cards."),
        ("maki", "tempura", "sashimi", "miso", "wasabi", "tea", "ice-cream"),
    ),
    "sushi-go": Menu(
        phrase("Sushi Go!"),
        phrase("For those who know the base game: the same cards."),
        ("maki", "tempura", "sashimi", "dumpling", "wasabi", "chopsticks", "pudding"),
    ),
    "sampler": Menu(
        phrase("Party sampler"),
        phrase("For a first taste of what Party adds."),
        ("temaki", "tempura", "dumpling", "tofu", "wasabi", "menu", "ice-cream"),
    ),
    "master": Menu(
        phrase("Master menu"),
        phrase("For old hands who like to plan ahead."),
        ("temaki", "sashimi", "tofu", "onigiri", "spoon", "takeout", "fruit"),
    ),
    "points-platter": Menu(
        phrase("Points platter"),
        phrase("For anyone who loves a big score."),
        ("uramaki", "dumpling", "edamame", "onigiri", "tea", "special-order", "ice-cream"),
    ),
    "cutthroat": Menu(
        phrase("Cutthroat combo"),
        phrase("For friends who enjoy spoiling each other's plans."),
        ("temaki", "eel", "tofu", "miso", "soy", "spoon", "pudding"),
    ),
    "big-banquet": Menu(
        phrase("Big banquet"),
        phrase("For a crowded table of six to eight."),
        ("maki", "tempura", "dumpling", "eel", "chopsticks", "spoon", "ice-cream"),
    ),
    "dinner-for-two": Menu(
        phrase("Dinner for two"),
        phrase("For a close duel."),
        ("uramaki", "tofu", "onigiri", "miso", "menu", "special-order", "fruit"),
    ),
}


def choices(course: Course, players: int | None = None) -> list[str]:
    """The kinds in a course; with `players`, only those that so many can use."""
    return [
        kind.id
        for kind in KINDS.values()
        if kind.course == course and (players is None or players in kind.players)
    ]


def menu_problems(kinds: Sequence[str], players: int) -> list[Phrase]:
    """Why these known kinds are not a menu for so many players. Empty when they are one."""
    problems = [
        phrase("{name} is listed twice", name=KINDS[kind].name)
        for kind in dict.fromkeys(kinds)
        if kinds.count(kind) > 1
    ]
    for course, wanted in COURSES.items():
        chosen = sum(KINDS[kind].course == course for kind in set(kinds))
        if chosen != wanted:
            problems.append(_course_problem(course, wanted, chosen))
    return problems + [
        problem for kind in dict.fromkeys(kinds) if (problem := players_problem(kind, players))
    ]


def players_problem(kind: str, players: int) -> Phrase | None:
    """Why so many players cannot use a kind, if they cannot."""
    name, allowed = KINDS[kind].name, KINDS[kind].players
    if players < allowed.start:
        return phrase("{name} needs at least {least} players", name=name, least=allowed.start)
    if players > allowed[-1]:
        return phrase("{name} is for at most {most} players", name=name, most=allowed[-1])
    return None


def player_range(kinds: Sequence[str]) -> range:
    """The numbers of players that a menu allows."""
    ranges = [KINDS[kind].players for kind in kinds]
    return range(max(r.start for r in ranges), min(r.stop for r in ranges))


def all_menus() -> Iterator[tuple[str, ...]]:
    """Every menu that some number of players can use."""
    for parts in product(*(combinations(choices(course), n) for course, n in COURSES.items())):
        yield tuple(kind for part in parts for kind in part)


def surprise_menu(players: int, random: Random) -> tuple[str, ...]:
    """Any legal menu for so many players, each as likely as another."""
    picked = {kind for course, n in COURSES.items() for kind in random.sample(choices(course, players), n)}
    return tuple(kind for kind in KINDS if kind in picked)


def _course_problem(course: Course, wanted: int, chosen: int) -> Phrase:
    needs = {
        "roll": nphrase("{n} roll card", "{n} roll cards", wanted),
        "appetizer": nphrase("{n} appetizer", "{n} appetizers", wanted),
        "special": nphrase("{n} special", "{n} specials", wanted),
        "dessert": nphrase("{n} dessert", "{n} desserts", wanted),
    }
    return phrase("a menu needs {needs}, and this one has {chosen}", needs=needs[course], chosen=chosen)
