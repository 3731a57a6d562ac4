"""Sets, and sums, products and extremes over them."""
