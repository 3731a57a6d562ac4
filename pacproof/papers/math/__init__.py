"""Formulas in LaTeX, to terms."""
