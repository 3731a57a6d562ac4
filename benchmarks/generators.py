"""Random claims, and small changes to claims and certificates, for the soundness runs."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from pacproof.kernel.certificate import Rejected
from pacproof.kernel.laws import LAWS
from pacproof.kernel.replay import Derivation
from pacproof.kernel.smtlib import THEORIES
from pacproof.language.tasks import EXPECTATIONS_EXIST
from pacproof.logic import term as t
from pacproof.logic.problem import Problem
from pacproof.logic.relations import RELATIONS
from pacproof.logic.traversal import substitute, subterms, variables
from pacproof.logic.types import IllTyped

x, y, n, i = t.var("x"), t.var("y"), t.var("n", "int"), t.var("i", "int")
SOLVER_SECONDS = 0.1
VARIABLES = (x, y, n)
PLAIN_VALUES = {
    "real": [Fraction(k, 4) for k in (-12, -8, -4, -2, 0, 0, 1, 2, 3, 4, 4, 6, 8, 12, 40)],
    "int": [Fraction(k) for k in (-3, -2, -1, 0, 0, 1, 1, 2, 3, 4, 7, 20)],
}
CONSTANTS = [t.num(Fraction(k, 2)) for k in (-4, -2, 0, 1, 2, 2, 4, 6)]
UNARY = ("neg", "exp", "ln", "sqrt", "abs", "floor", "ceil", "log2", "factorial")
BINARY = ("add", "add", "mul", "mul", "div", "pow", "pow", "min", "max", "binom")
# Laws that hold under a side condition, or only look as if they did.
TEMPTING = [
    lambda a, b: (t.sqrt(a**2), a),
    lambda a, b: (t.sqrt(a) ** 2, a),
    lambda a, b: (t.sqrt(a * b), t.sqrt(a) * t.sqrt(b)),
    lambda a, b: (t.ln(a * b), t.ln(a) + t.ln(b)),
    lambda a, b: (t.ln(a**2), 2 * t.ln(a)),
    lambda a, b: (t.exp(t.ln(a)), a),
    lambda a, b: ((a**b) ** 2, a ** (2 * b)),
    lambda a, b: ((a**2) ** b, a ** (2 * b)),
    lambda a, b: (a**b * a, a ** (b + 1)),
    lambda a, b: (a * b / a, b),
    lambda a, b: (0**a, 0 * b),
    lambda a, b: (1 + a, t.exp(a)),
    lambda a, b: (t.ln(a), a - 1),
    lambda a, b: (a, a**2),
    lambda a, b: (t.floor(a) + t.ceil(b), a + b),
    lambda a, b: (1 + a * b, (1 + a) ** b),
    lambda a, b: (t.total(a, i, 1, b), a * b),
    lambda a, b: (t.total(a**i, i, 0, n), (1 - a ** (n + 1)) / (1 - a)),
]
_NEAR_OPERATORS = [RELATIONS, ("min", "max"), ("floor", "ceil"), ("ln", "log2", "sqrt"), ("mul", "div")]


def random_term(rng, depth, leaves=VARIABLES):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(leaves if rng.random() < 0.65 else CONSTANTS)
    if rng.random() < 0.05:
        return t.total(random_term(rng, depth - 1, (*leaves, i)), i, rng.choice([0, 1]), rng.choice(leaves))
    operator, arity = (rng.choice(UNARY), 1) if rng.random() < 0.4 else (rng.choice(BINARY), 2)
    return t.apply(operator, *(random_term(rng, depth - 1, leaves) for _ in range(arity)))


def random_problem(rng):
    if rng.random() < 0.7:
        sides = rng.choice(TEMPTING)(random_term(rng, 1), random_term(rng, 1))
    else:
        sides = random_term(rng, 2), random_term(rng, 2)
    claim = t.apply(rng.choice(["<", "<=", "<=", "<=", ">=", "==", "!="]), *sides)
    bounded = [v for v in variables(claim) for chance in (0.9, 0.15) if rng.random() < chance]
    limits = [
        (rng.choice([">", ">", ">=", ">=", "<=", "!="]), rng.choice([0, 0, 1, 1, -1, 2])) for _ in bounded
    ]
    return Problem(tuple(t.apply(op, v, end) for v, (op, end) in zip(bounded, limits, strict=True)), claim)


def nearby_term(rng, term):
    """The term with one number, operator or variable changed."""
    part = rng.choice(list(subterms(term)))
    if part.op == "num":
        factor = rng.choice([Fraction(9999, 10000), Fraction(10001, 10000), Fraction(1, 2), 2, -1])
        other = t.num(rng.choice([part.value * factor, part.value + 1, part.value - 1]))
    elif part.op == "var":
        shifted = [-part, part + 1, part - 1] if part.sort in ("real", "int") else []
        other = rng.choice([*shifted, *(x for x in variables(term) if shifted or x.sort == part.sort), part])
    elif kin := [op for group in _NEAR_OPERATORS if part.op in group for op in group if op != part.op]:
        other = t.apply(rng.choice(kin), *part.args[:2])
    else:
        other = rng.choice([arg for arg in part.args if arg.op != "oo"] or [part])
    keeps_shape = (other.sort == "bool") == (part.sort == "bool") and other.free <= term.free
    return substitute(term, {part: other}) if keeps_shape else term


def nearby_problem(rng, problem):
    """One change: to the claim, to a given, a given dropped, or an integer made real."""
    formulas, roll = [*problem.givens, problem.claim], rng.random()
    integers = [v for v in variables(*formulas) if v.sort == "int"]
    if roll < 0.15 and problem.givens:
        del formulas[rng.randrange(len(problem.givens))]
    elif roll < 0.25 and integers:
        chosen = rng.choice(integers)
        formulas = [substitute(formula, {chosen: t.var(chosen.name)}) for formula in formulas]
    else:
        k = rng.randrange(len(formulas)) if roll < 0.55 else -1
        formulas[k] = nearby_term(rng, formulas[k])
    return Problem(tuple(formulas[:-1]), formulas[-1])


def carried_over(certificate, old, new):
    """The certificate with the old problem's formulas replaced throughout, as if it proved the new one."""
    before, after = [*old.givens, old.claim], [*new.givens, new.claim]
    if len(before) != len(after):
        changes = {given: t.TRUE for given in before if given not in after}
    else:
        changes = dict(_difference(a, b) for a, b in zip(before, after, strict=True) if a is not b)
    return tuple(
        replace(line, terms=tuple(substitute(term, changes) for term in line.terms)) for line in certificate
    )


