"""The string-rewriting machine whose programs are enumerated, and the sizes that order them."""
