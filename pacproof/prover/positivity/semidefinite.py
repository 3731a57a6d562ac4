"""A polynomial as an exact combination of forms that are not negative, from a numerical semidefinite program.

A tight inequality has only singular Gram matrices, which rounding would spoil. So their kernels are
recognised as rational and removed (facial reduction) until the solution has room around it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import fmpq, fmpq_mat, fmpq_mpoly

from pacproof.prover.numeric.floats import Array
from pacproof.prover.work import WorkBudget, charge

Vector = dict[int, fmpq]  # sparse
Matrix = Sequence[Sequence[fmpq_mpoly]]
_MOST_REDUCTIONS = 6
_ROOM = 2e-7  # the least eigenvalue at which rounding is tried
_DEAREST = 1_500_000  # the price of the largest program that is attempted


@dataclass(frozen=True)
class Decomposition:
    """The target is the sum of weight*v'Bv over the blocks B, plus multiples of the equations."""

    squares: list[list[tuple[fmpq, Vector]]]
    multiples: list[fmpq]


def decompose(
    target: fmpq_mpoly,
    blocks: Sequence[Matrix],
    equations: Sequence[fmpq_mpoly],
    budget: WorkBudget,
    zeros: Sequence[Sequence[fmpq]] = (),
) -> Decomposition | None:
    """Each block is positive semidefinite wherever the equations hold. The target vanishes at the `zeros`."""
    faces = [_face_through(block, zeros) for block in blocks]
    for _ in range(_MOST_REDUCTIONS):
        if _price(faces) > _DEAREST:
            return None
        charge(_price(faces))
        budget.check_time()
        program = _Program(target, blocks, faces, equations)
        if (solution := program.solve()) is None:
            return None
        entries, room = solution
        if room > _ROOM and (found := program.rounded(entries, room)):
            return found
        smaller = _without_kernels(faces, program.grams(entries))
        if sum(map(len, smaller)) == sum(map(len, faces)):
            return None
        faces = smaller
    return None


