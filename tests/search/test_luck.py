"""The luck of a deal, and the arena's share that is adjusted for it."""

import json

import numpy as np
import pytest
from support.games import label

from sushigo import Game, InputError, Rules
from sushigo.arena import play_match
from sushigo.search.luck import luck_of_deal


@pytest.mark.parametrize(
    "rules", [Rules("base", 2), Rules("base", 2, ["dummy"]), Rules("party", 3, menu="master")], ids=label
)
def test_luck_sums_to_nothing_over_the_seats_and_over_many_deals(rules):
    luck = np.array([luck_of_deal(Game(rules, seed), seed) for seed in range(40)])
    assert luck.sum(axis=1) == pytest.approx(0, abs=1e-5)
    assert (abs(luck.mean(axis=0)) < 3.5 * luck.std(axis=0) / len(luck) ** 0.5).all()
    assert luck.std() > 0.02


def test_the_lucky_win_more_and_their_luck_is_kept_in_a_checkpoint(tmp_path):
    kept, options = tmp_path / "kept", {"seed": 1, "paired": False, "luck": True}
    first = play_match(["hard", "hard"], games=40, checkpoint=kept, **options).bots[0]
    games = [json.loads(line) for line in kept.read_text().splitlines()[1:]]
    seats = [game["seats"][0] for game in games]
    assert np.corrcoef([seat["luck"] for seat in seats], [seat["rank"] == 0 for seat in seats])[0, 1] > 0.2
    assert first.adjusted_share != first.win_share
    assert first.adjusted_interval[0] < first.adjusted_share < first.adjusted_interval[1]
    assert play_match(["hard", "hard"], games=40, checkpoint=kept, **options).bots[0] == first
    with pytest.raises(InputError, match="luck: true"):
        play_match(["hard", "hard"], games=40, checkpoint=kept, seed=1, paired=False)


def test_luck_is_measured_only_when_asked_and_for_a_fixed_number_of_games():
    assert play_match(["random", "random"], games=2).bots[0].adjusted_share is None
    with pytest.raises(InputError, match="--until-decided"):
        play_match(["random", "random"], until_decided=True, luck=True)
