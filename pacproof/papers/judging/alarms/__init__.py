"""Whether a counterexample shows a step to be wrong, and the edit that repairs it."""