def _price(faces: Sequence[Sequence[Vector]]) -> int:
    entries = [len(face) * (len(face) + 1) // 2 for face in faces]
    return 5000 + sum(100 * n + n**3 // 300 for n in entries)


def _face_through(block: Matrix, zeros: Sequence[Sequence[fmpq]]) -> list[Vector]:
    """Where the target is 0, so is each square in it."""
    rows = []
    for zero in zeros:
        charge(10 * len(block))
        live = next((row for k, row in enumerate(block) if row[k](*zero)), None)
        rows += [[entry(*zero) for entry in live]] if live else []
    return _null_space(rows, len(block))


def _null_space(rows: Sequence[Sequence[fmpq]], size: int) -> list[Vector]:
    reduced, rank = fmpq_mat(rows).rref() if rows else (None, 0)
    table = reduced.tolist()[:rank] if reduced is not None else []
    pivots = {next(k for k, x in enumerate(row) if x): row for row in table}
    free = (j for j in range(size) if j not in pivots)
    return [{j: fmpq(1)} | {k: -row[j] for k, row in pivots.items() if row[j]} for j in free]


def _combined(face: Sequence[Vector], weights: Vector) -> Vector:
    total: Vector = {}
    for j, weight in weights.items():
        for k, x in face[j].items():
            total[k] = total.get(k, fmpq(0)) + weight * x
    return {k: x for k, x in total.items() if x}


def _without_kernels(faces: list[list[Vector]], grams: list[Array]) -> list[list[Vector]]:
    from scipy.linalg import qr

    spectra = [np.linalg.eigh(gram) for gram in grams]
    values = np.sort(np.concatenate([[1.0], *(np.maximum(v, 1e-9) for v, _ in spectra)]))
    gaps = np.where(values[:-1] < 2e-5, values[1:] / values[:-1], 0)
    if not len(gaps) or gaps.max() < 5:
        return faces
    threshold, smaller = values[int(gaps.argmax())] * 1.01, []
    for face, (eigenvalues, vectors) in zip(faces, spectra, strict=True):
        kernel = vectors[:, eigenvalues <= threshold].T
        if len(kernel):
            pivots = qr(kernel, pivoting=True)[2][: len(kernel)]
            rows = [[_recognised(x) for x in row] for row in np.linalg.solve(kernel[:, pivots], kernel)]
            exact = [[x for x in row if x is not None] for row in rows if None not in row]
            face = [_combined(face, v) for v in _null_space(exact, len(face))]
        smaller.append(face)
    return smaller


def _recognised(x: float) -> fmpq | None:
    for denominator, tolerance in ((12, 2e-3), (100, 3e-5)):
        guess = Fraction(x).limit_denominator(denominator)
        if abs(guess - x) < tolerance:
            return fmpq(guess.numerator, guess.denominator)
    return None


class _Program:
    """One unknown for each entry of each Gram matrix and for each equation; one row for each monomial."""

    def __init__(
        self,
        target: fmpq_mpoly,
        blocks: Sequence[Matrix],
        faces: list[list[Vector]],
        equations: Sequence[fmpq_mpoly],
    ) -> None:
        self._target, self._faces = target, faces
        self._scale = max((abs(c) for c in target.coeffs()), default=fmpq(1))
        self._columns = []
        for block, face in zip(blocks, faces, strict=True):
            for j, v in enumerate(face):
                image = [sum((row[b] * y for b, y in v.items()), 0 * target) for row in block]
                for i, u in enumerate(face[: j + 1]):
                    entry = sum((image[a] * x for a, x in u.items()), 0 * target)
                    self._columns.append(entry if i == j else 2 * entry)
        self._entries = len(self._columns)
        self._columns += equations
        monomials = dict.fromkeys(m for column in (target, *self._columns) for m in column.monoms())
        self._row = {monomial: k for k, monomial in enumerate(monomials)}
        self._matrix = np.zeros((len(monomials), len(self._columns) + 1))
        for j, column in enumerate((*self._columns, target / self._scale)):
            for monomial, c in column.terms():
                self._matrix[self._row[monomial], j] = float(c)

    def solve(self) -> tuple[Array, float] | None:
        """Values for the unknowns that make the least eigenvalue greatest, and that eigenvalue."""
        import clarabel
        from scipy import sparse

        count, rows = len(self._columns), len(self._row)
        diagonal = np.array(
            [i == j for face in self._faces for j in range(len(face)) for i in range(j + 1)], bool
        )
        in_cones = (
            sparse.diags(np.where(diagonal, -1, -np.sqrt(2)), shape=(self._entries, count))
            if len(diagonal)
            else None
        )
        if in_cones is None:
            return np.zeros(count), 1.0
        constraints = sparse.bmat(
            [
                [sparse.csc_matrix(self._matrix[:, :-1]), None],
                [None, np.ones((1, 1))],
                [in_cones, diagonal[:, None] * 1.0],
            ],
            format="csc",
        )
        cones = [clarabel.ZeroConeT(rows), clarabel.NonnegativeConeT(1)]
        cones += [clarabel.PSDTriangleConeT(len(face)) for face in self._faces if face]
        settings = clarabel.DefaultSettings()
        settings.verbose, settings.max_threads, settings.max_iter = False, 1, 40
        settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = 1e-10
        solution = clarabel.DefaultSolver(
            sparse.csc_matrix((count + 1, count + 1)),
            np.append(np.zeros(count), -1),
            constraints,
            np.concatenate([self._matrix[:, -1], [0.1], np.zeros(self._entries)]),
            cones,
            settings,
        ).solve()
        found = np.array(solution.x)
        error = np.abs(self._matrix[:, :-1] @ found[:-1] - self._matrix[:, -1]).max()
        return (found[:-1], float(found[-1])) if error < 1e-5 and found[-1] > -1e-5 else None

    def grams(self, entries: Array) -> list[Array]:
        found, start = [], 0
        for size in map(len, self._faces):
            gram, places = np.zeros((size, size)), np.tril_indices(size)
            gram[places] = gram.T[places] = entries[start : start + len(places[0])]
            found.append(gram)
            start += len(places[0])
        return found

    def rounded(self, entries: Array, room: float) -> Decomposition | None:
        """Round, and let as many unknowns as there are independent rows absorb the error exactly."""
        from scipy.linalg import qr

        grain = 2 ** int(np.log2(1e5 / room))
        values = [fmpq(round(x * grain), grain) * self._scale for x in entries]
        error = self._target - sum(
            (c * x for c, x in zip(self._columns, values, strict=True)), 0 * self._target
        )
        triangle, order = (
            qr(self._matrix[:, :-1], mode="r", pivoting=True) if values else (np.zeros((0, 0)), [])
        )
        chosen = [int(j) for j, size in zip(order, np.abs(np.diag(triangle)), strict=False) if size > 1e-9]
        system = fmpq_mat(len(self._row), len(chosen) + 1)
        for j, column in enumerate((*(self._columns[j] for j in chosen), error)):
            for monomial, c in column.terms():
                system[self._row[monomial], j] = c
        solved, rank = system.rref()
        if rank != len(chosen) or any(solved[k, k] != 1 for k in range(rank)):
            return None
        for k, j in enumerate(chosen):
            values[j] += solved[k, rank]
        squares, remaining = [], iter(values)
        for face in self._faces:
            lower = [[next(remaining) for _ in range(j + 1)] for j in range(len(face))]
            if (factors := _as_squares(lower)) is None:
                return None
            squares.append([(weight, _combined(face, v)) for weight, v in factors])
        return Decomposition(squares, list(remaining))


def _as_squares(lower: list[list[fmpq]]) -> list[tuple[fmpq, Vector]] | None:
    """LDL' of a positive definite matrix, which is given by its lower triangle and is used up."""
    found = []
    for k, row in enumerate(lower):
        if (pivot := row[k]) <= 0:
            return None
        column = {j: lower[j][k] / pivot for j in range(k, len(lower)) if lower[j][k]}
        found.append((pivot, column))
        for j, x in column.items():
            for i, y in column.items():
                if k < i <= j:
                    lower[j][i] -= pivot * x * y
    return found
