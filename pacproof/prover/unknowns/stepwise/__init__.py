"""Sequences that are followed one step at a time: invariants, potentials and induction."""
