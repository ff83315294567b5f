"""Why this pick and not that one: a sentence, and the figures behind it, from play-outs or a solved line."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from sushigo.coach.choice import theme_of
from sushigo.coach.comparison import Comparison, Outcome, Part
from sushigo.coach.lines import Node, Unsolved, accounts_at, drawn, play_both
from sushigo.coach.naming import capitalised, move_name, seat_name
from sushigo.coach.sentences import Wording, other_name
from sushigo.i18n import _
from sushigo.rules import InputError, Move, View
from sushigo.rules.cards import KINDS
from sushigo.rules.errors import quote
from sushigo.search.analysis import position_of
from sushigo.search.ledger import accounts_of

Reason = dict[str, Any]
"""JSON data; docs/coach.md lists its fields."""

DEALS = 600
_CLOSE = 0.015  # in winning chance
_SETTLED = 0.03
_GUESSWORK = 0.15  # how far a line's result may be from its winning chance, and still stand for it
_SOME_LEAD, _CLEAR_LEAD = 0.15, 1.0  # in points
_STEADIER = 0.93  # a ratio of standard deviations
_SOME_WINS = 0.01  # how much more the play-outs themselves must win, for their spread to be the cause
_PARTS, _PLANS = 5, 3


class Question(NamedTuple):
    """Why `move` and not `other`?"""

    move: Move
    other: Move
    chances: tuple[float, float]
    close: bool  # the search cannot tell them apart
    exact: bool  # the position is solved, and its lines are wanted
    by_points: bool  # the result is settled, so the pick that scores more is the better


def explain(
    view: View,
    move: Move,
    other: Move,
    chances: tuple[float, float],
    *,
    exact: bool = False,
    names: Sequence[str] = (),
    secret: bool = False,
    seed: int = 0,
) -> Reason:
    """Compare two legal moves, given their winning chances. `secret` keeps `other` out of the detail."""
    for one in (move, other):
        if one not in view.legal:
            raise InputError(f"move: {quote(list(one))} is not a legal move")
    close = abs(chances[0] - chances[1]) < (1e-6 if exact else _CLOSE)
    question = Question(move, other, chances, close, exact, by_points=close and is_settled(chances))
    return Explainer(view, seed, names).reason(question, secret=secret)


def is_settled(chances: tuple[float, float]) -> bool:
    return max(chances) < _SETTLED or min(chances) > 1 - _SETTLED


class Explainer:
    """Explains the moves of one view, and plays each out only once."""

    def __init__(self, view: View, seed: int = 0, names: Sequence[str] = ()) -> None:
        self.view, self.seed, self.names = view, seed, names
        self.position = position_of(view, seed)
        self._outcomes: dict[Move, Outcome] = {}

    def compare(self, move: Move, other: Move, deals: int = DEALS) -> Comparison:
        for one in (move, other):
            if one not in self._outcomes or len(self._outcomes[one].accounts) < deals:
                accounts = accounts_of(self.position, self.view.legal.index(one), deals)
                self._outcomes[one] = Outcome(one, accounts)
        return Comparison(self.view, self._outcomes[move], self._outcomes[other])

    def reason(self, question: Question, deals: int = DEALS, *, secret: bool = False) -> Reason:
        move, other, chances = question[:3]
        if ends := self._lines(question):
            compared = Comparison(self.view, *map(Outcome, (move, other), map(accounts_at, ends)))
        else:
            compared = self.compare(move, other, deals)
        verdict = _verdict(compared, question)
        behind = verdict == "worse" or (not question.close and chances[0] < chances[1])
        detail = Wording(
            compared, self.names, bool(ends), _("the best pick") if secret else other_name(compared)
        )
        words = replace(detail, other=_("the best pick")) if behind and not question.close else detail
        cause = compared.largest(gains=not behind)
        text, theme = _sentence(words, verdict, cause, behind)
        doubt = max((abs(end.chance - chance) for end, chance in zip(ends, chances, strict=False)), default=0)
        shown = [part for part in compared.parts if part.is_clear]
        shown = [part for at, part in enumerate(shown) if at < _PARTS or part == cause]
        plans = [] if ends else filter(None, map(words.plan, shown[:_PLANS]))
        return {
            "text": text + " " + _("That is one way it can go.") if doubt > _GUESSWORK else text,
            "theme": theme or (self._lesson(cause) if cause else "sets"),
            "verdict": verdict,
            "against": None if secret else move_name(self.view, other),
            "cause": shown.index(cause) if cause and verdict in ("better", "worse") else None,
            "points": compared.gain,
            "parts": [self._part(part) for part in shown],
            "rest": sum(part.worth for part in compared.parts if part not in shown),
            "plans": [detail.frequencies(plan) for plan in plans if words.frequencies(plan) != text],
            "notes": [_solved_note(doubt)] if ends else self._notes(compared, shown, question),
            "lines": [drawn(end, self._labels) for end in ends[: 1 if secret else 2]],
        }

    def _lines(self, question: Question) -> tuple[Node, ...]:
        move, other, chances = question[:3]
        if question.exact and not question.close:
            with suppress(Unsolved):
                if chances[0] > chances[1]:
                    return play_both(self._root, move, other, chances)
                return play_both(self._root, other, move, chances[::-1])[::-1]
        return ()

    @cached_property
    def _root(self) -> Node:
        return Node.at(self.view, self.seed)

    @cached_property
    def _labels(self) -> list[str]:
        view = self.view
        rivals = [seat_name(view, seat, self.names) for seat in range(view.rules.players)]
        return [
            _("You") if seat == view.seat else name if self.names else capitalised(name)
            for seat, name in enumerate(rivals)
        ]

    def _lesson(self, cause: Part) -> str:
        return theme_of(KINDS[cause.kind].cards[0].id) if cause.seat == self.view.seat else "blocking"

    def _part(self, part: Part) -> dict[str, Any]:
        kind = KINDS[part.kind]
        return {
            "seat": part.seat,
            "kind": kind.id,
            "card": kind.cards[-1].id,
            "label": f"{self._labels[part.seat]}: {kind.name}",
            "points": part.points,
            "worth": part.worth,
        }

    def _notes(self, compared: Comparison, shown: list[Part], question: Question) -> list[str]:
        view = self.view
        notes = [_("Averages from playing the round out {n} times with each pick.").format(n=compared.deals)]
        if question.by_points:
            notes.append(_("With strong play the result is all but settled, so this goes by points."))
        if view.rules.players > 2 and any(part.seat != view.seat for part in shown):
            notes.append(_("A rival’s points count for more, the likelier that rival is to beat you."))
        if view.round + 1 < view.rules.rounds and any(KINDS[part.kind].course == "dessert" for part in shown):
            notes.append(_("Desserts score when the game ends, so their points are an estimate."))
        return notes


def _solved_note(doubt: float) -> str:
    if doubt > _GUESSWORK:
        return _("Solved exactly. Where it comes down to a guess or a draw, this is one way that it can go.")
    return _("Solved exactly. Your opponent cannot see your pick, and makes the reply that tests it hardest.")


def _verdict(compared: Comparison, question: Question) -> str:
    """Whether points explain the difference in chance and, if not, whether their spread does."""
    if question.close and not (question.by_points and abs(compared.gain) >= _CLEAR_LEAD):
        return "close"
    ahead = compared.gain > 0 if question.close else question.chances[0] > question.chances[1]
    sign = 1 if ahead else -1
    if sign * compared.gain >= _SOME_LEAD:
        if compared.largest(gains=ahead):
            return "better" if ahead else "worse"
        return "close" if question.close else "unclear"
    if sign * compared.wins < _SOME_WINS:
        return "unclear"
    this, that = compared.leads.std(axis=1)
    favourite = max(question.chances) > 1 / compared.view.rules.players
    if this < _STEADIER * that and favourite == ahead:
        return "safer"
    return "riskier" if that < _STEADIER * this and favourite != ahead else "unclear"


def _sentence(words: Wording, verdict: str, cause: Part | None, behind: bool) -> tuple[str, str]:
    if cause and verdict == "better":
        return words.better(cause)
    if cause and verdict == "worse":
        return words.worse(cause), ""
    if verdict == "close":
        return words.alike(), ""
    if verdict == "safer" and behind:
        text = _("It scores no worse than {other}, but it plays safe when you need a lucky break.")
    elif verdict == "safer":
        text = _("It scores no more than {other}, but it is safer, which suits a good position.")
    elif verdict == "riskier" and behind:
        text = _("It scores no worse than {other}, but it is a gamble that you do not need.")
    elif verdict == "riskier":
        text = _("It scores no more than {other}, but it is a gamble, and you need one.")
    elif words.exact and not words.compared.leads.any():
        text = _("The scores end level, so the number of desserts decides.")
    elif abs(words.compared.gain) < _CLEAR_LEAD and (trade := words.balance()):
        text = (
            _("It wins less often, though the points even out: {trade}.")
            if behind
            else _("It wins more often, though the points even out: {trade}.")
        )
        return text.format(trade=trade), ""
    elif behind:
        text = _("Points do not show why, but it wins less often than {other}.")
    else:
        text = _("Points do not show why, but it wins more often than {other}.")
    return text.format(other=words.other), ""
