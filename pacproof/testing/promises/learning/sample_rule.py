"""A batch learner's sample size, from a theorem or a formula."""

from fractions import Fraction
from pathlib import Path

from pacproof.classes import ConceptClass, Instance
from pacproof.language import library
from pacproof.language.document import Definition, Given, Statement, claim_statement
from pacproof.language.formulas import parse_term
from pacproof.logic.term import var
from pacproof.logic.traversal import subterms
from pacproof.runtime.errors import InputError, Span, suggestion
from pacproof.sample_size.least import least_sample_size

_NEEDS = {"d": "vc_dimension", "vc": "vc_dimension", "size": "cardinality", "s": "size"}
_NAMES = ("eps", "delta", "d", "n", "s")


class SampleRule:
    """The least m that `source` allows, for each dimension n and target size s."""

    def __init__(
        self, source: str, eps: Fraction, delta: Fraction, concepts: ConceptClass, folder: Path | None
    ) -> None:
        self.theorem = _theorem(source, folder or Path())
        self.title = source if self.theorem is None else self.theorem.title or self.theorem.id
        self._statement = self.theorem or _at_least(source)
        self._mentioned = {term.name for term in subterms(*self._statement.problem.givens)}
        self._eps, self._delta, self._concepts = eps, delta, concepts
        self._known: dict[tuple[int, int | None], int] = {}

    def size(self, instance: Instance) -> int:
        key = instance.dimension, self._concepts.size(instance.target) if "s" in self._mentioned else None
        if key not in self._known:
            self._known[key] = self._evaluate(*key)
        return self._known[key]

    def _evaluate(self, n: int, s: int | None) -> int:
        d = self._concepts.vc_dimension(n)
        offered = {"d": d, "vc": d, "size": self._concepts.cardinality(n), "s": s}
        if missing := sorted(name for name in self._mentioned & offered.keys() if offered[name] is None):
            raise InputError(
                f"the sample size {self.title} needs the class {self._concepts.name} to define "
                f"`{_NEEDS[missing[0]]}`; or set `samples` to a number"
            )
        known = {name: value for name, value in offered.items() if value is not None}
        return least_sample_size(self._statement, {"eps": self._eps, "delta": self._delta, "n": n, **known})


def _theorem(source: str, folder: Path) -> Statement | None:
    """The theorem that `source` names, or None if it is a formula."""
    file, _, name = source.rpartition(":")
    if not file and (not name.isidentifier() or name in _NAMES):
        return None
    if not file:
        found = library.find(name, library.bundled_document("agarwal"))
    elif file.endswith(".pac"):
        found = library.find(name, folder / file)
    else:
        found = library.find(name, library.bundled_document(file))
    if not isinstance(found, Statement):
        raise InputError(f"{name} is a definition: name a theorem, or apply it as in {name}(d, eps, delta)")
    if found.expect is not None:
        raise InputError(f"{name} is marked `expect {found.expect}`, so it gives no sample size")
    return found


def _at_least(formula: str) -> Statement:
    scope = library.bundled_document("agarwal").scope
    definitions = {name: item for name, item in scope.items() if isinstance(item, Definition)}
    size = parse_term(formula, definitions, where="samples")
    for name, _ in sorted(size.free):
        if name not in _NAMES:
            raise InputError(
                f"samples can mention {', '.join(_NAMES)}, but not {name}{suggestion(name, _NAMES)}"
            )
    enough = var("m", "int") >= size
    place = Span("samples")
    return claim_statement(formula, [Given(size > 0, place), Given(enough, place)], enough, place)
