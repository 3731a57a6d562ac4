"""What the rest of pacproof uses of this package."""

from pacproof.papers.math.binders import (
    as_definition,
    conclusion,
    defined_name,
    exists,
    for_all,
    head,
    is_name,
    is_statement,
    letters,
)
from pacproof.papers.math.claims import parse_latex_claim
from pacproof.papers.math.elaboration.step import Elaboration, Reading, elaborate, survey
from pacproof.papers.math.elaboration.theories.plane import Plane
from pacproof.papers.math.informal import informality
from pacproof.papers.math.parsing.links import Kind, Link, parse_display, parse_formula, whole_chain
from pacproof.papers.math.printing import latex
from pacproof.papers.math.reading.choices import SETTINGS, Ambiguity
from pacproof.papers.math.reading.notation import Notation
from pacproof.papers.math.reading.past import PAST
from pacproof.papers.math.reading.prose import for_each, members, of_each
from pacproof.papers.math.reading.templates import PLACE, filled
from pacproof.papers.math.reading.uses import holds_arguments

__all__ = [
    "PAST",
    "PLACE",
    "SETTINGS",
    "Ambiguity",
    "Elaboration",
    "Kind",
    "Link",
    "Notation",
    "Plane",
    "Reading",
    "as_definition",
    "conclusion",
    "defined_name",
    "elaborate",
    "exists",
    "filled",
    "for_all",
    "for_each",
    "head",
    "holds_arguments",
    "informality",
    "is_name",
    "is_statement",
    "latex",
    "letters",
    "members",
    "of_each",
    "parse_display",
    "parse_formula",
    "parse_latex_claim",
    "survey",
    "whole_chain",
]
