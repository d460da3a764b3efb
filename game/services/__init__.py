"""Writes to the database: one function per use case, one transaction each."""
