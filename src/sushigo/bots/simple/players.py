"""The players who need no net. None keeps anything from one move to the next but its dice."""

from sushigo.bots.base import SeededBot
from sushigo.bots.simple.judge import Judge
from sushigo.bots.simple.style import EASY, HASTY, MEDIUM, SHORTSIGHTED
from sushigo.rules import Move, View

_BIG_SCORE = 5
_BEARABLE_LOSS = 3  # a first eel
_SOME_USE = 0.1


class RandomBot(SeededBot):
    """Any legal move, each as likely as the next."""

    def _decide(self, view: View) -> Move:
        return self._random.choice(view.legal)


class MediumBot(SeededBot):
    """Counts the cards that it has seen, watches the races, and minds what it passes."""

    style = MEDIUM

    def _decide(self, view: View) -> Move:
        return self.best(self.worths(Judge(view, self.style)))

    def best(self, worths: dict[Move, float]) -> Move:
        # Moves that begin alike share their luck, or a card would gain from having many ways to be played.
        luck = {(move[0], len(move)): self._random.random() for move in worths}
        return max(worths, key=lambda move: worths[move] + self.style.blur * luck[move[0], len(move)])

    def worths(self, judge: Judge) -> dict[Move, float]:
        return judge.worths()


class EasyBot(MediumBot):
    """A beginner: it finishes its sets, but misjudges which to start and never looks at another table."""

    style = EASY

    def worths(self, judge: Judge) -> dict[Move, float]:
        """The moves that are not silly: it takes a big score when it sees one, and throws no points away."""
        now = Judge(judge.view, SHORTSIGHTED).worths()
        best = max(now.values())
        if judge.view.phase != "pick":
            return {move: 0.0 for move, points in now.items() if points == best}
        floor = best - 1 if best >= _BIG_SCORE else min(best, -_BEARABLE_LOSS)
        worths = {move: worth for move, worth in judge.worths().items() if now[move] >= floor}
        useful = {move: worth for move, worth in worths.items() if worth >= _SOME_USE or now[move] >= 1}
        return useful or {max(worths, key=worths.__getitem__): 0.0}


class HastyBot(EasyBot):
    """Knows what cards are worth, but wants its points now, forgets the hands and never blocks."""

    style = HASTY


class GentleBot(EasyBot):
    """For children: it takes the modest ones among `easy`'s moves, and passes the best cards on."""

    def worths(self, judge: Judge) -> dict[Move, float]:
        return {
            move: -sum(map(judge.temptation, move)) - worth for move, worth in super().worths(judge).items()
        }
