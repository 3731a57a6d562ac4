"""A sign is taken at single points only where that loses nothing."""

from pacproof.logic.term import eq, forall, total, var
from pacproof.logic.types import function
from pacproof.papers.judging.premises.pointwise import with_signs_at_hand

f, x, y, i = var("f", function("real", "real")), var("x"), var("y"), var("i", "int")
POSITIVE = forall(y, f(y) > 0)


def test_it_is_kept_at_each_point_that_is_spoken_of():
    assert with_signs_at_hand((POSITIVE, f(1) < x), eq(f(x), 1)) == (f(x) > 0, f(1) > 0, f(1) < x)


def test_it_stays_general_for_a_function_under_a_binder():
    assert with_signs_at_hand((POSITIVE,), total(f(i * x), i, 1, 3) >= 0) == (POSITIVE,)
    assert with_signs_at_hand((POSITIVE, forall(y, f(y) <= y)), f(x) >= 0)[0] is POSITIVE


def test_another_bound_stays_as_it_is():
    assert with_signs_at_hand((forall(y, f(y) > y),), f(x) >= 0) == (forall(y, f(y) > y),)
