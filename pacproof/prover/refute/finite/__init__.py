"""The search for finite models: choose a shape, ground the problem in it, and solve for its numbers."""
