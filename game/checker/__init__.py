"""Checks what a student's program printed, by the classic rules. `verify.verify` is the way in."""
