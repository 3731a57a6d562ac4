"""A grammar of mathematical English.

`sentences` cuts the text, `phrases` puts marks in place of the formulas, `clauses` cuts a sentence at words
such as "let" and "since", `describing` reads what each clause says, `structure` settles which governs
which, and `interpreter` puts these together as a `meaning`: what is assumed and claimed, and when.
"""
