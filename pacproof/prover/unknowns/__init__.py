"""Claims about unknown functions and their sums, reduced to claims about variables."""
