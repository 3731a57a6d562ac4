"""What a formula's notation means, short of types: which letters are functions, indices or random."""
