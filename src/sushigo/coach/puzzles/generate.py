"""Finding puzzles: play games, sift their positions cheaply, and verify the few that look sharp."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

from sushigo.coach.puzzles.puzzle import Puzzle, distinct_answers, effect_of
from sushigo.coach.puzzles.tags import difficulty_of, themes_of
from sushigo.coach.puzzles.verify import answers_of, is_clear, is_confirmed
from sushigo.net.forward import evaluate
from sushigo.rules import Game, Move, Rules, View
from sushigo.rules.menus import MENUS, player_range
from sushigo.search.analysis import Analysis, analyse, position_of
from sushigo.search.position import Position
from sushigo.search.solver.solve import can_solve, likely_work

DEEP_WORK = 600_000
_QUICK_WORK = 20_000
_BASE_TABLES = (2, 3, 4, 2, 5, 3, 2, 4, 5)
_PARTY_TABLES = (2, 3, 4, 2, 6, 5, 2)
_PARTY_EVERY = 4
LEAST_ANSWERS, _MOST_ANSWERS = 3, 22
_TRIES_A_GAME = 3
_PROMISING_GAP = 0.05  # in winning chance, by the net's first impression

# The largest share of a collection that any one value of each may take. They ease if the search drags on.
_SHARES = {"theme": 0.17, "difficulty": 0.38, "both": 0.08, "table": 0.42, "edition": 0.78, "exact": 0.72}
_GAMES_A_PUZZLE = 30


class _Candidate(NamedTuple):
    view: View
    moves: tuple[Move, ...]
    guess: dict[Move, float]  # the net's two favourites and their chances; none where the solver will say


class _Spread:
    """Lets in only puzzles with the `tag` asked for; with none, keeps any sort from crowding out the rest."""

    def __init__(self, size: int, puzzles: Sequence[Puzzle], tag: str) -> None:
        self.size, self.tag, self.games = size, tag, 0
        self._counts = Counter(sort for one in puzzles if not one.retired for sort in self._sorts(one))

    @staticmethod
    def _sorts(puzzle: Puzzle) -> list[tuple[str, object]]:
        theme, level, rules = puzzle.themes[0], puzzle.difficulty, puzzle.rules
        values = (theme, level, (theme, level), (rules.edition, rules.players), rules.edition, puzzle.exact)
        return list(zip(_SHARES, values, strict=True))

    def admits(self, sort: str, value: object) -> bool:
        room = _SHARES[sort] * (self.size + self.games / _GAMES_A_PUZZLE)
        return bool(self.tag) or self._counts[sort, value] < room

    def has_room(self, puzzle: Puzzle) -> bool:
        fits = self.tag in ("", puzzle.difficulty, *puzzle.themes)
        return fits and all(self.admits(*sort) for sort in self._sorts(puzzle))

    def add(self, puzzle: Puzzle) -> None:
        self._counts.update(self._sorts(puzzle))


def generate(
    size: int, seed: int, known: Sequence[Puzzle] = (), work: int = DEEP_WORK, tag: str = ""
) -> Iterator[Puzzle]:
    """The puzzles that bring `known` up to `size`, one a game at most, with any `tag` asked for."""
    spread, missing = _Spread(size, known, tag), size - len(known)
    first = max([seed << 32, *(puzzle.seed + 1 for puzzle in known if puzzle.seed >> 32 == seed)])
    for game in count(first):
        if missing <= 0:
            return
        spread.games = game - (seed << 32)
        if puzzle := _puzzle_in(game, spread, work):
            spread.add(puzzle)
            missing -= 1
            yield puzzle


def recheck(puzzles: Sequence[Puzzle], seed: int, work: int = DEEP_WORK, tag: str = "") -> list[Puzzle]:
    """Verify each puzzle with today's nets. All keep their places; new ones make up for those retired."""
    checked = [_rechecked(puzzle, work) for puzzle in puzzles]
    lost = sum(puzzle.retired for puzzle in checked) - sum(puzzle.retired for puzzle in puzzles)
    return [*checked, *generate(len(checked) + lost, seed, checked, work, tag)]


