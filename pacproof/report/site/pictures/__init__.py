"""Pictures that keep their labels legible at any width."""
