"""The questions that a content file's `checks` may put to the engine. Each plays or scores real cards."""

from itertools import combinations

from sushigo.learn.examples import score_tables
from sushigo.learn.library import library
from sushigo.learn.scenes import advance, opening, position
from sushigo.rules import Game, IllegalMove, Line, Result, Rules
from sushigo.rules.cards import KINDS, pieces_of
from sushigo.rules.menus import COURSES, players_problem
from sushigo.rules.outlook import standing
from sushigo.rules.scoring import score_round
from sushigo.rules.setup import PLAYERS
from sushigo.rules.sheet import Sheet
from sushigo.rules.table import table_of, turn_over


def engine_says(check):
    return globals()[check["ask"]](**{k: v for k, v in check.items() if k not in ("ask", "answer")})


def worth(game):
    """The learner's cards in the round so far."""
    return sum(line.points for line in standing(game.view(0))[0])


def points(tables, edition="base"):
    return [scored.points for scored in score_tables([table.split() for table in tables], edition)]


def my_points(tables, edition="base"):
    return points(tables, edition)[0]


def points_turned(cards, turned):
    table = table_of(cards.split())
    for place in turned:
        turn_over(table, place)
    return sum(line.points for line in score_round([table, []], True)[0])


def best_takeout(cards):
    places = range(len(cards.split()))
    return max(points_turned(cards, some) for n in range(len(places) + 1) for some in combinations(places, n))


def dummy_puddings(tables):
    cards = [table.split() for table in tables]
    return Sheet("base", ["A", "B", "Dummy"], [cards, [[]] * 3, [[]] * 3], ["dummy"]).result().dessert


def dummy_can_win():
    rounds = [[["egg"], [], ["squid"]], [[]] * 3, [[]] * 3]
    return 2 in Sheet("base", ["A", "B", "Dummy"], rounds, ["dummy"]).result().winners


def controllers():
    return [Rules(variants=["dummy"]).controller(round, 0) for round in range(3)]


def winner(totals, desserts):
    lines = tuple((Line("nigiri", total, None),) for total in totals)
    winners = Result((lines,), ((), ()), tuple(desserts), 2).winners
    return "shared" if len(winners) == 2 else ("first", "second")[winners[0]]


def hand_size(players, edition="base", variants=()):
    return len(Game(Rules(edition, players, variants), 0).view(1).hand)


def hand_sizes(edition="base"):
    return [hand_size(players, edition) for players in PLAYERS[edition]]


def desserts_added(players):
    return [Rules("party", players).desserts_added(round) for round in range(3)]


def player_counts(edition="base"):
    return [PLAYERS[edition][0], PLAYERS[edition][-1]]


def in_box(cards=None, edition="base"):
    box = [piece for kind in KINDS for piece in pieces_of(kind, edition)]
    return sum(cards is None or piece in cards.split() for piece in box)


def courses():
    return list(COURSES.values())


def barred(players):
    return " ".join(kind for kind in KINDS if players_problem(kind, players))


def action_order():
    return " ".join(sorted((id for id in KINDS if KINDS[id].numbers), key=lambda id: KINDS[id].numbers))


def _play(game, until=lambda game: False):
    while not game.over and not until(game):
        for seat in game.waiting:
            game.play(seat, game.options(seat)[0])
    return game


def rounds():
    return len(_play(Game(Rules(), 0)).result().rounds)


def dealt(players):
    record = _play(Game(Rules("base", players), 0)).record()
    return sum(len(hand) for round in record["rounds"] for hand in round["hands"])


def cards_played(players):
    return len(_play(Game(Rules("base", players), 0)).past_tables[0][0])


def reshuffles(edition="base"):
    """Whether the first round's cards can be dealt again."""
    game = Game(Rules(edition, 2), 0)
    before = len(game.view(None).unseen)
    return len(_play(game, lambda game: game.round == 1).view(None).unseen) > before - 10


def passes(round=0, variants=()):
    game = _play(Game(Rules("base", 3, variants), 0), lambda game: game.round == round)
    step, rest = game.step, game.view(0).hand[1:]
    _play(game, lambda game: game.step > step)
    (seat,) = (seat for seat in range(3) if game.view(seat).hand == rest)
    return ("kept", "left", "right")[seat]


def passes_early():
    """Whether anything is shown or passed while a player has yet to pick."""
    game = Game(Rules("base", 3), 0)
    before = game.view(1)
    game.play(0, game.options(0)[0])
    return (game.view(1).hand, game.view(1).tables) != (before.hand, before.tables)


def first_hand_turns(players):
    """The turns, from 1, on which seat 0 holds what is left of the hand that it was dealt."""
    marked = ["sashimi"] * Rules("base", players).hand_size
    game, turns = position(Rules("base", players), hands=[marked]), []
    while game.round == 0:
        if game.view(0).hand == tuple(marked[game.turn :]):
            turns.append(game.turn + 1)
        _play(game, lambda game, step=game.step: game.step > step)
    return turns


def returning_cards(players):
    return hand_size(players) + 1 - first_hand_turns(players)[1]


def kept(cards):
    """What is still in front of a player when the next round begins."""
    mine = [*cards.split(), *["sashimi"] * 10][:10]
    game = position(Rules(), earlier=[[mine, ["dumpling"] * 10]])
    return " ".join(game.view(0).tables[0] + game.view(0).desserts[0])


def _turn(table, hand, move, menu=None, rival="maki2"):
    """A game for two after seat 0 has made this move from a hand that holds these cards."""
    rules = Rules("party", 2, menu=menu) if menu else Rules()
    hands = [[*hand.split(), *["sashimi"] * 8], [rival]]
    game = position(rules, [table.split(), ["maki2"] * len(table.split())], hands)
    return list(advance(game, move.split(), [[rival]]))[-1]


def allowed(**turn):
    try:
        _turn(**turn)
    except IllegalMove as refusal:
        assert "in the hand" not in refusal.reason
        return False
    return True


def table_after(**turn):
    return " ".join(_turn(**turn).view(0).tables[0])


def others_see(**turn):
    return " ".join(_turn(**turn).view(1).tables[0])


def points_after(**turn):
    return worth(_turn(**turn))


def passed_on(**turn):
    return " ".join(card for card in _turn(**turn).view(1).hand if card != "sashimi")


def _scene(lesson, moves):
    """A lesson's scene with other picks by the learner. The others keep to their script."""
    scene = library().lessons[lesson].scene
    game = opening(scene)
    for move, beat in zip(moves, scene.beats, strict=False):
        list(advance(game, move.split(), beat.others))
    return game


def scene_points(lesson, moves):
    return worth(_scene(lesson, moves))


def scene_totals(lesson, moves):
    return _scene(lesson, moves).result().totals


def scene_unseen(lesson, card):
    view = _scene(lesson, []).view(0)
    elsewhere = [held for holding in view.holds[1:] for held in holding.sure]
    return [*view.unseen, *elsewhere].count(card)
