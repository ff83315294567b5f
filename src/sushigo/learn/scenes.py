"""Turns a lesson's scene into a real game, and plays it through."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from sushigo.learn.schema import Beat, Scene
from sushigo.rules import Game, Rules
from sushigo.rules.cards import face, is_dessert
from sushigo.rules.record import FORMAT

Tables = Sequence[Sequence[str]]

LEARNER = 0


class Frame(NamedTuple):
    """A beat, and the game after each step that led to it. It is said over the last of them."""

    beat: Beat
    games: list[Game]


def position(rules: Rules, tables: Tables = (), hands: Tables = (), earlier: Sequence[Tables] = ()) -> Game:
    """The game in which these cards were played, one a turn, and these are now in hand."""
    tables, hands = _for_everyone(tables, rules), _for_everyone(hands, rules)
    size = rules.hand_size - len(tables[0])
    hands = [hand[:size] for hand in hands]
    spare = _spare_cards(rules, [*(table for round in earlier for table in round), *tables, *hands])
    hands = [[*hand, *islice(spare, size - len(hand))] for hand in hands]
    rounds = [_round(rules, n, played, _for_everyone((), rules)) for n, played in enumerate(earlier)]
    rounds.append(_round(rules, len(earlier), tables, hands))
    return Game.replay({"format": FORMAT, "rules": rules.to_json(), "rounds": rounds}, seed=0)


def opening(scene: Scene, players: int | None = None) -> Game:
    """Where a scene starts. Only one with an invitation can have another number of players."""
    rules = {**scene.rules, "players": players} if scene.invite and players else scene.rules
    return position(Rules.from_json(rules), scene.tables, scene.hands, scene.earlier)


def frames(scene: Scene, players: int | None = None) -> list[Frame]:
    game = opening(scene, players)
    found, steps = [], [game.copy()]
    for beat in scene.beats:
        found.append(Frame(beat, steps))
        steps = list(advance(game, beat.play, beat.others)) if beat.play else []
    return found


def advance(game: Game, move: Sequence[str], others: Tables) -> Iterator[Game]:
    """Play until the learner is next to move. Once `others` runs out, seats take their first legal move."""
    replies = iter(others)
    game.play(LEARNER, move)
    while True:
        if LEARNER not in game.waiting and not game.over:
            for seat in game.waiting:
                game.play(seat, next(replies, ()) or game.options(seat)[0])
        yield game.copy()
        if game.over or LEARNER in game.waiting:
            return


def _for_everyone(lists: Tables, rules: Rules) -> Tables:
    return [*lists, *[()] * (rules.players - len(lists))]


def _spare_cards(rules: Rules, used: Tables) -> Iterator[str]:
    left = Counter(map(face, rules.box())) - Counter(card for cards in used for card in cards)
    cards = [card for card in left.elements() if not is_dessert(card)]
    Random(0).shuffle(cards)
    return iter(cards)


def _round(rules: Rules, number: int, tables: Tables, hands: Tables) -> dict[str, Any]:
    """Undo the passing: a card that a seat holds on turn t was dealt t seats upstream."""
    dealt: list[list[str]] = [[] for _seat in tables]
    for seat, (table, hand) in enumerate(zip(tables, hands, strict=True)):
        for turn, card in (*enumerate(table), *((len(table), held) for held in hand)):
            dealt[(seat - turn * rules.direction(number)) % rules.players].append(card)
    return {"hands": dealt, "turns": [[[card] for card in turn] for turn in zip(*tables, strict=True)]}
