"""Promises about every sequence, where one run is a counterexample."""
