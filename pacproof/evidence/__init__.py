"""Verdicts' evidence as files: the format, where it is kept, and checking it again without any search."""
