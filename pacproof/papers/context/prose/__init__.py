"""A grammar of mathematical English.

`sentences` cuts the text, `phrases` puts marks in place of the formulas, `clauses` cuts a sentence at words
such as "let" and "since", `descriptions` reads what each clause says, and `meaning` settles what is assumed,
what is claimed, and under which conditions.
"""
