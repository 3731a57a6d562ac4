"""Searching for an instance on which code breaks a promise, confirming it, and shrinking it."""
