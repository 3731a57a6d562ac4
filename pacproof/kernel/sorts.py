"""Certificates come from files, so their terms are checked for shape before they are read."""

from pacproof.kernel.certificate import require
from pacproof.logic.term import FUNCTIONS, OO, RELATIONS, Term

_ARITY = {"num": 0, "var": 0, "e": 0, "pi": 0, "neg": 1, "div": 2, "pow": 2, "integer": 1}
_ARITY |= FUNCTIONS | dict.fromkeys(RELATIONS, 2)


def check_shape(term: Term, seen: set[Term]) -> None:
    if term in seen:
        return
    op, args = term.op, term.args
    if op == "sum" and args[3:] == (OO,):
        args = args[:3]  # the only place where oo may stand
    kinds = "".join({"bool": "b", "class": "c"}.get(arg.sort, "n") for arg in args)
    match op:
        case "add" | "mul":
            fits = set(kinds) == {"n"}
        case "and" | "or":
            fits = set(kinds) <= {"b"}
        case "not" | "implies":
            fits = kinds == ("b" if op == "not" else "bb")
        case "forall":
            fits = kinds in ("bn", "bc") and args[1].op == "var"
        case "sum":
            fits = (
                set(kinds) == {"n"} and len(term.args) == 4 and (args[1].op, args[1].sort) == ("var", "int")
            )
        case "converges":
            fits = kinds == "n" and args[0].op == "sum" and args[0].args[3:] == (OO,)
        case "call":
            fits = "b" not in kinds
        case _:
            fits = op in _ARITY and kinds == "n" * _ARITY[op]
    require(fits and not (op in ("var", "call") and term.sort == "bool"), f"a malformed {op}")
    for arg in args:
        check_shape(arg, seen)
    seen.add(term)
