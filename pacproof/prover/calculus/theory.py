"""Where derivatives and integrals plug into the rewriter."""

from pacproof.prover.calculus import derivatives, integrals
from pacproof.prover.rewrite.scope import Theory

THEORY = Theory(
    steps={
        "derivative": [derivatives.worked_out, derivatives.nearby],
        "differentiable": [derivatives.worked_out, derivatives.nearby],
        "integral": [integrals.by_antiderivative, integrals.by_linearity],
    },
    facts={"integral": [integrals.about_an_integral]},
    predicates={"has_integral": integrals.exists},
    as_written=[integrals.by_layers, integrals.as_written],
    tactics=[integrals.by_splitting, integrals.by_comparison],
)
