"""A checked step, said as a lecturer would say it."""
