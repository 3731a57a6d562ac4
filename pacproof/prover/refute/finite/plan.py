"""What the givens say about the shape of their models, worked out once."""

from collections.abc import Iterator, Sequence

from pacproof.kernel.definedness import defined
from pacproof.logic.models.definitions import Definition, clauses, definitions_in, recursive
from pacproof.logic.models.folding import minus
from pacproof.logic.relations import ASCENDING
from pacproof.logic.roles import Role
from pacproof.logic.signature import CONNECTIVES
from pacproof.logic.term import BINDERS, OO, Sort, Term
from pacproof.logic.traversal import arguments, conjuncts, subterms
from pacproof.logic.types import kind_of, parts, type_variables

_ABOUT_DEPENDENCE = ("independent", "mutually_independent", "measurable", "given")


class Plan:
    """`others` are further terms that will be evaluated in the models."""

    def __init__(self, givens: Sequence[Term], others: Sequence[Term]) -> None:
        # The simple ones come first, since they limit the sizes that the others are grounded at.
        self.clauses = sorted(dict.fromkeys(c for given in givens for c in clauses(given)), key=_weight)
        self.needs = {clause: defined(clause) for clause in self.clauses}
        terms = list(subterms(*givens, *others))
        sorts = [inner for sort in dict.fromkeys(term.sort for term in terms) for inner in _within(sort)]
        self.names = {term.name for term in terms}
        self.types = list(dict.fromkeys(x for sort in sorts for x in type_variables(sort)))
        self.has_matrices = "matrix" in sorts
        self.has_coins = any(term.op in _ABOUT_DEPENDENCE for term in terms)
        self.compares_distributions = any(t.op == "==" and kind_of(t.args[0].sort) == "dist" for t in terms)
        outcomes = {parts(sort)[0] for sort in sorts if kind_of(sort) == "dist"}
        knowledge = {t.args[0].sort for t in terms if t.op == "given"}
        knowledge |= {parts(t.args[1].sort)[1] for t in terms if t.op == "measurable"}
        sources = {t.args[1].sort for t in terms if t.op == "given"}
        sources |= {parts(t.args[-1].sort)[0] for t in terms if t.op in ("measurable", "independent")}
        sources |= {parts(t.args[0].sort)[0] for t in terms if t.op == "mutually_independent"}
        self.sample_spaces = [x for x in self.types if x in (sources if self.has_coins else outcomes)]
        # The types of sigma-algebras, each of which is a random element that tells some outcomes apart.
        self.knowledge = [x for x in self.types if x in knowledge and x not in self.sample_spaces]
        self.draw_indices = dict(
            pair for t in terms if t.op == "mutually_independent" for pair in _indexed(t)
        )
        self.adapted = {
            f
            for t in terms
            if t.op == "measurable"
            for f in subterms(t.args[0])
            if kind_of(f.sort) == "function"
        }
        # For a process that is known in some round, or revealed just after it: how many rounds ahead it is.
        self.revealed = {
            f: k + 1
            for t in terms
            if t.args[2:] and t.args[2].op == "given"
            for f, k in _lags(t.args[0], t.args[2].args[0])
        }
        self.leads = self.revealed | {f: k for t in terms if t.op == "measurable" for f, k in _lags(*t.args)}
        self.sides = {
            f: side
            for term in terms
            if term.op == "independent"
            for side in (0, 1)
            for f in subterms(term.args[1 + side])
            if f.op == "var"
        }
        # The arguments in which a function has to be a formula and not a table. The search learns more.
        self.formulas = {place for clause in self.clauses for place in _read_everywhere(clause)}
        self.norms = {p.args[0] for c in self.clauses for p in subterms(c) if _is_homogeneous(p)}
        self.follows_recurrences = True
        self.rounds = {place for clause in self.clauses for place in _read_in_every_round(clause)}
        reads = [(place, arg) for place, arg in arguments(*others) if place in self.rounds]
        is_recurrent = any(d.uses(d.function) for clause in self.clauses for d in definitions_in(clause))
        self.is_about_one_round = (
            not is_recurrent
            and len(set(reads)) == len(dict(reads))
            and all(Role.BOUND not in arg.roles for _, arg in reads)
        )

    def definitions(self, *, with_recurrences: bool, backwards: bool) -> list[tuple[Term, Term]]:
        """As many variables as can be defined at once, each with its clause."""
        chosen: dict[Term, Definition] = {}
        # A clause about every argument settles more than one about a constant, and so has first choice.
        for clause in sorted(self.clauses[:: -1 if backwards else 1], key=lambda c: c.op != "forall"):
            for definition in list(definitions_in(clause))[:: -1 if backwards else 1]:
                cycles = recursive([*chosen.values(), definition])
                is_distribution = kind_of(definition.body.sort) == "dist" and backwards
                is_allowed = not is_distribution and definition.function.sort != "class"
                if cycles is not None and (with_recurrences or not cycles) and is_allowed:
                    chosen[clause] = definition
                    break
        return [(definition.function, clause) for clause, definition in chosen.items()]


