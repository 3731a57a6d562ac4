"""Expectation, independence and conditioning."""
