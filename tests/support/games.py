"""Games for tests: random ones, scripted ones, and twins that differ only in what a seat cannot see."""

from collections import Counter
from random import Random

from sushigo import Game, InputError, Rules
from sushigo.rules.cards import face, is_dessert
from sushigo.rules.menus import MENUS, player_range

BASE_RULES = [
    *(Rules("base", players) for players in range(2, 6)),
    Rules("base", 4, ["alternate"]),
    Rules("base", 2, ["dummy"]),
    Rules("base", 2, ["alternate", "dummy"]),
]
PARTY_RULES = [
    Rules("party", players, menu=name) for name, menu in MENUS.items() for players in player_range(menu.kinds)
]
ALL_RULES = BASE_RULES + PARTY_RULES


def label(rules):
    menu = rules.menu if isinstance(rules.menu, str) else "+".join(rules.menu or ["base"])
    return "-".join([menu, str(rules.players), *rules.variants])


def positions(rules, seed):
    """One random game before each of its steps. It is the same object each time."""
    game, random = Game(rules, seed), Random(seed)
    while not game.over:
        yield game
        for seat in game.waiting:
            game.play(seat, random.choice(game.options(seat)))


def random_game(rules, seed):
    """A finished game between random players."""
    *_, game = positions(rules, seed)
    return game


def scripted(rules, hands, draws=(), seed=0):
    """A game whose first hands start with these cards, filled up with nigiri and appetizers.

    `draws` are what each menu draws. Action cards may carry their numbers: "spoon#5".
    """
    named = Counter(face(card) for cards in (*hands, *draws) for card in cards)
    plain = Counter(p for p in rules.box() if p == face(p) and not (rules.party and is_dessert(p)))
    spare = list((plain - named).elements())
    hands = [*hands, *[[]] * (rules.places - len(hands))]
    deal = [c for hand in hands for c in (*hand, *(spare.pop(0) for _ in range(rules.hand_size - len(hand))))]
    return Game._scripted(
        rules, seed, {(0, 0): deal, **{(0, n): cards for n, cards in enumerate(draws, start=1)}}
    )


def staged(rules, turns, extra=(), draws=()):
    """A game dealt so that each seat can pick as `turns` say: a card a seat for each turn, or None for any.

    `extra` holds (turn, seat, card) for further cards that a seat should be holding then. Nothing is played.
    """
    hands = [[] for _ in range(rules.players)]
    picks = [(turn, seat, card) for turn, cards in enumerate(turns) for seat, card in enumerate(cards)]
    for turn, seat, card in (*picks, *extra):
        if card:
            hands[(seat - turn) % rules.players].append(card)
    return scripted(rules, hands, draws)


def swap_hidden(game, seat, random, tries=20):
    """The same moves from another deal and seed, in which `seat` saw exactly the same; None if none is found.

    What a seat saw is worked out here from the true state, not from its views.
    """
    state = game._state
    script = {(round, 0): [p for hand in hands for p in hand] for round, hands in enumerate(state.deals)}
    draws = [(step.round, step.drawn) for step in state.history if step.drawn]
    for round, drawn in [*draws, *([(state.round, state.drawn)] if state.drawn else [])]:
        script[round, sum(key[0] == round for key in script)] = list(drawn)
    slots = [(key, at) for key in script if key[0] == state.round for at in range(len(script[key]))]
    _, seen = _rerun(game, seat, script)
    for _ in range(tries):
        changed = {key: list(cards) for key, cards in script.items()}
        (key, at), (other, there) = random.sample(slots, 2)
        if key != other or at // game.rules.hand_size != there // game.rules.hand_size:
            changed[key][at], changed[other][there] = changed[other][there], changed[key][at]
        else:  # both are in one hand, so swap with the deck
            changed[key][at] = random.choice(game.rules.box())
        if changed == script:
            continue
        try:
            twin, twin_seen = _rerun(game, seat, changed)
        except InputError:
            continue
        if twin_seen == seen:
            return twin
    return None


def _rerun(game, seat, script):
    twin, seen = Game._scripted(game.rules, game.seed + 1, script), []
    for step in [*game._state.history, None]:
        state = twin._state
        drawn = sorted(state.drawn) if state.actor == seat else []
        tables = [list(table) for table in state.tables]
        seen.append((sorted(state.hands[seat]), drawn, tables, list(state.spent), state.phase, twin.waiting))
        for mover, move in step.moves.items() if step else ():
            twin.play(mover, move)
    return twin, (seen, twin.events, twin.past_tables)
