"""Whether real code fits every small sample, by running it on symbolic numbers."""
