"""The measurements in words. Every sentence is chosen by the data."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from sushigo.coach.advice.results import Outcome, Verdict
from sushigo.i18n import N_, _, language

_EVERYWHERE: dict[Verdict, str] = {
    "holds": N_("It holds"),
    "wrong": N_("It loses games"),
    "unclear": N_("No clear difference"),
}


class Finding(NamedTuple):
    verdict: Verdict | Literal["depends"]
    text: str


def finding(outcomes: Mapping[int, Outcome]) -> Finding:
    """One verdict for all sizes of table, which names the sizes where it does not go for them all."""
    verdicts = {players: outcome.gain.verdict for players, outcome in outcomes.items()}
    if len(alike := set(verdicts.values())) == 1:
        verdict = alike.pop()
        return Finding(verdict, _(_EVERYWHERE[verdict]))
    good, bad = (_either(n for n in verdicts if verdicts[n] == wanted) for wanted in ("holds", "wrong"))
    if good and bad:
        text = _("It holds with {good} players, and loses games with {bad}")
        return Finding("depends", text.format(good=good, bad=bad))
    if good:
        return Finding("holds", _("It holds with {players} players, otherwise unclear").format(players=good))
    return Finding("wrong", _("It loses games with {players} players, otherwise unclear").format(players=bad))


def caveat(outcomes: Mapping[int, Outcome]) -> str:
    """What obeying the advice blindly costs against using one's judgement, where that is clear."""
    costs = {
        players: -outcome.over_judgement.value
        for players, outcome in outcomes.items()
        if outcome.over_judgement.verdict == "wrong"
    }
    if not costs:
        return ""
    from babel.numbers import format_decimal

    return _(
        "Do not make it a law. With {players} players, judging each hand on its merits does better than "
        "always obeying: up to {wins} more wins in 100 games."
    ).format(players=_either(costs), wins=format_decimal(100 * max(costs.values()), "0.0", language()))


def _either(counts: Iterable[int]) -> str:
    from babel.lists import format_list

    return format_list([str(count) for count in counts], "or", language())
