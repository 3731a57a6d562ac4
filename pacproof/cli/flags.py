"""Flags that several commands share."""

from dataclasses import dataclass
from pathlib import Path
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
RunCode = Annotated[bool, Parameter(help="Also run the code that specs in a folder name.")]


@Parameter(name="*")
@dataclass(frozen=True)
class Audit:
    """The flags for how a verdict's evidence is found, kept and checked again.

    Parameters
    ----------
    certificates
        Save each verdict's certificate in this folder.
    replay
        Do not search: check only the certificates in this folder.
    second_opinion
        Have cvc5 recheck every problem that Z3 settled for the kernel.
    smtlib
        Save those problems in this folder, as SMT-LIB.
    search
        Search again, and replay neither the cache nor the certificates that ship with pacproof.
    effort
        The work that the prover may spend on each step, in units of about a CPU second.
    """

    certificates: Path | None = None
    replay: Annotated[Path | None, Parameter(validator=validators.Path(exists=True, file_okay=False))] = None
    second_opinion: bool = False
    smtlib: Path | None = None
    search: bool = False
    effort: Annotated[float | None, Parameter(validator=validators.Number(gt=0, lte=MAX_SECONDS))] = None
