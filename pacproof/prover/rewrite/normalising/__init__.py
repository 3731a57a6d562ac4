"""Rewriting a term to its normal form, with the definitions and conditions that are in scope."""
