"""A table's moves as one column, for a query that reads many tables."""

import json

from sushigo.tables.store import SavedMove

MOVES = "(SELECT json_group_array(json_array(step, seat, json(move))) FROM moves WHERE code = tables.code)"


def moves_in(column: str) -> list[SavedMove]:
    return [SavedMove(step, seat, tuple(move)) for step, seat, move in sorted(json.loads(column))]
