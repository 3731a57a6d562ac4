"""The VC dimension of 400 x 24 matrices: the bitset search beside trying every subset.

The baseline is fair: it goes up by size, leaves a size at its first shattered set, and stops at the
first size that has none or that needs more concepts than there are.
"""

import random
import time
from itertools import combinations

from pacproof.classes.exact.encoding import mask_of
from pacproof.finite.table import table_of
from pacproof.runtime.budget import Budget

CONCEPTS, POINTS = 400, 24


def by_every_subset(matrix: list[list[int]]) -> int:
    concepts, bits, size = set(map(mask_of, matrix)), [1 << point for point in range(POINTS)], 1
    while 2**size <= len(concepts) and any(
        len({concept & subset for concept in concepts}) == 2**size
        for subset in map(sum, combinations(bits, size))
    ):
        size += 1
    return size - 1


def by_search(matrix: list[list[int]]) -> int:
    return len(table_of("matrix", matrix).largest_shattered(Budget()))


def main() -> None:
    print("density  vc  search s  every subset s  ratio")
    for density in (0.5, 0.4, 0.3, 0.2, 0.1):
        chance = random.Random(0)
        matrix = [[int(chance.random() < density) for _ in range(POINTS)] for _ in range(CONCEPTS)]
        answers, seconds = [], []
        for method in (by_search, by_every_subset):
            started = time.process_time()
            answers.append(method(matrix))
            seconds.append(time.process_time() - started)
        assert answers[0] == answers[1]
        fast, slow = seconds
        print(f"{density:7}  {answers[0]:2}  {fast:8.3f}  {slow:14.2f}  {slow / fast:5.0f}")


if __name__ == "__main__":
    main()
