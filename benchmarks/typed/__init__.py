"""Claims about sets, probability and vectors, and an evaluator for them that the product does not use."""
