"""What a runner does for the coach. Workers import this module, so it must stay quick to import."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from sushigo.coach.review import Assessment, Decision, summary
from sushigo.files.reading import read_record_file
from sushigo.rules import Game, Move, Rules, View
from sushigo.rules.record import names_in
from sushigo.site.play.display.position import position

_SHOWN = 3


def hint(view: View, played: Move | None, names: Sequence[str] = ()) -> dict[str, Any]:
    from sushigo.coach import hints  # the site imports this module too, and never loads Numba

    return hints.hint(view, played=played, quick=True, shown=_SHOWN, names=names).to_json()


def prepare(edition: str, duel: bool) -> None:
    from sushigo.coach.reasons import Explainer
    from sushigo.search.analysis import prepare

    prepare(rules := Rules(edition, 2 if duel else 3))
    view = Game(rules, seed=0).view(0)
    Explainer(view).compare(view.legal[0], view.legal[-1], deals=1)


def tidied(upload: bytes, name_length: int) -> dict[str, Any]:
    record = read_record_file(BytesIO(upload))
    game = Game.replay(record)
    names = names_in(record, game.rules)[: game.rules.players]
    return {**game.record(), "names": [name[:name_length] for name in names]}


def illustrated(
    game: Game, record: Any, made: list[Decision], assessments: list[Assessment]
) -> dict[str, Any]:
    """The review, with each pick's position and what followed it."""
    review, names = summary(game, made[0].view.seat, made, assessments), names_in(record, game.rules)
    for pick, decision in zip(review["picks"], made, strict=True):
        pick["position"] = position(decision.view, names)
        pick["then"] = [event.describe(names) for event in decision.events]
    return review
