"""`random`, `gentle`, `easy` and `medium`. None keeps anything from one move to the next but its dice."""

from random import Random

from sushigo.bots.simple.judge import Judge
from sushigo.bots.simple.style import EASY, MEDIUM
from sushigo.rules import InputError, Move, View


class RandomBot:
    """Any legal move, each as likely as the next."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def choose(self, view: View) -> Move:
        if not view.legal:
            raise InputError("this seat has nothing to decide now")
        return view.legal[0] if len(view.legal) == 1 else self._decide(view)

    def _decide(self, view: View) -> Move:
        return self._random.choice(view.legal)


class MediumBot(RandomBot):
    """Counts the cards that it has seen, watches the races, and minds what it passes."""

    style = MEDIUM

    def _decide(self, view: View) -> Move:
        worths = self._worths(Judge(view, self.style))
        # Moves that begin alike share their luck, or a card would gain from having many ways to be played.
        luck = {(move[0], len(move)): self._random.random() for move in worths}
        return max(worths, key=lambda move: worths[move] + self.style.blur * luck[move[0], len(move)])

    def _worths(self, judge: Judge) -> dict[Move, float]:
        return judge.worths()


class EasyBot(MediumBot):
    """A beginner: it finishes its sets, but misjudges which to start and never looks at another table."""

    style = EASY

    def _worths(self, judge: Judge) -> dict[Move, float]:
        return _sensible(judge.worths())


class GentleBot(MediumBot):
    """For children: it takes modest cards that do something, and leaves the next player the best ones."""

    style = EASY

    def _worths(self, judge: Judge) -> dict[Move, float]:
        worths = _sensible(judge.worths())
        if judge.view.phase != "pick":
            return worths
        return {move: 0.3 * worth - sum(map(judge.temptation, move)) for move, worth in worths.items()}


def _sensible(worths: dict[Move, float]) -> dict[Move, float]:
    """Without the moves that plainly do nothing, unless all are like that."""
    floor = min(0.3, max(worths.values()))
    return {move: worth for move, worth in worths.items() if worth >= floor}
