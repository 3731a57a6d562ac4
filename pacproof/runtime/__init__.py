"""Processes, files, users' code, limits and errors: what any part may need."""
