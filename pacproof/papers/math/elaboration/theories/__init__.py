"""Each branch of mathematics, from its notation to its terms."""
