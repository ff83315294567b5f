"""The bots that judge cards by rules of thumb, in plain Python."""
