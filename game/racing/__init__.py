"""Rooms and attempts as pure state machines. The time is always an argument."""
