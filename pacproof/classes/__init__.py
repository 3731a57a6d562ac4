"""Concept classes: their targets, where points are worth putting, and exact labels."""

from pacproof.classes.base import ConceptClass
from pacproof.classes.boxes import Boxes, Intervals, Thresholds
from pacproof.classes.computable import Computable
from pacproof.classes.conjunctions import Conjunctions
from pacproof.classes.halfspaces import Halfspaces
from pacproof.classes.instance import Instance
from pacproof.classes.k_dnf import KDnf
from pacproof.classes.table import Table

BUILT_IN: dict[str, type[ConceptClass]] = {
    kind.name: kind
    for kind in (Thresholds, Intervals, Boxes, Halfspaces, Conjunctions, KDnf, Table, Computable)
}

__all__ = [
    "Boxes",
    "ConceptClass",
    "Conjunctions",
    "Halfspaces",
    "Instance",
    "Intervals",
    "KDnf",
    "Table",
    "Thresholds",
]
