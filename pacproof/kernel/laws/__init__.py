"""The laws: all that the kernel takes as true. `pacproof laws` lists them."""

from pacproof.kernel.laws import calculus, formulas, integrals, schemas, series, vectors
from pacproof.kernel.laws.table import Law

LAWS: dict[str, Law] = formulas.TABLE | schemas.TABLE | series.TABLE | calculus.TABLE
LAWS |= vectors.TABLE | integrals.TABLE
