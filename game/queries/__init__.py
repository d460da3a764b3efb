"""Reads from the database."""
