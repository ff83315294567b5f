from collections import Counter

from support.games import positions

from sushigo import Rules
from sushigo.coach.memory_aid import hands_seen, not_yet_out


def test_the_memory_aid_accounts_for_every_card_once():
    for game in positions(Rules("base", 4, ["alternate"]), 1):
        view = game.view(1)
        hands = hands_seen(view)
        played = [card for cards in (*view.tables, *view.desserts, view.discards) for card in cards]
        seen = [card for hand in hands for card in hand["cards"]]
        assert Counter([*played, *seen, *view.hand]) + Counter(not_yet_out(view)) == Counter(game.rules.box())
        assert hands[0]["seat"] == (2 if game.round == 1 else 0)
        assert all(len(hand["cards"]) + hand["unknown"] == len(view.hand) for hand in hands)
