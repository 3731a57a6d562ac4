"""Search, confirmation, shrinking and saved failures."""
