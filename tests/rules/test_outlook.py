from dataclasses import replace

from support.games import positions, staged

from sushigo import Rules
from sushigo.rules.menus import MENUS
from sushigo.rules.outlook import dessert_standing, groups, preview, races, standing
from sushigo.rules.scoring import place_uramaki, points, score_round
from sushigo.rules.table import lay


def view_after(rules, *turns):
    game = staged(rules, turns)
    for picks in turns:
        for seat, card in enumerate(picks):
            game.play(seat, [card])
    return game.view(0)


VIEW = view_after(
    Rules(),
    ["sashimi", "maki2"],
    ["wasabi", "pudding"],
    ["sashimi", "egg"],
    ["egg", "egg"],
    ["wasabi", "egg"],
)


def test_like_cards_stack_with_their_progress_and_nigiri_sits_on_its_wasabi():
    found = groups(VIEW.laid[0], standing(VIEW)[0])
    assert [(group.positions, group.points, str(group.progress or "")) for group in found] == [
        ((0, 2), 0, "2 of 3"),
        ((1, 3), 3, ""),
        ((4,), 0, "waiting for nigiri"),
    ]


def test_previews_tell_sure_points_from_a_standing():
    cards = ("sashimi", "squid", "tempura", "maki3", "maki2", "pudding")
    assert [preview(VIEW, card)[:2] for card in cards] == [
        (10, True), (9, True), (0, True), (6, False), (3, False), (0, False),
    ]  # fmt: skip
    assert preview(VIEW, "squid", after=["egg"]).points == 3
    assert preview(VIEW, "pudding", after=["pudding"]).points == 6


def test_races():
    assert races(VIEW) == [("maki", (0, 2), (0, 6)), ("pudding", (0, 1), (0, 6))]


def test_a_preview_is_the_change_in_the_whole_standing():
    def worth(view):
        tables, taken = list(map(list, view.laid)), list(map(list, view.uramaki))
        place_uramaki(tables, taken)
        return points(score_round(tables, True, taken))[0] + points(dessert_standing(view))[0]

    for menu in MENUS:
        for game in positions(Rules("party", 3, menu=menu), 1):
            view = game.view(0)
            for card in set(view.hand):
                table = list(view.laid[0])
                lay(table, card)
                assert preview(view, card).points == worth(
                    replace(view, laid=(table, *view.laid[1:]))
                ) - worth(view)
