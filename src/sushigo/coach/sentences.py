"""A comparison in words that a child follows. A worse pick's sentence never gives the better one away."""

from collections.abc import Sequence
from dataclasses import dataclass

from sushigo.coach.choice import theme_of
from sushigo.coach.comparison import Comparison, Part
from sushigo.coach.naming import capitalised, cards_in, move_name, noun, seat_name
from sushigo.coach.plans import Plan, can_wait, only_card, pay_off, plan_behind, utensil_plan
from sushigo.i18n import _, ngettext
from sushigo.rules.actions import UTENSILS
from sushigo.rules.cards import KINDS, kind_of

_NEVER, _SELDOM, _MOSTLY = 0.05, 0.45, 0.65
_WHOLE = 0.75  # fewer points than this are called a half


@dataclass(frozen=True)
class Wording:
    compared: Comparison
    names: Sequence[str]
    exact: bool  # of one line, and no average
    other: str  # what to call that pick

    def better(self, cause: Part) -> tuple[str, str]:
        """Why this pick is the better, and the lesson that covers it, if that is not the cause's own."""
        compared, change, plan = self.compared, self._effect(cause), self.plan(cause)
        view, card = compared.view, only_card(compared.view, compared.this.move)
        mine = cause.seat == view.seat
        if (mine or KINDS[cause.kind].measure) and (utensil := utensil_plan(compared, cause.kind)):
            result = plan.what if plan and plan.this == 1 else change
            lesson = "chopsticks" if "chopsticks" in view.rules.kinds else "party-actions"
            return _both(_with_frequency(utensil.what, utensil.this), result), lesson
        if plan:
            return self._story(plan, cause), ""
        if card in UTENSILS and (often := pay_off(compared) or 0) >= _SELDOM:
            extra = _("it gets you an extra card later")
            return _both(_with_frequency(extra, often), change), theme_of(card)
        if card and not mine and kind_of(card).id == cause.kind:
            words = _("You keep this {card} out of other hands, so {change}.")
            return words.format(card=noun(card), change=change), ""
        if mine and card == cause.kind == "ice-cream":
            have = (*view.desserts[view.seat], *view.tables[view.seat]).count(card)
            words = _("That is {have} of the {size} ice creams in a set, worth {n} more when the game ends.")
            size = KINDS[card].set_size
            return words.format(have=have % size + 1, size=size, n=self._about(cause)), ""
        if (often := can_wait(compared) or 0) >= _MOSTLY:
            later = _("you still get {card} later").format(card=noun(compared.that.move[0]))
            return _both(change, _with_frequency(later, often)), "wheel"
        if fizzles := _fizzles(compared.reversed(), cause):
            return capitalised(_("{one}, while {another}.").format(one=change, another=fizzles)), ""
        return _("Compared with {other}, {change}.").format(other=self.other, change=self._trade(cause)), ""

    def worse(self, cause: Part) -> str:
        """What is wrong with this pick."""
        compared, plan = self.compared, self.plan(cause)
        if plan and plan.this > plan.that:
            return self._story(plan, cause)
        if fizzles := _fizzles(compared, cause):
            return _both(fizzles, self._effect(cause))
        gain = compared.largest(gains=True)
        if gain and _is_from_the_pick(compared, gain) and _smaller(gain, cause):
            return capitalised(self._pair(gain, cause)) + "."
        return _("Compared with {other}, {change}.").format(other=self.other, change=self._and_next(cause))

    def alike(self) -> str:
        """For picks that win about as often."""
        if not (trade := self.balance()):
            return _("It comes to much the same as {other}.").format(other=self.other)
        return _("About as good as {other}: {trade}.").format(other=self.other, trade=trade)

    def balance(self) -> str:
        """A clause with the most that this pick gains and the most that it gives up; empty for nothing."""
        gain, loss = (self.compared.largest(gains=gains) for gains in (True, False))
        if gain and loss:
            return self._pair(gain, loss)
        return self.change(only) if (only := gain or loss) else ""

    def plan(self, part: Part) -> Plan | None:
        return plan_behind(self.compared, part, self._who(part))

    def frequencies(self, plan: Plan) -> str:
        if plan.this > plan.that:
            words = _("This way {what} {this}; with {other}, {that}.")
        else:
            words = _("With {other}, {what} {that}; this way, {this}.")
        return words.format(what=plan.what, other=self.other, this=_often(plan.this), that=_often(plan.that))

    def change(self, part: Part, *, again: bool = False) -> str:
        """A part as a clause. A sentence says "about" once, and not `again`."""
        up, amount = part.points > 0, _amount(part) if again else self._about(part)
        if part.seat == self.compared.view.seat:
            words = _("you score {n} more from {kind}") if up else _("you score {n} less from {kind}")
        else:
            words = _("{who} scores {n} more from {kind}") if up else _("{who} scores {n} less from {kind}")
        return words.format(who=self._who(part), n=amount, kind=self._source(part))

    def _story(self, plan: Plan, part: Part) -> str:
        """A plan that one pick all but ensures, and the other all but rules out, needs no frequencies."""
        if min(plan.this, plan.that) >= _NEVER or max(plan.this, plan.that) < 1 - _NEVER:
            return self.frequencies(plan)
        theirs = part.seat != self.compared.view.seat
        if plan.this < plan.that and theirs:
            words = _("It is a block: with {other}, {what} and gets {n} more.")
        elif plan.this < plan.that:
            words = _("With {other}, {what}; this pick avoids that.")
        elif part.worth > 0:
            words = _("This way {what}, which does not happen with {other}.")
        elif theirs:
            words = _("This way {what} and gets {n} more.")
        else:
            words = _("This way {what}, which {other} avoids.")
        return words.format(what=plan.what, other=self.other, n=self._about(part))

    def _trade(self, cause: Part) -> str:
        """The cause, with what it costs if that is less, or else with what helps it."""
        loss = self.compared.largest(gains=False)
        if loss and loss.seat == cause.seat == self.compared.view.seat and _smaller(loss, cause):
            words = _("{change}, and only {n} less from {kind}")
            return words.format(change=self.change(cause), n=_amount(loss), kind=self._source(loss))
        return self._and_next(cause)

    def _and_next(self, cause: Part) -> str:
        """The cause, and the next largest part that points the same way."""
        alike = (part for part in self.compared.parts if part.worth * cause.worth > 0 and part != cause)
        second = next(alike, None)
        if second and second.is_clear and abs(second.points) >= _WHOLE:
            return self._pair(cause, second)
        return self._effect(cause)

    def _effect(self, cause: Part) -> str:
        """The cause, unless even the largest part is a trifle beside the whole."""
        gain = self.compared.gain
        if abs(cause.points) >= _WHOLE or abs(gain) < abs(cause.worth):
            return self.change(cause)
        words = _("small gains add up to {n}") if gain > 0 else _("small losses add up to {n}")
        return words.format(n=self._about(cause._replace(points=gain)))

    def _pair(self, first: Part, second: Part) -> str:
        """Two parts, without saying twice whose they are or what they are from."""
        up, who = second.points > 0, self._who(second)
        if first.seat == second.seat:
            words = _("{n} more from {kind}") if up else _("{n} less from {kind}")
            another = words.format(n=_amount(second), kind=self._source(second))
        elif first.kind == second.kind and second.seat != self.compared.view.seat:
            words = _("{who} gets {n} more") if up else _("{who} gets {n} less")
            another = words.format(who=who, n=_amount(second))
        else:
            another = self.change(second, again=True)
        words = _("{one}, and {another}") if first.worth * second.worth > 0 else _("{one}, but {another}")
        return words.format(one=self.change(first), another=another)

    def _about(self, part: Part) -> str:
        return _amount(part) if self.exact else _("about {n}").format(n=_amount(part))

    def _who(self, part: Part) -> str:
        return seat_name(self.compared.view, part.seat, self.names)

    def _source(self, part: Part) -> str:
        view = self.compared.view
        if KINDS[part.kind].course == "dessert" and view.round + 1 < view.rules.rounds:
            return _("{kind} at the end").format(kind=noun(part.kind))
        return {"dumpling": _("dumplings"), "turned": _("turned cards")}.get(part.kind) or noun(part.kind)


