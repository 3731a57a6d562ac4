"""What a step may use: the facts that bear on it, as terms, and the customary conditions."""
