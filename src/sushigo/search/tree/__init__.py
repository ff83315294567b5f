"""Simultaneous-move tree search, for a round in which every seat knows every hand."""
