"""The analysis board: any position, the coach's answer, and lines to try."""
