"""Where vectors and matrices plug into the rewriter."""

from pacproof.prover.rewrite.scope import Theory
from pacproof.prover.vectors import geometry, instances, means, normal, relations

_WITH_ARGUMENTS = ("app", "call", "in", "elements", "pair")

THEORY = Theory(
    outer_steps={"pow": [normal.square_of_a_norm]},
    steps={
        "inner": [normal.inner_product],
        "norm": [normal.length],
        "pow": [normal.square_of_a_norm],
        "==": [normal.equation],
        **{op: [means.by_stated_mean] for op in ("E", "sum_over")},
        **{op: [normal.over_a_ball] for op in ("sup", "bounded", "nonempty")},
        **{op: [relations.of_an_inverse, normal.arguments] for op in ("inverse", "invertible")},
        **{op: [normal.arguments] for op in _WITH_ARGUMENTS},
    },
    facts={
        "inner": [normal.about_a_product, relations.tests_of_equations],
        "norm": [normal.about_a_length],
        **{op: [relations.tests_of_equations] for op in ("E", "sum_over")},
    },
    predicates={"integrable": means.is_integrable, "!=": geometry.differs, "==": relations.is_the_inverse},
    values=[instances.values],
)
COMPARISONS = Theory(as_written=[geometry.by_geometry, means.by_jensen])