def _read_everywhere(clause: Term) -> Iterator[tuple[Term, int]]:
    """The functions that the clause applies to every real number or vector, with the argument's position."""
    body, bound = clause, list[Term]()
    while body.op == "forall":
        body, bound = body.args[0], [*bound, body.args[1]]
    if any(part.op == "in" for part in subterms(body)) or any(definitions_in(clause)):
        return
    wide = [x for x in bound if x.sort in ("real", "vector", "matrix")]
    for part in subterms(body, under_binders=False):
        if part.op == "app" and part.args[0].op == "var":
            yield from ((part.args[0], k) for k, arg in enumerate(part.args[1:]) if arg in wide)


def _lags(term: Term, known: Term) -> Iterator[tuple[Term, int]]:
    """For each X(t + a) in the term, where what is known is F(t + b): X, and b - a."""
    for (filtration, _), now in list(arguments(known))[:1]:
        for (f, k), time in arguments(term):
            lag = minus(now, time) if now.sort == time.sort == "int" else None
            if lag is not None and lag.op == "num" and f is not filtration and k == 0:
                yield f, int(lag.value)


def _read_in_every_round(clause: Term) -> Iterator[tuple[Term, int]]:
    """The arguments in which the clause reads a function at integers without end."""
    body, bound, guards = clause, list[Term](), list[Term]()
    while body.op in ("forall", "implies"):
        bound += body.args[1:] if body.op == "forall" else ()
        guards += conjuncts(body.args[0]) if body.op == "implies" else ()
        body = body.args[body.op == "implies"]
    limited = {g.args[0] for g in guards if g.op in ASCENDING or (g.op == "in" and OO not in g.args[1].args)}
    endless = [x for x in bound if x.sort == "int" and x not in limited]
    yield from (
        place for place, arg in arguments(body) if arg.sort == "int" and any(map(arg.mentions, endless))
    )


def _is_homogeneous(use: Term) -> bool:
    """Whether a function is taken at any multiple of any vector, as in the laws of a norm."""
    multiple = use.args[-1] if use.op == "app" else use
    return (
        multiple is not use
        and multiple.op == "scale"
        and all(Role.BOUND in arg.roles for arg in multiple.args)
    )


def _weight(clause: Term) -> int:
    return 2 if clause.op == "forall" else int(is_heavy(clause))


def is_heavy(clause: Term) -> bool:
    return any(part.op in BINDERS or part.op in _ABOUT_DEPENDENCE for part in subterms(clause))


def _within(sort: Sort) -> Iterator[Sort]:
    yield sort
    for part in parts(sort):
        yield from _within(part)


def _indexed(independence: Term) -> Iterator[tuple[Term, int]]:
    """The functions in an independent family, each with the argument that numbers the draws."""
    family = independence.args[2]
    if family.op != "lambda":
        yield (family, 0) if family.op == "var" else (family.args[0], len(family.args) - 1)
        return
    for part in subterms(family.args[0]):
        if part.op == "app" and part.args[0].op == "var":
            positions = [k for k, arg in enumerate(part.args[1:]) if arg.mentions(family.args[1])]
            yield from ((part.args[0], position) for position in positions[:1])


def to_open(formula: Term, is_true: bool) -> Iterator[Term]:
    """The quantifiers over infinite types that one value settles, if the formula is to have this truth."""
    op, args = formula.op, formula.args
    if op == ("exists" if is_true else "forall"):
        if args[1].sort != "bool" and kind_of(args[1].sort) != "variable":
            yield formula
            yield from to_open(args[0], is_true)
    elif op in CONNECTIVES:
        for position, arg in enumerate(args):
            yield from to_open(arg, is_true != (op in ("not", "implies") and position == 0))
