"""What a runner does for the coach. Workers import this module, so it must stay quick to import."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from sushigo.coach.habits import HABITS
from sushigo.coach.odds import levels_in
from sushigo.coach.review import Assessment, Decision, summary
from sushigo.files.reading import read_record_file
from sushigo.rules import Game, Move, Rules, View
from sushigo.rules.record import names_in
from sushigo.site.core.board_link import board_link
from sushigo.site.play.display.position import position

_SHOWN = 3


def hint(
    view: View, played: Move | None, names: Sequence[str] = (), levels: Sequence[str | None] = ()
) -> dict[str, Any]:
    from sushigo.coach import hints  # the site imports this module too, and never loads Numba

    return hints.hint(
        view, played=played, quick=True, shown=_SHOWN, names=names, levels=levels, by_points=True
    ).to_json()


def prepare(edition: str, duel: bool) -> None:
    from sushigo.coach import hints
    from sushigo.search.analysis import prepare

    prepare(rules := Rules(edition, 2 if duel else 3))
    hints.hint(Game(rules, seed=0).view(0), work=1, shown=1, levels=["easy"] * rules.players)


def tidied(upload: bytes, name_length: int) -> dict[str, Any]:
    record = read_record_file(BytesIO(upload))
    game = Game.replay(record)
    names = names_in(record, game.rules)[: game.rules.players]
    levels = levels_in(record, game.rules)
    return {**game.record(), "names": [name[:name_length] for name in names], "bots": levels}


def illustrated(
    game: Game, record: Any, made: list[Decision], assessments: list[Assessment]
) -> dict[str, Any]:
    """The review, with each pick's position and what followed it."""
    review, names = summary(game, made[0].view.seat, made, assessments, record), names_in(record, game.rules)
    for pick, decision in zip(review["picks"], made, strict=True):
        pick["position"] = position(decision.view, names)
        pick["then"] = [event.describe(names) for event in decision.events]
        pick["board"] = board_link(decision.view)
        if habit := HABITS.get(pick["habit"]):
            pick["habit"] = {field: str(words) for field, words in habit._asdict().items()}
    return review
