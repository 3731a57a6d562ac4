"""Walking through a document, and writing down what it says.

`reader` visits its blocks, `outline` keeps track of chapters and sections, `theorems` of statements and their
proofs, and `paragraphs` of what one sentence hands to the next. `statements` and `displays` make facts and
steps.
"""
