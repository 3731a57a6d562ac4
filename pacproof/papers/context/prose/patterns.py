"""Writing the grammar's patterns as tables."""


def either(lines: str) -> str:
    """A pattern that matches what any of the lines does."""
    return f"(?:{'|'.join(filter(None, map(str.strip, lines.splitlines())))})"


def any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"
