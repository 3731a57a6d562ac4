"""Z3 on the formulas as they are stated, before any normal form is worked out."""

from collections.abc import Iterator
from itertools import permutations

from pacproof.logic.relations import RELATIONS
from pacproof.logic.term import Term, implies
from pacproof.logic.traversal import conjuncts, subterms
from pacproof.logic.types import NUMBERS
from pacproof.prover.arithmetic.estimates import enclosure, orderings
from pacproof.prover.arithmetic.solving import FEW_RESOURCES, MOST_NONLINEAR, ask, is_nonlinear, needed
from pacproof.prover.facts import Fact, hence, lemma
from pacproof.prover.normal.atoms import atoms_in, is_root, root_degree
from pacproof.prover.normal.written import multiples
from pacproof.prover.search.context import Context

_MOST_UNKNOWNS = 8
_LARGEST = 120
_FUNCTIONS = ("sqrt", "exp", "ln")
_DESCRIBED = (*_FUNCTIONS, "var", "e", "pi")


def directly(context: Context, goal: Term) -> Fact | None:
    """Enough for a plain consequence, and for a claim that is polynomial but for a few roots and signs."""
    return context.recall(goal) or context.remember(("directly", goal), lambda: _asked(context, goal))


def _asked(context: Context, goal: Term) -> Fact | None:
    premises = list(context.facts.values())
    polynomial = all(atom.op == "var" for atom in atoms_in(goal, *context.facts))
    for theory in ["linear"] * (not _has_a_loose_term(goal, context)) + ["real"] * polynomial:
        if ask(context, theory, premises, goal, MOST_NONLINEAR) == "unsat":
            return hence(
                goal, *(premises if polynomial else needed(context, theory, premises, goal)), theory=theory
            )
    if polynomial or context.attempt.automation != "full" or not (atoms := _few_atoms(goal, *context.facts)):
        return None
    plain = [law for atom in atoms for law in _described(atom)]
    bounds = list(_bounds([atom for atom in atoms if atom.op in ("exp", "ln") and atom.free]))
    if ask(context, "real", [*premises, *plain, *bounds], goal, FEW_RESOURCES) != "unsat":
        return None
    if bounds and ask(context, "real", [*premises, *plain], goal, FEW_RESOURCES) == "unsat":
        bounds = []
    used = needed(context, "real", [*premises, *plain, *bounds], goal, among=[*premises, *bounds])
    return hence(goal, *used, theory="real")


def _has_a_loose_term(goal: Term, context: Context) -> bool:
    """A summand of which linear arithmetic knows nothing, since it is not linear and stands nowhere else."""
    told = context.remember("subterms", lambda: set(subterms(*context.facts, under_binders=False)))
    for part in conjuncts(goal):
        if part.op in RELATIONS and part.args[0].sort in NUMBERS:
            pieces = [piece for side in part.args for c, piece in multiples(side) if c]
            for k, piece in enumerate(pieces):
                is_loose = (piece.op in _FUNCTIONS or is_nonlinear(piece)) and piece not in told
                if is_loose and piece not in subterms(*pieces[:k], *pieces[k + 1 :], under_binders=False):
                    return True
    return False


def _few_atoms(*formulas: Term) -> list[Term]:
    atoms = list(atoms_in(*formulas))
    for atom in atoms:
        if atom.op not in _DESCRIBED and not is_root(atom):
            return []
        atoms += [inner for inner in atoms_in(*atom.args[:1]) if inner not in atoms]
    return atoms if len(atoms) <= _MOST_UNKNOWNS and sum(f.size for f in formulas) <= _LARGEST else []


def _described(atom: Term) -> Iterator[Fact]:
    """What defines a root, and the sign of an exponential or a logarithm."""
    if atom.op == "sqrt":
        yield from (lemma("sqrt_is_power", *atom.args), lemma("root", *atom.args, 2))
    elif is_root(atom):
        yield lemma("root", atom.args[0], root_degree(atom))
    elif not atom.free:
        yield from filter(None, [enclosure(atom)])
    elif atom.op == "exp":
        yield lemma("exp_positive", *atom.args)


def _bounds(atoms: list[Term]) -> Iterator[Fact]:
    """Tangents, and that each function keeps the order of its arguments."""
    for atom in atoms:
        [x] = atom.args
        yield lemma(f"{atom.op}_tangent", x)
        if atom.op == "ln":
            laws = lemma("ln_tangent", x**-1), lemma("ln_of_product", x, -1)
            yield hence(implies(x > 0, x * atom >= x - 1), *laws, theory="real", opaque=[x] if x.args else [])
    for a, b in permutations(atoms, 2) if len(atoms) == 2 else ():
        yield from orderings(a, b)
