"""VC dimensions by Z3, against known values and against plain enumeration."""

import json
import os
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import pytest
import z3

from pacproof.classes.boxes import BoxesEncoding
from pacproof.classes.catalog import parse_name
from pacproof.classes.exact.encoding import Encoding
from pacproof.cli import main
from pacproof.finite import api
from pacproof.finite.dimension import dependence
from pacproof.finite.dimension.search import search
from pacproof.finite.grids import finite_class
from pacproof.finite.subjects import read_subject
from pacproof.runtime.budget import Budget
from pacproof.runtime.errors import InputError


def known_of(text, growth=0, **options):
    *_, known = search(read_subject(text, **options), Budget(), growth)
    return known


@pytest.mark.parametrize(
    ("name", "vc"),
    [
        ("thresholds", 1),
        ("intervals", 2),
        ("unions(3)", 6),
        ("rectangles", 4),
        ("boxes(4)", 8),
        ("halfspaces", 3),
        ("halfspaces(20)", 21),
        ("conjunctions(1)", 2),
        ("conjunctions(6)", 6),
        ("intervals(1)", 1),
        ("all-labelings(5)", 5),
    ],
)
def test_known_dimensions(name, vc):
    assert known_of(name).vc == vc


@pytest.mark.parametrize("name", ["k-dnf", "k-dnf(3, 1)", "k-dnf(2, 2)", "decision-lists", "conjunctions(3)"])
def test_z3_agrees_with_the_table(name):
    table = finite_class(*parse_name(name)).table(Budget())
    assert known_of(name).vc == len(table.largest_shattered(Budget()))


@pytest.mark.parametrize(
    "name",
    [
        "thresholds(5)",
        "intervals(5)",
        "unions(2, 6)",
        "rectangles(3)",
        "conjunctions(3)",
        "k_dnf(3, 2)",
        "decision_lists(3)",
    ],
)
def test_the_direct_listing_is_what_the_z3_definition_gives(name):
    grid = finite_class(*parse_name(name))
    assert set(grid.table(Budget()).concepts) == Encoding.labelings(grid.concepts, grid.points, Budget())


def test_each_labeling_comes_with_a_rectangle_that_gives_it():
    known = known_of("rectangles")
    assert sorted(tuple(found.labels) for found in known.labelings) == list(product((0, 1), repeat=4))
    for found in known.labelings:
        box = {name: Fraction(value) for name, value in found.concept.items()}
        inside = [
            box["low1"] <= x <= box["high1"] and box["low2"] <= y <= box["high2"] for x, y in known.shattered
        ]
        assert inside == found.labels


@dataclass(frozen=True)
class Misled(BoxesEncoding):
    def guesses(self, size):
        return [[(Fraction(i), Fraction(i)) for i in range(size)]]

    def hard_labelings(self, size):
        return []

    def fit(self, points, labels):
        return {name: z3.RealVal(0) for name in self.concept("c")}


def test_bad_hints_cannot_give_a_wrong_bound():
    *_, known = search(Misled(2), Budget())
    assert known.vc == 4


def test_radons_argument_is_really_checked(monkeypatch):
    assert dependence.refutes_shattering(4, Budget())
    monkeypatch.setattr(dependence, "_pushes_up", lambda weight, product: product >= 0)
    assert not dependence.refutes_shattering(4, Budget())


@pytest.mark.parametrize(
    ("formula", "options", "vc"),
    [
        ("(x - a)^2 + (y - b)^2 <= r", {"point": ["x,y"]}, 3),
        ("a*x^2 + b*x + c > 0", {"point": ["x"]}, 3),
        ("a*x + b*x >= 0", {"point": ["x"]}, 1),
        ("a <= x <= b or x >= c", {"point": ["x"]}, 3),
        ("not (x < a or x > b) ∧ (y ≥ c)", {"point": ["x", "y"]}, 3),
        ("abs(x - c) <= r", {"point": ["x"], "givens": ["r == 1"]}, 2),
        ("abs(x - c) <= 1/3", {"point": ["x"], "integers": ["x"]}, 1),
        ("a <= x <= b", {"point": ["x"], "givens": ["x >= 0, a <= 0"]}, 1),
        ("x >= 0", {"point": ["x"]}, 0),
    ],
)
def test_a_class_given_as_a_formula(formula, options, vc):
    assert known_of(formula, **options).vc == vc


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("rectangels", {}, "did you mean rectangles"),
        ("boxes(0)", {}, "at least 1"),
        ("boxes(99)", {}, "limit of 10"),
        ("boxes(1.5)", {}, "whole numbers"),
        ("conjunctions(2, 2)", {}, "too many arguments"),
        ("rectangles(9)", {}, "limit of 64"),
        ("halfspaces(6, 2)", {}, "limit of 100,000"),
        ("x >= t", {}, "needs --point"),
        ("x >= t", {"point": ["z"]}, "z appears nowhere"),
        ("exp(x) >= t", {"point": ["x"]}, "cannot use exp"),
        ("1/x >= t", {"point": ["x"]}, "cannot use 1/x"),
        ("x^99 >= t", {"point": ["x"]}, "limit of 12"),
        ("x >= t or x <", {"point": ["x"]}, "formula:1:14"),
        ("(" * 500 + "x >= t" + ")" * 500, {"point": ["x"]}, "nested"),
        ("x >= t", {"point": ["x"], "givens": ["x > t"]}, "mixes"),
        ("x >= t", {"point": ["x"], "givens": ["t > t"]}, "hold nowhere"),
    ],
)
def test_bad_input(text, options, message):
    with pytest.raises(InputError, match=message):
        known_of(text, **options)


@pytest.mark.parametrize(
    ("name", "counts", "exact"),
    [
        ("intervals", [2, 4, 7, 11, 16], True),
        ("rectangles", [2, 4, 8, 16, 28], True),
        ("conjunctions(2)", [2, 4, 7, 10, 10], True),
        ("halfspaces", [2, 4, 8, 14, 22], False),
    ],
)
def test_growth(name, counts, exact):
    growth = known_of(name, growth=5).growth
    assert ([row.labelings for row in growth], growth[-1].exact) == (counts, exact)


def test_growth_over_orders_matches_a_grid_with_ties():
    assert finite_class("rectangles", (5,)).table(Budget()).growth(5, Budget()) == 28


class Fatal(BoxesEncoding):
    def hard_labelings(self, size):
        if size > 2:
            os._exit(9)
        return []


def test_a_killed_search_keeps_its_bounds(monkeypatch):
    monkeypatch.setattr(api, "read_subject", lambda *_, **__: Fatal(2))
    known = api.vc_dimension("fatal", timeout=600)
    assert (known.vc, known.lower, known.upper) == (None, 2, None) and "died" in known.stopped


def test_the_command(tmp_path, capsys):
    path = tmp_path / "class.csv"
    path.write_text("a,b,c\n0,0,0\n0,1,0\n0,0,1\n0,1,1\n")
    assert main(["vc", str(path), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["vc"], answer["shattered"], answer["names"]) == (2, [1, 2], ["b", "c"])
    assert main(["vc", "intervals", "--growth", "3", "--labelings"]) == 0
    assert "VC dimension 2" in (shown := capsys.readouterr().out) and "Sauer's bound" in shown
    assert main(["vc", "k-dnf(8, 3)", "--timeout", "0.01"]) == 3
    assert "no upper bound was reached" in capsys.readouterr().out
    assert main(["vc", str(tmp_path / "absent.csv")]) == 2
