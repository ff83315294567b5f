"""Ratings, suggested opponents, records and league tables, from made-up results."""

import random

import pytest

from sushigo.bots.characters import CHARACTERS, DEFAULT, RATINGS
from sushigo.players.games import Finish, Played
from sushigo.players.league import Entry, table
from sushigo.players.rating import REMEMBERED, ratings, suggestion
from sushigo.players.rivals import rivals


def game(place, *others, unrated=None):
    """The player's place among others, who are bots or else people, and finish in their order."""
    places = [each for each in range(len(others) + 1) if each != place]
    seats = [Finish("Ana", 0, place, 0, {}, None, unrated)]
    seats += [
        Finish(who, 0, at, 0, {}, who if who in RATINGS else None)
        for who, at in zip(others, places, strict=True)
    ]
    return Played(0, "table", None, 0, None, 0, "base", seats, {0: "ana"}, 0)


def suggested(games):
    return suggestion(ratings(games), games[::-1])


@pytest.mark.parametrize("bots", [1, 2, 4])
@pytest.mark.parametrize("bot", CHARACTERS[:-1], ids=lambda bot: bot.id)
def test_a_newcomer_who_wins_is_offered_a_stronger_opponent(bot, bots):
    for wins in (1, 2, 3):
        assert suggested([game(0, *[bot.id] * bots)] * wins).level > bot.level
    assert suggested([game(0, *[bot.id] * bots, unrated="hints")]).level > bot.level


def test_losses_and_wins_with_a_head_start_lead_no_higher():
    assert suggested([]) == suggested([game(0, DEFAULT.id, unrated="head_start")] * 3) == DEFAULT
    assert suggested([game(1, DEFAULT.id)] * 2).level == DEFAULT.level - 1
    assert suggested([game(0, CHARACTERS[-1].id)] * 30) == CHARACTERS[-1]


@pytest.mark.parametrize("true", [500, 900, 1400])
def test_playing_the_suggested_opponent_finds_a_players_strength(true):
    chance, games = random.Random(true), []
    for _game in range(60):
        bot = suggested(games)
        games.append(game(int(chance.random() > 1 / (1 + 10 ** ((bot.rating - true) / 400))), bot.id))
    late = [step.rating for step in ratings(games)[30:]]
    assert sum(late) / len(late) == pytest.approx(true, abs=CHARACTERS[1].rating - CHARACTERS[0].rating)


def test_games_before_those_remembered_hardly_matter():
    chance = random.Random(1)
    games = [game(chance.randrange(2), "lulu") for _game in range(REMEMBERED + 100)]
    assert ratings(games)[-1].rating == pytest.approx(ratings(games[-REMEMBERED:])[-1].rating, abs=2)


def test_a_stronger_rival_is_worth_more_and_an_unrated_game_nothing():
    weak, strong = (ratings([game(0, bot)])[0].change for bot in ("easy", "expert"))
    assert 0 < weak < strong and ratings([game(1, "Bo")])[0].change < 0
    assert ratings([game(0, "expert", unrated="undo")]) == []


def test_the_record_is_by_who_finished_ahead():
    found = rivals([game(1, "Bo", "pip"), game(0, "bo"), game(1, "pip")])
    assert [(each.name, each.ahead, each.level, each.behind) for each in found] == [
        ("Bo", 1, 0, 1),
        ("pip", 1, 0, 1),
    ]


def test_a_league_counts_games_between_members_and_shares_a_rank():
    games = [
        [Entry("ana", 0, 0)],
        [Entry("ana", 0, 0), Entry("bo", 1, 0), Entry("cy", 2, 2)],
        [Entry("cy", 0, 1), Entry("di", 2, 2)],
    ]
    lines = [
        (line.rank, line.player, line.games, line.points)
        for line in table(["ed", "di", "cy", "bo", "ana"], games)
    ]
    assert lines == [(1, "bo", 1, 2), (1, "ana", 1, 2), (3, "cy", 2, 1), (4, "di", 1, 0), (5, "ed", 0, 0)]
