"""The laws: all that the kernel takes as true. `pacproof laws` lists them."""

from pacproof.kernel.laws import calculus, formulas, schemas, series
from pacproof.kernel.laws.table import Law

LAWS: dict[str, Law] = formulas.TABLE | schemas.TABLE | series.TABLE | calculus.TABLE
