"""One sentence and its displays, to facts and steps."""
