"""LaTeX formulas, and papers in LaTeX or Markdown, to verdicts. Nothing here runs TeX.

`tex` makes a tree of a paper's files, `math` reads its formulas, `context` works out what each step may use,
and `judging` asks the prover.
"""
