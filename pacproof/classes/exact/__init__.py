"""Classes as formulas for Z3, on which questions about every set of points have exact answers."""
