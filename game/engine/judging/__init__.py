"""Judges a printed move list by the classic rules. `verify.verify` is the way in."""
