"""The paraphrases that depend on what the formulas are.

Words that stand for a formula, as "the variance of T1" and "the event that S1 for all S2" do, become a mark.
"""

import re
from collections.abc import Callable
from typing import TypeAlias

from pacproof.papers.context.names import defines, is_name, is_range, subject_of
from pacproof.papers.context.prose.phrases import Phrase
from pacproof.papers.context.prose.words.nouns import is_restrictive, read_attributes, read_predicate
from pacproof.papers.math.api import PLACE, exists, filled, for_all, head, latex, letters
from pacproof.papers.math.syntax import (
    AND,
    DOTS,
    EXPECTATION,
    GIVEN,
    OR,
    Bracket,
    Expr,
    Juxtaposed,
    Listing,
    Number,
    Operation,
    Operator,
    Relation,
    Symbol,
    items,
    operands,
    replaced,
    walk,
)

# What takes the place of the words; None leaves them as they are.
Rule: TypeAlias = str | Callable[[Phrase, re.Match[str]], str | None]
_NOT_RANDOM = re.compile(r"[SPQDx]_?|\\(nu|mu|pi|rho|mathcal).*")


def term(template: str, fits: Callable[[Expr], bool] = lambda _: True) -> Rule:
    def mark(phrase: Phrase, found: re.Match[str]) -> str | None:
        values = [phrase.formula(each).expr for each in found.groups() if each]
        known = [value for value in values if value is not None and fits(value)]
        return phrase.made(filled(template, *known), found[0]) if len(known) == len(values) else None

    return mark


def may_be_random(expr: Expr) -> bool:
    """The mean of a distribution, of a sample or of a list is no expectation of it."""
    return not isinstance(expr, Listing) and not _NOT_RANDOM.fullmatch(head(expr) or "")


def _condition(phrase: Phrase, words: str) -> Expr | None:
    binding = (
        r"\b(all|every|each|any|some|one|is|exists) (?:an? |some )?((?:[a-z]+ )?)([ST]\d+)(?: and (S\d+))?"
    )
    binders = re.findall(binding, words)
    stated = [_statement(phrase, mark) for mark in re.findall(r"[SD]\d+", re.sub(binding, "", words))]
    parts = [each for each in stated if each is not None]
    if not parts or len(parts) < len(stated):
        return None
    whole = parts[0] if len(parts) == 1 else Operation(OR if " or " in words else AND, tuple(parts))
    for word, noun, *marks in reversed(binders):
        ranges = [phrase.formula(mark).expr for mark in marks if mark]
        if None in ranges or is_restrictive(noun):
            return None
        bind = for_all if word in ("all", "every", "each", "any") else exists
        whole = bind([each for each in ranges if each is not None], whole)
    return whole


def _statement(phrase: Phrase, mark: str) -> Expr | None:
    formula = phrase.formula(mark)
    links = [link.formula for link in formula.links if link.formula is not None and not link.unread]
    if formula.expr is not None or not links or len(links) < len(formula.links):
        return formula.expr
    return links[0] if len(links) == 1 else Operation(AND, tuple(links))


def of_condition(template: str, before: str = "") -> Rule:
    def mark(phrase: Phrase, found: re.Match[str]) -> str | None:
        condition = _condition(phrase, found[1])
        return before + phrase.made(filled(template, condition), found[0]) if condition else None

    return mark


def set_of(phrase: Phrase, found: re.Match[str]) -> str | None:
    """Only members of a named set can be counted: "rounds t < T" does not say where they start."""
    kind, noun, mark, words = found.groups()
    element, condition = phrase.formula(mark).expr, _condition(phrase, words)
    is_member = isinstance(element, Relation) and element.signs == (r"\in",)
    if element is None or condition is None or is_restrictive(noun) or not is_member:
        return None
    return phrase.made(
        filled(r"|\{A : B\}|" if kind == "number" else r"\{A : B\}", element, condition), found[0]
    )


def owned(phrase: Phrase, found: re.Match[str]) -> str | None:
    """In "let f be convex and x its minimiser", "its" is the subject before the one that is being named."""
    before = re.sub(r"[TS]\d+ (?:be |is |denotes? |for |as )?$", "", found.string[: found.start()])
    owners = re.findall(r"\b([TS]\d+) (?:be|is|are|denotes?|has|have)\b(?!.* event that )", before)
    expr = phrase.formula(owners[-1]).expr if owners else None
    subject = subject_of(expr) if expr else None
    fits = subject and (isinstance(subject, Listing) if found[0].startswith("their") else is_name(subject))
    return f"the {found[1]} of {phrase.made(subject, owners[-1])}" if subject and fits else None


