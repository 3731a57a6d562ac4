"""Terms outside the grammar, such as \\Pr[X > t], as unknown functions of the names inside them."""

from collections.abc import Mapping

from pacproof.logic.term import Term, call, named
from pacproof.logic.traversal import substitute, subterms
from pacproof.papers.math.context import Context
from pacproof.papers.math.names import Name, read_name, read_size
from pacproof.papers.tex.symbols import WORD_FONTS
from pacproof.papers.tex.tokens import Cursor, Tokens, closing, joined, outermost

# Spellings that make no difference to which quantity is meant.
_SAME = {r"\lvert": "|", r"\rvert": "|", r"\lVert": r"\|", r"\rVert": r"\|"}


def opaque(tokens: Tokens, context: Context) -> Term:
    """It prints as the author wrote it. Two are the same function if they differ only in their names."""
    cursor, pattern, arguments = Cursor(_with_round_brackets(tokens), tokens[0]), list[str](), list[Term]()
    while cursor.peek():
        if cursor.peek() in ("_", "^") and cursor.peek(1) == "{" and cursor.peek(3) == "}":
            del cursor.tokens[cursor.position + 3], cursor.tokens[cursor.position + 1]
        is_head = cursor.position == 0
        name = read_size(cursor) or read_name(cursor)
        if name is None:
            text = cursor.take().text
            pattern.append(_SAME.get(text, text))
        elif (
            is_head
            or name.font in (*WORD_FONTS, r"\mathbb")
            or any(map(context.is_bound, name.index_letters))
        ):
            pattern += _fixed(name, context, arguments)
        else:
            pattern.append("#")
            arguments.append(context.variable(name.text))
            context.found.inside_names.update(name.index_letters)
    context.found.mentioned.add(function := " ".join(pattern))
    return named(joined(tokens), (), call(function, "real", *arguments))


def _with_round_brackets(tokens: Tokens) -> Tokens:
    """\\Pr[A], \\Pr(A) and \\Pr\\{A\\} are one quantity."""
    openers = outermost(tokens, ("[", r"\{"))
    if not openers or closing(tokens, openers[-1]) != len(tokens) - 1:
        return tokens
    start = openers[-1]
    return [*tokens[:start], tokens[start].spelled("("), *tokens[start + 1 : -1], tokens[-1].spelled(")")]


def _fixed(name: Name, context: Context, arguments: list[Term]) -> list[str]:
    """A name that is part of the pattern, apart from the letters in its subscript."""
    letters = name.index_letters
    arguments += map(context.variable, letters)
    context.found.mentioned.add(name.stem)
    shape = [token.text for token in name.subscript]
    return [
        name.stem,
        "_",
        *("#" if part in letters else part for part in shape),
        name.suffix + name.primes,
        ";",
    ]


def instance(formula: Term, values: Mapping[Term, Term]) -> Term:
    """Substitute. An opaque term still prints as it was written, so it gains a note of the change."""
    noted = {}
    for part in subterms(formula):
        changes = [
            f"{old} = {new}" for old, new in values.items() if part.mentions(old) and old.name != new.name
        ]
        if part.op == "named" and changes:
            noted[part] = named(f"({part.name} at {', '.join(changes)})", (), part.args[-1])
    return substitute(substitute(formula, noted), values)


def opaque_parts(*terms: Term) -> list[Term]:
    """The unknown functions in the terms, each as the author wrote it."""
    parts = list(subterms(*terms))
    shown = {part.args[-1]: part for part in parts if part.op == "named"}
    return [shown.get(part, part) for part in parts if part.op == "call"]
