"""Flags that several commands share."""

from typing import Annotated

from cyclopts import Parameter, validators

from pacproof.runtime.limits import MAX_SECONDS

Json = Annotated[bool, Parameter(name="--json", help="Print JSON alone, one object a line.")]
Timeout = Annotated[
    float, Parameter(help="Seconds a statement.", validator=validators.Number(gt=0, lte=MAX_SECONDS))
]
Jobs = Annotated[
    int | None, Parameter(help="Worker processes; every core by default.", validator=validators.Number(gte=1))
]
Seed = Annotated[int, Parameter(help="Seeds every random choice.", validator=validators.Number(gte=0))]
Claim = Annotated[str, Parameter(help="A comparison, or a chain of them.", allow_leading_hyphen=True)]
Givens = Annotated[
    list[str] | None, Parameter(name="--given", help="An assumption; repeatable.", allow_leading_hyphen=True)
]
Integers = Annotated[
    list[str] | None, Parameter(name="--int", help="An integer variable; repeatable. Other names are real.")
]
