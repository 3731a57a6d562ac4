"""LaTeX formulas, and papers in LaTeX or Markdown, to statements. Nothing here runs TeX.

A formula passes through `tokens`, `macros`, `spelling`, `layout` and then `comparisons` and `parser`.
A paper is cut into displays and comments by `scanner`, and `paper` makes steps of them.
"""
