"""A promise of one's own, and a count-min sketch that keeps it."""

import math
import random
from collections import Counter

from hypothesis import strategies as st

from pacproof.testing import Promise


class CountMin(Promise):
    """A key's count is too high by more than eps times the total with probability at most delta."""

    eps, delta = 0.1, 0.05

    def instances(self):
        """A stream of other keys than 0."""
        return st.lists(st.integers(1, 200), min_size=1, max_size=12)

    def loss(self, code, stream, rng):
        sketch = code(self.eps, self.delta, int(rng.integers(2**32)))
        for key in stream:
            sketch.update(key)
        return sketch[0] > self.eps * len(stream)


class Sketch:
    """Cormode and Muthukrishnan's, with a pairwise independent hash for each row."""

    PRIME = 2**61 - 1

    def __init__(self, eps, delta, seed):
        chance, rows = random.Random(seed), math.ceil(math.log(1 / delta))
        self.hashes = [(chance.randrange(1, self.PRIME), chance.randrange(self.PRIME)) for _ in range(rows)]
        self.width, self.counts = math.ceil(math.e / eps), Counter()

    def cells(self, key):
        return [(row, (a * key + b) % self.PRIME % self.width) for row, (a, b) in enumerate(self.hashes)]

    def update(self, key):
        self.counts.update(self.cells(key))

    def __getitem__(self, key):
        return min(self.counts[cell] for cell in self.cells(key))
