"""Immutable terms and formulas, with their printing and their exact and ball evaluation."""
