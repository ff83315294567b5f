"""The cards, by course. Each kind's count, colour, words and scoring sit together."""