def _rechecked(old: Puzzle, work: int) -> Puzzle:
    if old.exact:
        return old
    view, first = old.view(), old.former or old.best
    analysis = analyse(view, 1, work)
    puzzle = puzzle_of(view, old.seed, old.moves, analysis)
    if effect_of(view, first) == effect_of(view, puzzle.best):  # it keeps its spelling, too
        (_best, chance), *others = puzzle.chances.items()
        puzzle = replace(puzzle, chances={first: chance, **dict(others)})
    clear = is_clear(view, analysis) and is_confirmed(puzzle, work)
    return replace(puzzle, retired=not clear, former=None if puzzle.best == first else first)


def _rules_for(game: int, random: Random, tag: str) -> Rules:
    if game % _PARTY_EVERY and not tag.startswith("party"):
        return Rules("base", random.choice(_BASE_TABLES))
    menu = random.choice(list(MENUS))
    allowed = player_range(MENUS[menu].kinds)
    return Rules("party", random.choice([size for size in _PARTY_TABLES if size in allowed]), menu=menu)


def _puzzle_in(game: int, spread: _Spread, work: int) -> Puzzle | None:
    random = Random(game)
    rules = _rules_for(game, random, spread.tag)
    if rules.players > 2 and not spread.admits("exact", False):
        return None
    candidates = list(_candidates(Game(rules, game), random, work))
    random.shuffle(candidates)
    candidates.sort(key=lambda candidate: bool(candidate.guess))  # solved ones are rarer, and cheap
    tries = 0
    for view, moves, guess in candidates:
        if guess and not spread.has_room(_tagged(view, game, moves, guess, False)):
            continue
        analysis = analyse(view, 0, _QUICK_WORK if guess else work)
        if not analysis.exact:
            if (tries := tries + 1) > _TRIES_A_GAME:
                return None
            if not is_clear(view, analysis, errors=1):
                continue
            analysis = analyse(view, 1, work)  # fresh samples: luck in the sifting proves nothing
        puzzle = is_clear(view, analysis) and puzzle_of(view, game, moves, analysis)
        if puzzle and spread.has_room(puzzle) and is_confirmed(puzzle, work):
            return puzzle
    return None


def puzzle_of(view: View, game: int, moves: tuple[Move, ...], analysis: Analysis) -> Puzzle:
    chances = {value.move: round(value.win_chance, 3) for value in answers_of(view, analysis)}
    return _tagged(view, game, moves, chances, analysis.exact)


def _tagged(
    view: View, game: int, moves: tuple[Move, ...], chances: dict[Move, float], exact: bool
) -> Puzzle:
    best = next(iter(chances))
    tags = themes_of(view, chances, exact), difficulty_of(view, best)
    return Puzzle(view.rules, game, moves, view.seat, chances, exact, *tags)


def _candidates(game: Game, random: Random, work: int) -> Iterator[_Candidate]:
    """Play a game by the net's habits, which are a little loose, and offer the picks worth a closer look."""
    played: tuple[Move, ...] = ()
    while not game.over:
        before = played
        for seat in game.waiting:
            view = game.view(seat)
            move = view.legal[0]
            if len(view.legal) > 1:
                position = position_of(view, 0)
                (move,) = random.choices(view.legal, position.own.prior.tolist())
                if view.phase == "pick" and (candidate := _sifted(position, before, work)):
                    yield candidate
            game.play(seat, move)
            played += (move,)


def _sifted(position: Position, moves: tuple[Move, ...], work: int) -> _Candidate | None:
    view = position.view
    worth = dict(zip(view.legal, position.own.worth.tolist(), strict=True))
    answers = distinct_answers(view, sorted(worth, key=worth.__getitem__, reverse=True))
    if not LEAST_ANSWERS <= len(answers) <= _MOST_ANSWERS or len(set(view.hand)) < LEAST_ANSWERS:
        return None
    evaluate(position.net, position.pair[0], view.seat, position.work)
    chance = float(position.work["win"][view.seat])
    doubt = chance * (1 - chance)
    if can_solve(position) and position.last_round:
        return _Candidate(view, moves, {}) if doubt > 0.03 and likely_work(position) < work / 50 else None
    gap = float(position.work["sharpness"]) * doubt * (worth[answers[0]] - worth[answers[1]])
    guess = {answers[0]: chance, answers[1]: max(chance - gap, 0)}
    return _Candidate(view, moves, guess) if gap > _PROMISING_GAP else None
