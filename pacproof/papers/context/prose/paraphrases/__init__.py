"""Putting a sentence into the few forms that the rest of the grammar knows."""
