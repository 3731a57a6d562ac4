"""First-order reasoning about quantifiers, sets and functions, by witnesses and instances."""
