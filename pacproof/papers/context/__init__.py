"""What a paper has said where each step stands."""
