"""Reads the moves out of whatever a program printed. `reader.read_moves` is the way in."""
