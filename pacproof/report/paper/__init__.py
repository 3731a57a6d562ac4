"""A paper's verdicts: on one screen, and beside its own text."""
