"""The stated limits on LaTeX input, listed in docs/reading.md and docs/notation.md."""

MAX_DEPTH = 60  # of brackets, of macros within macros, and of \input within \input
MAX_FORMULA_TOKENS = 50_000  # after macros are expanded
MAX_INPUTS = 1000
MAX_UNCLOSED = 20  # arguments in a file, each of which is searched far for its end
MAX_ARGUMENTS = 250
MAX_RELATIONS = 1000  # in one display
MAX_READINGS = 24
MAX_SIDE_CONDITIONS = 100
MAX_TEXT_DEPTH = 400  # of macros within macros outside formulas, where loops define whole alphabets
MAX_EXPANSION = 1_000_000  # tokens that a paper's macros make, beyond 20 for each token of its files
MAX_SENTENCE = 400  # words and formulas; a longer sentence is cut
MAX_SCOPE = 150  # facts offered to one step
MAX_GUARDS = 12  # "if"s and "for all"s in one sentence; further ones are unread