def without_noun(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "At most the radius T1" is "at most T1"."""
    return (
        None
        if is_restrictive(found[0].removeprefix(found[1]).replace("corresponding", ""))
        else f"{found[1]} "
    )


def over_indices(phrase: Phrase, found: re.Match[str]) -> str | None:
    count = phrase.formula(found[1]).expr
    return f"on {phrase.made(filled('[A]', count), found[1])}" if count else None


def listed(phrase: Phrase, found: re.Match[str]) -> str:
    return phrase.listed(found[0])


def surely(phrase: Phrase, found: re.Match[str]) -> str | None:
    return "" if phrase.formula(found[1]).expr == Number("1") else None


def everywhere(phrase: Phrase, found: re.Match[str]) -> str | None:
    expr = phrase.formula(found[2]).expr
    return found[1] if expr and re.fullmatch(r"\\mathbb\{R\}(\^.*)?", latex(expr)) else None


def usual_norm(phrase: Phrase, found: re.Match[str]) -> str | None:
    written = re.sub(r"\\(left|right|[,;!])|[ {}$]", "", phrase.formula(found[2]).math.text)
    return found[1] if re.fullmatch(r"\\(\||lVert|Vert)\\cdot\\(\||rVert|Vert)(_2)?", written) else None


def law(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "i.i.d. Ber(p) variables" are drawn from Ber(p)."""
    expr = phrase.formula(found[2]).expr
    is_law = expr and re.fullmatch(r"\\(math|text|operatorname).*[)\]]", latex(expr))
    return f"{'iid' if found[1] else 'drawn'} from {found[2]}" if is_law else None


def of_the_set(phrase: Phrase, found: re.Match[str]) -> str | None:
    """In "x in K, a convex set", it is K that is convex."""
    match phrase.formula(found[1]).expr:
        case Relation((_, Symbol() as whole), (r"\in",)):
            return f"{found[1]} , and {phrase.made(whole, found[1])} {found[2]}"
    return None


def in_argument(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "f(x, z) is convex in x" is said of f(., z)."""
    value, variable = (phrase.formula(found[number]).expr for number in (1, 3))
    match value:
        case Juxtaposed((_, Bracket("(", inside))) if variable and variable in items(inside):
            return f"{phrase.made(replaced(value, variable, PLACE), found[1])} {found[2]}"
    return None


def conditioning(phrase: Phrase, found: re.Match[str]) -> str | None:
    """That E_t is the mean given the past is what it is taken for anyway."""
    short, given = (phrase.formula(mark).expr if mark else None for mark in found.groups())
    if not isinstance(short, Operator) or short.name != EXPECTATION or not isinstance(short.below, Symbol):
        return None
    template = r"\mathbb{E}_A[\cdot] = \mathbb{E}[\cdot \mid B]"
    return phrase.made(filled(template, short.below, given), found[1]) if given else ""


def sample(phrase: Phrase, found: re.Match[str]) -> str:
    return f"let {found[1] + ' draws , and ' if found[1] else ''}{found[4]} be {found[2]} {found[3]}"


def one_law(_: Phrase, found: re.Match[str]) -> str:
    return f"iid{found[1]} {'with values in ' * bool(found[2])}"


def signs(phrase: Phrase, found: re.Match[str]) -> str | None:
    is_half = (expr := phrase.formula(found[3]).expr) and re.sub(r"\W|frac", "", latex(expr)) == "12"
    return f"equally-likely at {found[1]} {found[2] or ''}" if is_half else None


def complementary(phrase: Phrase, found: re.Match[str]) -> str | None:
    chance, rest = (phrase.formula(mark).expr if mark else None for mark in (found[2], found[4]))
    fits = chance and (not found[4] or rest == filled("1 - A", chance))
    return f"two-point at {found[1]} {found[2]} {found[3]}" if fits else None


def named_chance(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "With probability p = 1/2" says what p is."""
    expr = phrase.formula(found[2]).expr
    subject = subject_of(expr) if expr and (defines(expr) or is_range(expr)) else None
    return f"{found[1]} {phrase.made(subject, found[2])}{found[3]} ; let {found[2]}" if subject else None


def chance_of_value(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "X = 1 with probability p". What holds with probability 1 - delta may well be likelier."""
    said, name, value, chance = (phrase.formula(mark).expr if mark else None for mark in found.groups())
    said = Relation((name, value), ("=",)) if name and value else said
    if re.search(r"\b(?:given|condition\w+)\b", found.string) or not chance or r"\delta" in letters(chance):
        return None
    match said:
        case Relation((left, right), ("=",)) if is_name(left) and len(letters(right)) < 2:
            return phrase.made(filled(r"\Pr[A] = B", said, chance), found[0])
    return None


def absolute(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "With X centred" is "such that X is centred"."""
    reading, expr = read_predicate(found[2]), phrase.formula(found[1]).expr
    has_noun = any(use.entry.place == "noun" and use.words != "real" for use in reading.uses)
    is_said = reading.is_whole and reading.uses and (not has_noun or found[2].startswith(("a ", "an ")))
    is_plain = expr and all(item == DOTS or is_name(item) for item in items(expr))
    before = found.string[: found.start()]  # as in "we pair it with X", or "it starts with X"
    is_object = re.search(
        r"(?:(?<!bound)ed|(?<!variable)(?<!vector)(?<!number)s|ing|along|together) $", before
    )
    return f"such that {found[1]} is {found[2]}" if is_said and is_plain and not is_object else None


def gapped(phrase: Phrase, found: re.Match[str]) -> str | None:
    """The second "be" of "let X be bounded and Y positive" is left out."""
    reading, expr = read_predicate(found[2]), phrase.formula(found[1]).expr
    has_verb = re.search(
        r"\b(?:be|is|are) (?!.*\b(?:between|of|than) T\d+ and $)", found.string[: found.start()]
    )
    if not (
        has_verb and expr and reading.is_whole and reading.uses and reading.uses[0].entry.place != "after"
    ):
        return None
    has_noun = any(use.entry.place == "noun" for use in reading.uses)
    is_count = has_noun and isinstance(expr, Symbol)  # "and n independent copies"
    return None if is_count or found[2].startswith(("a ", "an ", "the ")) else f"{found[1]} be {found[2]}"


def parameter(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "We use a step size h > 0" gives no reason."""
    expr, (_, reading) = phrase.formula(found[2]).expr, read_attributes(found[1])
    return f"let {found[1]}{found[2]}" if expr and is_range(expr) and "number" in reading.kinds else None


def conditioning_step(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "Condition on the state:" supposes nothing, if the display shows the condition."""
    links = (link.formula for formula in phrase.formulas for link in formula.links if link.formula)
    is_shown = any(isinstance(node, Operation) and node.sign == GIVEN for node in walk(*links))
    return "expand" if is_shown else None


def both(phrase: Phrase, found: re.Match[str]) -> str | None:
    """Of the two things that were just defined."""
    said = [phrase.formula(mark).expr for mark in found.groups()[:2]]
    names = tuple(name for each in said if each and defines(each) and (name := subject_of(each)))
    mark = phrase.made(Listing(names), found[1]) if len(names) == 2 else None
    return mark and f"{found[1]} and {found[2]}{found[3]}{mark} "


def outcomes(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "X = 1 with probability p and X = 0 otherwise" is "X equals 1 with probability p and 0 otherwise"."""
    match [phrase.formula(mark).expr if mark else None for mark in (found[1], found[3])]:
        case [Relation((name, first), ("=",)), None] if found[4]:
            other = found[4]
        case [Relation((name, first), ("=",)), Relation((same, second), ("=",))] if name == same:
            other = phrase.made(second, found[3])
        case _:
            return None
    return f"{phrase.made(name, found[1])} equals {phrase.made(first, found[1])} {found[2]} {other} otherwise"


def tuned(phrase: Phrase, found: re.Match[str]) -> str | None:
    """What something has been tuned for is assumed."""
    is_argued = re.search(r"\b(?:if|when|since|as|by|then|hence|thus|not|no|suppose|assume)\b", found[1])
    return None if is_argued else f"{found[1].removesuffix(' so').removesuffix(' such')} ; assume "


def enough(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "n > 1/q trials suffice" supposes that there are so many."""
    match phrase.formula(found[1]).expr:
        case Relation((Symbol(), _), (">" | r"\ge",)):
            return f"if {found[1]} {found[2]} , then they "
    return None


def is_index_range(phrase: Phrase, found: re.Match[str]) -> str | None:
    expr = phrase.formula(found[2]).expr
    is_bound = expr and (all(map(is_range, operands(expr, AND))) or " to " in found[0])
    return found[1] if is_bound else None


def ideal_choice(phrase: Phrase, found: re.Match[str]) -> str | None:
    """What "an oracle would pick" is a definition, if it has a name of its own."""
    expr = phrase.formula(found[1]).expr
    return f"choose {found[1]}" if expr and re.search(r"\*|\\(?:hat|tilde)", defines(expr) or "") else None


def each_member(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "Each h in the finite class H has a length l(h) > 0" is about every such h."""
    member, whole = (phrase.formula(mark).expr for mark in (found[1], found[3]))
    if not (member and whole and is_name(member) and is_name(whole)):
        return None
    binder = phrase.made(filled(r"A \in B", member, whole), found[1])
    return f"for each {binder} , we have {found[4]}" + f" ; let {found[2]}{found[3]}" * bool(found[2])


def calculation(phrase: Phrase, found: re.Match[str]) -> str | None:
    """An example that is worked out over several rows is no loose remark."""
    return found[1] if len({link.row for link in phrase.formula(found[1]).links}) > 1 else None
