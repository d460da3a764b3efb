"""Registering, signing in, and looking after an account."""
