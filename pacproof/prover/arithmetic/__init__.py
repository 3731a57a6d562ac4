"""Ways to reduce "this polynomial in atoms is not negative" to simpler goals."""
