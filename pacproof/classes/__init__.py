"""Concept classes: their targets, where points are worth putting, exact labels, and their formulas."""

from pacproof.classes.base import ConceptClass
from pacproof.classes.boxes import Boxes, Intervals
from pacproof.classes.conjunctions import Conjunctions
from pacproof.classes.decision_lists import DecisionLists
from pacproof.classes.formula import Formula
from pacproof.classes.halfspaces import Halfspaces
from pacproof.classes.instance import Instance
from pacproof.classes.k_dnf import KDnf
from pacproof.classes.table import Table
from pacproof.classes.thresholds import Thresholds
from pacproof.classes.unions import Unions

__all__ = [
    "Boxes",
    "ConceptClass",
    "Conjunctions",
    "DecisionLists",
    "Formula",
    "Halfspaces",
    "Instance",
    "Intervals",
    "KDnf",
    "Table",
    "Thresholds",
    "Unions",
]
