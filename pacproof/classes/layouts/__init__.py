"""Arrangements of points, and of the numbers that place them, that learners find hard."""
