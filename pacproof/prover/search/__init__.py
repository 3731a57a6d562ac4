"""Proof search: contexts, goals, and the order in which tactics are tried."""
