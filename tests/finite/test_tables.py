"""The bitset searches, against brute force."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.finite.api import vc_dimension
from pacproof.finite.dimension.search import search
from pacproof.finite.table import table_of
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError

matrices = st.integers(1, 7).flatmap(
    lambda width: st.lists(st.tuples(*[st.integers(0, 1)] * width), min_size=1, max_size=50)
)


def labelings(matrix, columns):
    return len({tuple(row[column] for column in columns) for row in matrix})


def growth(matrix, m):
    width = len(matrix[0])
    return max(labelings(matrix, columns) for columns in combinations(range(width), min(m, width)))


@settings(max_examples=300, derandomize=True, deadline=None)
@given(matrices)
def test_dimension_and_growth_match_brute_force(matrix):
    *_, known = search(table_of("t", matrix), Budget(), growth=8)
    assert known.vc == max(m for m in range(len(matrix[0]) + 1) if growth(matrix, m) == 2**m)
    assert labelings(matrix, known.shattered) == 2**known.vc
    assert [row.labelings for row in known.growth] == [growth(matrix, m) for m in range(1, 9)]
    assert all(row.exact and row.labelings <= row.sauer for row in known.growth)


def test_a_matrix_from_python():
    known = vc_dimension([[0, 0, 0], [0, 0, 1], [0, 1, 0], [0, 1, 1]])
    assert (known.vc, known.shattered) == (2, (1, 2))


@pytest.mark.parametrize("matrix", [[], [[]], [[0, 1], [1]], [[0, 2]]])
def test_a_bad_matrix_is_refused(matrix):
    with pytest.raises(InputError):
        vc_dimension(matrix)


def test_out_of_time_gives_the_bounds_so_far():
    *_, known = search(table_of("t", [[0, 0], [0, 1], [1, 0], [1, 1]]), Budget(0))
    assert (known.vc, known.lower, known.upper, known.stopped) == (None, 0, 2, "the time ran out")
