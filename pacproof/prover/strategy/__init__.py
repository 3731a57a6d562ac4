"""The top of the search: a task to its steps, a formula to its comparisons, and the order of the tactics."""
