"""A paper's steps, to verdicts."""
