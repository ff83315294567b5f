"""Live tables: who sits at them, their games, their storage and what each listener is told."""