def other_name(compared: Comparison) -> str:
    """That pick's name, in quotation marks if it would not read as one thing."""
    name = move_name(compared.view, compared.that.move)
    plain = "," not in name and all(":" not in word for word in compared.that.move)
    return name if plain and compared.view.phase != "takeout" else _("“{name}”").format(name=name)


def _fizzles(compared: Comparison, cause: Part) -> str | None:
    """A clause for a pick whose card mostly comes to nothing."""
    often, card = pay_off(compared), compared.this.move[0]
    if often is None or often >= _SELDOM or kind_of(card).id == cause.kind:
        return None
    if often < _NEVER:
        return _("taking {card} adds nothing to your score").format(card=noun(card))
    return _("taking {card} pays off only {often}").format(card=noun(card), often=_often(often))


def _is_from_the_pick(compared: Comparison, part: Part) -> bool:
    cards = cards_in(compared.view, compared.this.move)
    kinds = {name if name in KINDS else kind_of(name).id for name in cards}
    own = part.kind in kinds or (part.kind == "wasabi" and "nigiri" in kinds)
    return own and part.seat == compared.view.seat


def _with_frequency(what: str, frequency: float) -> str:
    return what if frequency >= 1 - _NEVER else f"{what} ({_often(frequency)})"


def _both(one: str, another: str) -> str:
    return capitalised(_("{one}, and {another}").format(one=one, another=another)) + "."


def _smaller(part: Part, other: Part) -> bool:
    """As they are said."""
    return int(abs(part.points) + 0.5) < int(abs(other.points) + 0.5)


def _amount(part: Part) -> str:
    return str(int(abs(part.points) + 0.5)) if abs(part.points) >= _WHOLE else "½"


def _often(frequency: float) -> str:
    tenths = int(10 * frequency + 0.5)
    if tenths in (0, 10):
        return _("almost always") if tenths else _("almost never")
    return ngettext("{n} time in 10", "{n} times in 10", tenths).format(n=tenths)
