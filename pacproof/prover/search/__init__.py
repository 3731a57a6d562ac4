"""The state of a search, which every tactic works on: its goals, and its contexts of hypotheses."""
