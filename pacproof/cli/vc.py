"""`pacproof vc`."""

import time
from typing import Annotated

from cyclopts import Parameter, validators

from pacproof.cli.flags import Givens, Integers, Json, Timeout


def run(
    concepts: Annotated[str, Parameter(name="class", allow_leading_hyphen=True)],
    /,
    *,
    point: list[str] | None = None,
    givens: Givens = None,
    integers: Integers = None,
    header: Annotated[bool | None, Parameter(negative="--no-header")] = None,
    growth: Annotated[int, Parameter(validator=validators.Number(gte=0))] = 0,
    labelings: bool = False,
    timeout: Timeout = 60,
    json: Json = False,
) -> int:
    """Find the VC dimension of a class or a 0/1 table.

    Parameters
    ----------
    concepts
        A CSV file (a row a concept, a column a point), a formula with --point, FILE.py:NAME for a
        class of your own, or one of thresholds, intervals,
        unions(k=2), rectangles, boxes(n=3), halfspaces(n=2), conjunctions(n=4),
        k-dnf(n=3, k=2), decision-lists(n=3), all-labelings(N=4). The defaults are shown; write boxes(4).
    point
        A formula's names for the coordinates of a point, such as x,y. Its other names are parameters.
    header
        Whether a file's first row names the points. By default its cells tell.
    growth
        Also show the growth function, beside Sauer's bound, up to this many points.
    labelings
        Also show a concept for each labeling of a shattered set of up to 6 points.
    """
    from pacproof.finite.api import vc_dimension
    from pacproof.report.dimension import print_dimension
    from pacproof.report.json_lines import print_json

    started = time.perf_counter()
    known = vc_dimension(
        concepts,
        point=point or (),
        given=givens or (),
        integers=integers or (),
        header=header,
        growth=growth,
        timeout=timeout,
    )
    if json:
        print_json({**known.as_json(), "seconds": round(time.perf_counter() - started, 4)})
    else:
        print_dimension(known, labelings=labelings)
    return 3 if known.stopped else 0
