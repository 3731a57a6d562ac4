"""From tokens to syntax trees: one spelling, paired bars, atoms, precedence, and the layout of a display."""
