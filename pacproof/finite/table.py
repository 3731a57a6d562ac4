"""A finite class as a 0/1 table, and exhaustive searches over its sets of points.

A set of points cuts the concepts into blocks, one for each labeling. Blocks and columns are bitsets
of concepts, so adding a point costs one AND a block.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from pacproof.classes.exact.encoding import mask_of
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError


@dataclass(frozen=True, eq=False)
class Table:
    """Bit j of a concept is its label for point j. The concepts are distinct, and there is one at least."""

    title: str
    points: tuple[str, ...]
    concepts: tuple[int, ...]

    @cached_property
    def columns(self) -> list[int]:
        """For each point, the concepts that contain it."""
        rows = [f"{concept:0{len(self.points)}b}" for concept in reversed(self.concepts)]
        return [int("".join(column), 2) for column in zip(*rows, strict=True)][::-1]

    @cached_property
    def _everything(self) -> int:
        return (1 << len(self.concepts)) - 1

    @cached_property
    def _informative(self) -> list[int]:
        """One point for each way of cutting the concepts in two: a copy or a complement adds nothing."""
        first_with: dict[int, int] = {}
        for point, column in enumerate(self.columns):
            first_with.setdefault(min(column, column ^ self._everything), point)
        return [point for cut, point in first_with.items() if cut]

    def shattered_set(self, size: int, budget: Budget) -> tuple[int, ...] | None:
        """The first shattered set of this size, or None if there is none."""
        columns = self.columns

        def extend(blocks: list[int], candidates: Sequence[int], missing: int) -> tuple[int, ...] | None:
            if not missing:
                return ()
            budget.check()
            # Each half of each block must hold a concept for every labeling of the points to come.
            needed = 1 << (missing - 1)
            counted = sorted((block.bit_count() - needed, block) for block in blocks)
            useful, spare = [], len(candidates) - missing
            for point in candidates:
                column = columns[point]
                for most, block in counted:
                    if not needed <= (block & column).bit_count() <= most:
                        spare -= 1
                        break
                else:
                    useful.append(point)
                if spare < 0:
                    return None
            for position, point in enumerate(useful[: len(useful) - missing + 1]):
                rest = extend(_split(blocks, columns[point]), useful[position + 1 :], missing - 1)
                if rest is not None:
                    return (point, *rest)
            return None

        return extend([self._everything], self._informative, size)

    def largest_shattered(self, budget: Budget) -> tuple[int, ...]:
        best: tuple[int, ...] = ()
        while larger := self.shattered_set(len(best) + 1, budget):
            best = larger
        return best

    def growth(self, size: int, budget: Budget) -> int:
        """The most labelings of `size` points. Sauer's lemma is on trial, so it prunes nothing here."""
        points, best = self._informative, 0
        if size >= len(points):
            return len(self.concepts)

        def extend(blocks: list[int], start: int, missing: int) -> None:
            nonlocal best
            budget.check()
            reach = sum(min(block.bit_count(), 1 << missing) for block in blocks)
            if reach == len(blocks):
                best = max(best, reach)
            for position in range(start, len(points) - missing + 1):
                if reach <= best:
                    return
                extend(_split(blocks, self.columns[points[position]]), position + 1, missing - 1)

        extend([self._everything], 0, size)
        return best

    def on(self, points: Sequence[int]) -> list[int]:
        """Each concept's labels on these points, with bit i for the i-th of them."""
        return [mask_of(concept >> point & 1 for point in points) for concept in self.concepts]


def table_of(title: str, rows: Iterable[Iterable[object]]) -> Table:
    """A table from rows of zeros and ones, with points named by their columns."""
    matrix = [list(row) for row in rows]
    if not matrix or not matrix[0]:
        raise InputError("a table needs one row and one column at least")
    for number, row in enumerate(matrix):
        if len(row) != len(matrix[0]) or any(cell not in (0, 1) for cell in row):
            raise InputError(f"row {number}, counting from 0, is not {len(matrix[0])} zeros and ones")
    return Table(title, column_names(len(matrix[0])), tuple(sorted(set(map(mask_of, matrix)))))


def column_names(count: int) -> tuple[str, ...]:
    return tuple(f"column {i}" for i in range(count))


def _split(blocks: list[int], column: int) -> list[int]:
    return [half for block in blocks for half in (block & column, block & ~column) if half]
