"""Files, tokens and macros: a paper's source, before any of it is read as mathematics."""
