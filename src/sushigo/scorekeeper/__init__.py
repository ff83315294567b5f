"""Scoring for real cards: sheets as people type them, and the pad behind /score."""

from sushigo.rules.dealable import warnings
from sushigo.rules.sheet import Sheet
from sushigo.scorekeeper.sheets import read_sheets

__all__ = ["Sheet", "read_sheets", "warnings"]
