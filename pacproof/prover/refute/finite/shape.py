"""The choices that one attempt makes before it looks at any number."""

from dataclasses import dataclass
from random import Random

from pacproof.logic.term import Sort, Term, var
from pacproof.prover.refute.finite.plan import Plan

TEMPLATES = ("quadratic", "constant", "linear", "step", "quadratic", "free", "norm", "identity")
# The usual size of a set, a range or a sample, attempt by attempt. Two is the least that shows much.
_SIZES = (2, 2, 1, 2, 3, 2, 2, 3, 1, 2, 3, 4)


@dataclass(frozen=True)
class Shape:
    size: int
    coins: int  # where dependence matters, an outcome is so many independent tosses
    faces: int
    delay: int  # from the first time that the claim speaks of to the toss of the first coin
    dimension: int
    is_flat: bool  # vectors lie on one line, and matrices are diagonal
    is_fair: bool  # the masses are equal
    is_identical: bool  # independent draws have one distribution
    is_degenerate: bool  # sets may be empty, and counts 0
    is_stationary: bool  # what is spoken of in every round is the same in all
    template: str
    elements: tuple[Term, ...]


def shape_for(plan: Plan, attempt: int, rng: Random) -> Shape:
    size = _SIZES[attempt % len(_SIZES)] + (attempt >= 36 and attempt % 3 == 0) * rng.randint(0, 3)
    is_early = attempt < 3
    is_stationary = bool(plan.rounds) and attempt % 5 in ((0, 3) if plan.is_about_one_round else (4,))
    faces = 3 if size <= 2 and not is_early and rng.random() < 0.2 else 2
    coins = min(max(size, 2 if plan.sides else 1), 3 if attempt < 24 else 4) if plan.has_coins else 1
    if not plan.has_coins:
        faces = max(2, size + (not is_early and rng.random() < 0.3))
    elif not plan.draw_indices and not plan.sides and attempt % 2 == 0:
        coins = max(1, coins - 1)
    coins = max(coins, 2) if is_stationary and attempt and plan.has_coins else coins
    elements: list[Term] = []
    for sort in plan.types:
        count = faces**coins if sort in plan.sample_spaces + plan.knowledge else size
        elements += _named(sort, count, plan, elements)
    return Shape(
        size=size,
        coins=coins,
        faces=faces,
        delay=(1, 0, 1, 0, -1)[attempt % 5],
        dimension=3 if attempt >= 12 and rng.random() < 0.15 else 2,
        is_flat=(attempt == 0 and not plan.has_matrices) or (attempt > 1 and rng.random() < 0.3),
        is_fair=attempt in (0, 2) or (attempt > 3 and rng.random() < 0.4),
        is_identical=rng.random() < (0.9 if plan.compares_distributions else 0.5),
        is_degenerate=attempt % 6 == 5,
        is_stationary=is_stationary,
        template=TEMPLATES[attempt] if attempt < len(TEMPLATES) else rng.choice(TEMPLATES),
        elements=tuple(elements),
    )


def _named(sort: Sort, count: int, plan: Plan, earlier: list[Term]) -> list[Term]:
    taken = plan.names | {x.name for x in earlier}
    stem = "w" if sort in plan.sample_spaces else str(sort)[0].lower()
    while any(f"{stem}{k + 1}" in taken for k in range(count)):
        stem += stem[0]
    return [var(f"{stem}{k + 1}", sort) for k in range(count)]
