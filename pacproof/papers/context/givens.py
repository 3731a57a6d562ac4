"""What is assumed where a step stands: givens, kinds of names, and conventions."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from pacproof.logic import term as t
from pacproof.logic.term import Term
from pacproof.logic.traversal import conjuncts
from pacproof.papers.math.comparisons import quantified_names, read_conditions, separate
from pacproof.papers.math.context import Context, Usage
from pacproof.papers.math.layout import Condition, arrange_given
from pacproof.papers.math.names import read_name, read_size
from pacproof.papers.math.pieces import FOR_ALL, REASON, WHERE
from pacproof.papers.tex.symbols import LETTER_NAMES
from pacproof.papers.tex.tokens import Cursor, Token, Tokens, joined, split


@dataclass(frozen=True)
class Assumed:
    """A given, kept as tokens: how it reads depends on the step that it is read with."""

    tokens: Tokens
    conditions: tuple[Condition, ...]
    text: str
    usage: Usage

    def read(self, context: Context) -> list[Term]:
        quantifiers = [part for part in self.conditions if part.role == FOR_ALL]
        indices = [
            t.var(name, "int" if _is_index(name, self.tokens, context) else "real")
            for part in quantifiers
            for name in quantified_names(part.tokens)
        ]
        formulas = read_assumptions([part for part in self.conditions if part.role == WHERE], context)
        context.bound += indices
        try:
            guards = read_assumptions([part for part in self.conditions if part.role != WHERE], context)
            body = _kept(read_conditions(self.tokens, context), context, declares=not self.conditions)
        finally:
            del context.bound[len(context.bound) - len(indices) :]
        return formulas + [quantify(formula, guards, indices) for formula in body]


def _is_index(name: str, tokens: Tokens, context: Context) -> bool:
    cursor = Cursor(tokens, tokens[0])
    while cursor.peek():
        found = read_name(cursor)
        if found and name in found.index_letters:
            return True
        cursor.position += found is None
    return name in context.known.integers


def quantify(formula: Term, guards: list[Term], indices: list[Term]) -> Term:
    formula = t.implies(t.all_of(*guards), formula) if guards else formula
    for index in reversed(indices):
        formula = t.forall(index, formula) if formula.mentions(index) else formula
    return formula


def read_assumptions(conditions: Iterable[Condition], context: Context) -> list[Term]:
    formulas: list[Term] = []
    for condition in (part for part in conditions if part.role != REASON):
        formulas += read_conditions(condition.tokens, context, quantified=condition.role == FOR_ALL)
    return _kept(formulas, context, declares=True)


def _kept(formulas: list[Term], context: Context, *, declares: bool) -> list[Term]:
    """`k \\in \\mathbb{Z}` makes k an integer variable, and then says nothing more."""
    kept = []
    for formula in formulas:
        parts = conjuncts(formula)
        whole = [part for part in parts if part.op == "integer" and part.args[0].op == "var"]
        if declares:
            context.found.integers.update(part.args[0].name for part in whole)
        rest = [part for part in parts if part not in whole or part.args[0].sort != "int"]
        kept += [t.all_of(*rest)] if rest else []
    return kept


def survey(read: Callable[[Context], object], known: Usage) -> Usage:
    """How a formula uses its names, from a first reading."""
    context = Context(known)
    read(context)
    return context.found


@dataclass(frozen=True)
class Scope:
    givens: tuple[Assumed, ...] = ()
    usage: Usage = field(default_factory=Usage)  # of the givens and declarations; never changed in place
    settings: Mapping[str, str] = field(default_factory=dict)
    rewrites: tuple[tuple[Tokens, Tokens], ...] = ()
    keeps_all: bool = False  # givens that have nothing to do with a step stay in it

    def knowing(self, usage: Usage) -> "Scope":
        merged = Usage()
        merged.update(self.usage)
        merged.update(usage)
        return replace(self, usage=merged)

    def giving(self, tokens: Tokens, near: Token) -> "Scope":
        body, conditions = arrange_given(tokens)
        if not body:
            raise near.error("the given is empty")
        scope = self
        for formula in separate(body):
            scope = scope.assuming(formula, tuple(conditions))
        return scope

    def assuming(self, tokens: Tokens, conditions: tuple[Condition, ...]) -> "Scope":
        given = Assumed(tokens, conditions, joined(tokens), Usage())
        given.usage.update(survey(given.read, self.usage))
        is_repeated = not conditions and any(
            old.text == given.text and not old.conditions for old in self.givens
        )
        return self if is_repeated else replace(self.knowing(given.usage), givens=(*self.givens, given))

    def declaring(self, kind: str, names: set[str]) -> "Scope":
        """`kind` is int, real or function."""
        usage = self.knowing(Usage()).usage
        for group in (usage.integers, usage.declared, usage.numbers, usage.functions):
            group -= names
        for group in [usage.functions] if kind == "function" else [usage.declared, usage.numbers]:
            group |= names
        usage.integers |= names if kind == "int" else set()
        return replace(self, usage=usage)

    def lapsed_in(self, later: "Scope") -> tuple[Assumed, ...]:
        kept = set(map(id, later.givens))
        return tuple(given for given in self.givens if id(given) not in kept)

    def relevant(self, names: set[str]) -> list[Assumed]:
        """The givens that are tied to these names, directly or through other givens."""
        reached, size = names | self.usage.mentioned if self.keeps_all else set(names), -1
        while size != len(reached):
            size = len(reached)
            for given in self.givens:
                if given.usage.mentioned & reached:
                    reached |= given.usage.mentioned
        return [
            given for given in self.givens if given.usage.mentioned & reached or not given.usage.mentioned
        ]


def declared_names(tokens: Tokens, near: Token) -> set[str]:
    """Names between commas, each in LaTeX or in its plain spelling, such as eps_1."""
    names = set()
    for part in split(tokens, ","):
        cursor, plain = Cursor(part, near), "".join(token.text for token in part)
        if plain.rstrip("'").isidentifier() and not any(token.spaced for token in part[1:]):
            names.add(LETTER_NAMES.get(f"\\{plain}", plain))
        elif (name := read_size(cursor) or read_name(cursor)) and not cursor.peek():
            names.add(name.text)
        else:
            raise cursor.here.error(f"expected names between commas, not {joined(part, spaces=True)!r}")
    return names
