"""The puzzle itself: positions, moves, modes and exact distances. Standard library only."""
