"""When a player's own blunder comes back: Leitner's boxes, each with a longer wait than the last."""

WAITS = (1, 3, 7, 21)
"""In days. Solved after the last wait, it is learned."""

_DAY = 86_400
_SLACK = 6 * 3600  # so that "tomorrow" does not creep later each day


def rescheduled(box: int, right: bool, now: float) -> tuple[int, float | None]:
    """The box and the time due after a try. The box counts the right tries in a row; a miss waits a day."""
    if right and box >= len(WAITS):
        return box + 1, None
    return (box + 1 if right else 0), now + WAITS[box if right else 0] * _DAY - _SLACK


def days_until(due: float, now: float) -> int:
    return max(1, round((due + _SLACK - now) / _DAY))
