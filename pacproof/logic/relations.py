"""The six relations, and how they stand to each other."""

import operator
from collections.abc import Callable
from typing import Any

ASCENDING, DESCENDING = ("<", "<="), (">", ">=")
STRICT, WEAK = ("<", ">"), ("<=", ">=")
ORDERS = (*ASCENDING, *DESCENDING)
REFLEXIVE = (*WEAK, "==")
RELATIONS = (*ORDERS, "==", "!=")

CONVERSE = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
NEGATION = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
IN_PYTHON: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def ascending(relation: str) -> str:
    """The relation as it reads with the smaller side on the left."""
    return CONVERSE[relation] if relation in DESCENDING else relation


def non_strict(relation: str) -> str:
    return {"<": "<=", ">": ">="}.get(relation, relation)


def descending(relation: str) -> str:
    return CONVERSE[relation] if relation in ASCENDING else relation
