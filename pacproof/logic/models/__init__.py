"""Finite models, and what terms mean in them.

Grounding turns a term of any type into numbers and formulas about numbers: a vector into its coordinates,
an expectation into a weighted sum. `logic/values.py` evaluates what is left.
"""
