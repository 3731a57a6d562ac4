"""Which of the kernel's laws carry a step's idea, and how to say one."""

from collections.abc import Collection, Iterator, Sequence

from pacproof.logic.term import Term, all_of, apply, exp, ln, var
from pacproof.logic.traversal import conjuncts, substitute, subterms
from pacproof.results import LemmaUse
from pacproof.teaching.explanation.notation import Notation, written_size
from pacproof.teaching.explanation.sentences import Sentence, Words, listed

# Rewriting and bookkeeping, which a textbook would do without a word.
_ROUTINE = {
    *("e_is_exp", "log2_is_ln", "sqrt_is_power", "power_is_exp", "ln_of_exp", "exp_of_sum", "ln_of_product"),
    *("power_of_product", "root", "power_of_zero", "power_of_negative", "integer_power", "power_step"),
    *("exp_positive", "evaluation", "sum_empty", "sum_same", "sum_linear", "binom_sign", "same_values"),
    *("pair_parts", "pair_whole", "exists_means", "subset_means", "nonempty_means", "same_members"),
    *("in_set", "in_range", "in_endless_range", "in_union", "in_intersection", "in_difference", "in_image"),
    *("in_elements", "finite_single", "finite_range", "finite_subset", "finite_union", "finite_sum"),
    *("summable_dominated", "integrable_dominated", "series_dominated", "sum_over_range", "sum_split"),
    *("sum_over_endless_range", "bounded_means", "attains_means", "finite_attains", "max_is_sup"),
}
# Routine too, unless a step has nothing else.
_MINOR = {
    *("exp_increasing", "ln_increasing", "power_increasing", "factorial_increasing", "E_constant"),
    *("Pr_means", "card_counts", "sum_over_scaled", "E_scaled"),
}
_BOOKKEEPING = ("integrable", "summable", "finite", "bounded", "converges", "integer", "attains")
_LONGEST = 45  # nodes in a formula that is still worth showing
_x = var("x")
_FIRST_TANGENT, _SECOND_TANGENT = 1 + _x <= exp(_x), ln(_x) <= _x - 1
_IN_WORDS = {
    "ceil_bounds": "Rounding up never lowers a number, and adds less than 1",
    "floor_bounds": "Rounding down never raises a number, and takes off less than 1",
    "sum_compare": "Compare the sums term by term",
    "sum_over_monotone": "Compare the sums term by term",
    "telescope": "The sum telescopes",
    "sum_last": "Take the last term off the sum",
    "induction": "Argue by induction",
}
_AS_FORMULAS = {"exp_tangent": _FIRST_TANGENT, "ln_tangent": _SECOND_TANGENT}


def telling(lemmas: Sequence[LemmaUse], named: Collection[str] = ()) -> list[LemmaUse]:
    """Those that the author `named` always are."""
    ideas = [lemma for lemma in lemmas if lemma.name in named or lemma.name not in _ROUTINE]
    return [lemma for lemma in ideas if lemma.name in named or lemma.name not in _MINOR] or ideas


def parts_of(lemma: LemmaUse, notation: Notation) -> tuple[Term, list[Term]]:
    """Its conclusion and its conditions, in the author's notation, without those about numbers alone."""
    formula = notation(lemma.formula)
    conclusion, conditions = formula.args[::-1] if formula.op == "implies" else (formula, all_of())
    return conclusion, [condition for condition in dict.fromkeys(conjuncts(conditions)) if condition.free]


def sentence(lemma: LemmaUse, notation: Notation) -> Sentence:
    values = [(x, notation(value)) for x, value in lemma.values]
    if lemma.name in _AS_FORMULAS:
        return putting(_AS_FORMULAS[lemma.name], values[0][1])
    if lemma.name in ("increasing", "strictly_increasing"):
        function, t, low, high = (value for _, value in values)
        if written_size(function) <= _LONGEST:
            growth = "increases" if lemma.name == "strictly_increasing" else "does not decrease"
            between = (" as ", t, " goes from ", low, " to ", high)
            return Sentence(("By its derivative, ", function, f" {growth}", *between))
    claims = [part for part in conjuncts(parts_of(lemma, notation)[0]) if part.op not in _BOOKKEEPING]
    claims = [claim for claim in claims if claim.op != "implies"] or claims[:1]
    if lemma.name in ("ceil_bounds", "floor_bounds") and written_size(all_of(*claims)) > _LONGEST // 2:
        claims = claims[:1] if lemma.name == "ceil_bounds" else claims[1:]
    is_readable = written_size(all_of(*claims)) <= _LONGEST and notation.has_names_for(all_of(*claims))
    shown = all_of(*claims) if claims and is_readable else None
    if lemma.name in _IN_WORDS:
        return Sentence((_IN_WORDS[lemma.name],), shown)
    is_phrase = not {"is", "are", "compare", "turns", "comes", "has"} & set(lemma.words.split())
    return Sentence((f"Use {lemma.words}" if is_phrase else f"Recall that {lemma.words}",), shown)


def putting(fact: Term, value: Term) -> Sentence:
    instance = Notation([value])(substitute(fact, {_x: value}))
    return Sentence(
        ("Put ", _x, " = ", value, " in ", fact) if value is not _x else ("Recall that",), instance
    )


def standard_facts(goal: Term) -> Iterator[tuple[Term, Term, Term]]:
    """The first inequalities of a course, each with a value that the goal suggests, and that instance."""
    for part in subterms(goal, under_binders=False):
        if part.op in ("exp", "ln", "ceil", "floor"):
            known = {
                "exp": [_FIRST_TANGENT, 1 + _x < exp(_x)],
                "ln": [_SECOND_TANGENT, ln(_x) < _x - 1, 1 - 1 / _x <= ln(_x)],
                "ceil": [apply("ceil", _x) >= _x, apply("ceil", _x) < _x + 1],
                "floor": [apply("floor", _x) <= _x, apply("floor", _x) > _x - 1],
            }
            for fact in known[part.op]:
                yield fact, part.args[0], substitute(fact, {_x: part.args[0]})


def with_values(values: Sequence[tuple[Term, Term]], notation: Notation) -> Words:
    """Only those that differ from their variable, and are short."""
    shown = [(x, notation(value)) for x, value in values]
    settings = [
        (x, " = ", value) for x, value in shown if str(x) != str(value) and written_size(value) <= _LONGEST
    ]
    return (" with ", *listed(settings)) if settings else ()
