"""`pacproof tighten`."""

import time
from typing import Annotated

from cyclopts import Parameter

from pacproof.cli.flags import Claim, Givens, Integers, Json, Timeout


def run(
    claim: Claim,
    /,
    *,
    between: Annotated[tuple[str, str], Parameter(allow_leading_hyphen=True)],
    least: str | None = None,
    greatest: str | None = None,
    givens: Givens = None,
    integers: Integers = None,
    width: str = "0.02",
    timeout: Timeout = 15,
    json: Json = False,
) -> int:
    """Find the best constant for which a claim holds.

    Parameters
    ----------
    between
        The range to search, as two numbers: LO HI.
    least
        The constant to make as small as possible.
    greatest
        The constant to make as large as possible.
    width
        Stop when the proved and the refuted value differ by at most this share of the smaller.
    """
    from pacproof.bounds.api import tighten
    from pacproof.report.bounds import bracket_json, print_bracket
    from pacproof.report.json_lines import print_json

    started = time.perf_counter()
    bracket = tighten(
        claim,
        between=between,
        least=least,
        greatest=greatest,
        given=givens or (),
        integers=integers or (),
        width=width,
        timeout=timeout,
    )
    if json:
        print_json({**bracket_json(bracket), "seconds": round(time.perf_counter() - started, 4)})
    else:
        print_bracket(bracket)
    return bracket.status