def _difference(a, b):
    """The least subterms that hold all that differs."""
    if a.op == b.op and len(a.args) == len(b.args):
        differing = [pair for pair in zip(a.args, b.args, strict=True) if pair[0] is not pair[1]]
        if len(differing) == 1 and differing[0][0].args:
            return _difference(*differing[0])
    return a, b


def damaged(rng, line, position):
    """The line with a term, a premise or its justification changed."""
    terms, premises, roll = list(line.terms), list(line.premises), rng.random()
    if roll < 0.6 and terms:
        k = rng.randrange(len(terms))
        terms[k] = nearby_term(rng, terms[k])
    elif roll < 0.9 and premises:
        k = rng.randrange(len(premises))
        premises[k : k + 1] = rng.choice([[], [rng.randrange(max(1, position))]])
    elif line.rule == "lemma":
        line = replace(line, name=rng.choice(list(LAWS)))
    else:
        rule, name = rng.choice([("algebra", ""), *(("arithmetic", theory) for theory in THEORIES)])
        line = replace(line, rule=rule, name=name)
    return replace(line, terms=tuple(terms), premises=tuple(premises))


def damaged_lines(rng, certificates, count, is_wanted=bool, seconds=SOLVER_SECONDS):
    """Distinct changed lines, each with the derivation that holds its premises."""
    lines, seen = [], set()
    for certificate in certificates:
        derivation = Derivation(dict([EXPECTATIONS_EXIST]), seconds)
        with suppress(Rejected):  # a line that needs more time ends the usable part
            for position, line in enumerate(certificate):
                derivation.sequents.append(derivation.conclusion(line))
                if line.rule != "assume" and is_wanted(derivation.sequents[-1]):
                    lines.append((derivation, line, position))
    for derivation, line, position in rng.choices(lines, k=10 * count):
        try:
            changed = damaged(rng, line, position)
        except IllTyped:
            continue
        case = changed.rule, changed.name, changed.terms, *(derivation.sequents[k] for k in changed.premises)
        if changed != line and case not in seen:
            seen.add(case)
            yield derivation, changed
        if len(seen) == count:
            return
