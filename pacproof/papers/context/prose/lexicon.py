"""The words that describe mathematical objects, and what each says of its subject."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pacproof.papers.math.api import for_all, head
from pacproof.papers.math.syntax import (
    Bracket,
    Expr,
    Listing,
    Number,
    Operation,
    Relation,
    Says,
    Symbol,
    items,
)
from pacproof.papers.math.syntax import Property as P

# What a pattern says of a subject, given the values that stood for the pattern's # signs.
Meaning: TypeAlias = Callable[[Expr, tuple[Expr, ...]], list[Expr]]
Place: TypeAlias = Literal["adjective", "noun", "after"]

VALUE = r"(?:[TS]\d+|zero|one[ -]half|a half|one|two|\d{1,9}(?: / \d{1,9})?)"
_NUMBERS = {"zero": "0", "one": "1", "two": "2"}
_COUNTERS = frozenset("bdijklmnprstBDHKMNT")
ZERO = Number("0")
UNIT_INTERVAL = Bracket("[", Listing((ZERO, Number("1"))), "]")


@dataclass(frozen=True)
class Entry:
    pattern: re.Pattern[str]
    meaning: Meaning
    place: Place
    of: str = ""  # an adjective holds only of nouns of these kinds; a noun has one kind
    is_partial: bool = False  # the words say more than the meaning does
    is_safe: bool = False  # an adjective that holds even before a noun that is unknown
    is_random: bool = False  # an adjective that makes its noun a random thing


def number(text: str) -> Expr:
    if "half" in text or "/" in text:
        above, _, below = ("1 / 2" if "half" in text else text).partition(" / ")
        return Operation(r"\frac", (Number(above), Number(below)))
    return Number(_NUMBERS.get(text, text))


def _says(*properties: P) -> Meaning:
    """The last of the properties takes the values."""
    return lambda subject, values: [
        Says(each, subject, values if each is properties[-1] else ()) for each in properties
    ]


def _compares(sign: str, bound: Expr | None = None) -> Meaning:
    return lambda subject, values: [Relation((subject, bound or values[0]), (sign,))]


def _between(sign: str) -> Meaning:
    return lambda subject, values: [Relation((values[0], subject, values[1]), (sign, sign))]


def _in_unit_interval(subject: Expr, values: tuple[Expr, ...]) -> list[Expr]:
    return [Says(P.VALUES_IN, subject, (UNIT_INTERVAL,))]


def _counts(subject: Expr, values: tuple[Expr, ...]) -> list[Expr]:
    """ "Iteration t" is a whole number, and "the iteration $x_{t+1} = ...$" is not."""
    is_counter = all(isinstance(item, Symbol) and item.letter in _COUNTERS for item in items(subject))
    return [Says(P.INTEGER, subject)] * is_counter


def _two_valued(subject: Expr, values: tuple[Expr, ...]) -> list[Expr]:
    return [Says(P.VALUES_IN, subject, (Bracket(r"\{", Listing(values), r"\}"),))]


def _member(subject: Expr, values: tuple[Expr, ...]) -> list[Expr]:
    """In "linear in x", x is no set."""
    name = (head(values[0]) or "X").replace(r"\mathbf", "").strip("\\{")
    return [Relation((subject, values[0]), (r"\in",))] * (not name[0].islower() or name.startswith("math"))


def _minimised_by(subject: Expr, values: tuple[Expr, ...]) -> list[Expr]:
    return [Says(P.MINIMISES, values[0], (subject,))]


def _has_diameter(subject: Expr, values: tuple[Expr, ...]) -> list[Expr]:
    x, y = Symbol("x", 3), Symbol("y", 3)
    distance = Bracket(r"\|", Operation("+", (x, Operation("-", (y,)))), r"\|")
    return [
        for_all([Relation((Listing((x, y)), subject), (r"\in",))], Relation((distance, values[0]), (r"\le",)))
    ]


def _sums_to(subject: Expr, values: tuple[Expr, ...]) -> list[Expr]:
    return [Relation((Operation("+", items(subject)), values[0]), ("=",))] * isinstance(subject, Listing)


def _standard(subject: Expr, values: tuple[Expr, ...]) -> list[Expr]:
    return [Says(P.HAS_MEAN, subject, (ZERO,)), Says(P.HAS_VARIANCE, subject, (Number("1"),))]


def _copy(subject: Expr, values: tuple[Expr, ...]) -> list[Expr]:
    return [Says(P.COPIES_OF, subject, values), Says(P.INDEPENDENT_OF, subject, values)]


def _centred(subject: Expr, values: tuple[Expr, ...]) -> list[Expr]:
    return [Says(P.HAS_MEAN, subject, (ZERO,))]


_NOTHING = _says()
_DRAWS = r"(?:draws|samples|examples|observations|points|copies)"
_IID = r"(?:iid|independent(?:ly)? identically distributed|independently identically)"
_LEAST = r"(?:least|smallest|minimum|minimal|optimal) value|minimum"

# A pattern, its meaning, and the kinds of noun that it can stand before ("" for any).
# Before a pattern, ~ marks a partial meaning and ! a safe adjective.
_ADJECTIVES: list[tuple[str, Meaning, str]] = [
    (r"(?:symmetric )?(?:positive[ -]semidefinite"
     r"|psd|nonnegative[ -]definite)", _says(P.SEMIDEFINITE), "matrix"),
    (r"(?:strictly )?positive[ -]definite", _says(P.DEFINITE), "matrix"),
    (r"(?:strictly )?positive", _says(P.POSITIVE), "number random function sequence thing"),
    (r"!nonnegative", _says(P.NONNEGATIVE), "number random function sequence thing"),
    (r"(?:strictly )?negative", _compares("<", ZERO), "number"),
    (r"nonpositive", _compares(r"\le", ZERO), "number"),
    (r"nonzero", _compares(r"\ne", ZERO), "number"),
    (r"real[ -]valued|real(?= (?!numbers?|and|in|with)[a-z])|scalar(?= (?:random|function))", _NOTHING, ""),
    (r"arbitrary|generic|particular|known|unknown|new|further"
     r"|suitable|appropriate|input|initial|current", _NOTHING, ""),
    (r"measurable|(?:square[ -])?integrable|also|again|now|still|always|almost surely|clearly", _NOTHING, ""),
    (r"!deterministic|nonrandom|fixed", _says(P.FIXED), ""),
    (r"finite", _says(P.FINITE), "set"),
    (r"!nonempty", _says(P.NONEMPTY), ""),
    (r"(?:pairwise |mutually )?disjoint|mutually exclusive", _says(P.DISJOINT), "set event"),
    (r"!bounded(?! (?:by|above|below|from|in|away))", _says(P.BOUNDED), "random function sequence set thing"),
    (rf"(?:drawn |sampled )?{_IID}(?: {_DRAWS})?"
     r"(?: drawn| sampled)? (?:from|according to) #", _says(P.IID), ""),
    (rf"(?:independent|{_IID}) copies of #", _says(P.COPIES_OF), ""),
    (f"!{_IID}", _says(P.IID), ""),
    (r"(?:mutually |jointly )?independent"
     r"(?! of| from| given| conditional)", _says(P.INDEPENDENT), "random event thing vector sequence number"),
    (r"rademacher|(?:uniform|random|uniformly random|symmetric)(?= signs?)", _says(P.RADEMACHER), "random"),
    (r"(?:drawn from (?:the|a) )?bernoulli(?: random)?"
     r"(?: variables?| variates?| trials| distribution)? (?:with|of) "
     r"(?:mean|parameter|(?:success )?probability|expected value) #", _says(P.BERNOULLI), ""),
    (r"bernoulli", _says(P.BERNOULLI), "random"),
    (r"(?:distributed )?uniform(?:ly)?(?: distributed| at random| random)? "
     r"(?:on|over|in|from) #", _says(P.UNIFORM), ""),
    (r"cent(?:e?red)|zero[ -]mean|mean[ -]zero", _centred, "random"),
    (r"!random", _says(P.RANDOM), ""),
    (r"~standard (?:normal|gaussian)(?= random variable| variable|$)", _standard, "random"),
    (r"independent copy of #", _copy, ""),
    (r"#-subgaussian", _says(P.SUBGAUSSIAN), "random"),
    (r"#-measurable", _says(P.MEASURABLE), ""),
    (r"#-adapted", _says(P.ADAPTED), ""),
    (r"#-valued", _says(P.VALUES_IN), "random function sequence thing"),
    (r"#-strongly[ -]convex", _says(P.STRONGLY_CONVEX), "function thing"),
    (r"#-smooth", _says(P.SMOOTH), "function thing"),
    (r"#-lipschitz(?:[ -]continuous)?", _says(P.LIPSCHITZ), "function thing"),
    (r"convex", _says(P.CONVEX), "function set thing"),
    (r"concave", _says(P.CONCAVE), "function thing"),
    (r"~(?:strictly|strongly) convex", _says(P.CONVEX), "function"),
    (r"~(?:strictly|strongly) concave", _says(P.CONCAVE), "function"),
    (r"(?:twice )?(?:continuously )?differentiable", _says(P.DIFFERENTIABLE), "function thing"),
    (r"nondecreasing", _says(P.NONDECREASING), "function sequence number"),
    (r"nonincreasing", _says(P.NONINCREASING), "function sequence number"),
    (r"~(?:strictly )?increasing", _says(P.NONDECREASING), "function sequence number"),
    (r"~(?:strictly )?decreasing", _says(P.NONINCREASING), "function sequence number"),
    (r"unit(?=[ -](?:norm )?vector)(?:-norm| norm)?", _says(P.UNIT), "vector"),
    (r"symmetric", _says(P.SYMMETRIC), "matrix"),
    (r"orthogonal(?= matri)", _says(P.ORTHOGONAL), "matrix"),
    (r"invertible|nonsingular", _says(P.INVERTIBLE), "matrix"),
    (r"(?:T\d+|square)(?= (?:\w+ ){0,3}matri)|T\d+-dimensional(?= (?:\w+ )?vector)", _NOTHING, ""),
    (r"T\d+(?= (?:iid|independent))", _NOTHING, ""),
]  # fmt: skip

_ROLES = (
    r"(?:time )?horizon|(?:learning )?rate|step[ -]?size|radius|accuracy"
    r"|confidence(?: level| parameter)?|tolerance"
    r"|discount(?: factor)?|margin|threshold|precision|temperature|weight"
    r"|coefficient|level|factor|value|quantit(?:y|ie)"
    r"|(?:regulari[sz]ation |tuning |free |accuracy )?parameter|(?:universal |absolute |numerical )?constant"
)
_NOUNS: list[tuple[str, Meaning, str]] = [
    (r"integers?|whole numbers?", _says(P.INTEGER), "number"),
    (r"natural numbers?", _says(P.NATURAL), "number"),
    (r"real numbers?|reals?|numbers?(?! of)|scalars?", _says(P.REAL), "number"),
    (rf"(?:{_ROLES})s?(?! of)", _NOTHING, "number"),
    (r"rounds?|iterations?|epochs?|episodes?|sample size|batch size|dimension(?! of)", _counts, "number"),
    (r"(?:total )?number of [a-z]+s$", _says(P.INTEGER, P.NONNEGATIVE), "number"),
    (r"~(?:total )?number(?= of)", _says(P.INTEGER, P.NONNEGATIVE), "number"),
    (r"ind(?:ex|ices)|arms?|actions?|points?|elements?|inputs?|iterates?"
     r"|hypothes[ie]s|loss(?:es)?|objective"
     r"|rewards?|costs?|labels?|scores?|responses?|features?"
     r"|examples?|experts?|players?|states?", _NOTHING, "thing"),
    (r"(?:column )?vectors?", _says(P.VECTOR), "vector"),
    (r"identity(?: matrix)?(?! function| map)", _says(P.IDENTITY), "matrix"),
    (r"orthogonal projec(?:tion|tor)(?: matrix)?", _says(P.PROJECTION), "matrix"),
    (r"matri(?:x|ces)", _says(P.MATRIX), "matrix"),
    (r"(?:finite )?subsets? of #", _compares(r"\subseteq"), "set"),
    (r"(?:hypothesis |concept |function |index )?(?:sets?|class(?:es)?)"
     r"|famil(?:y|ies)|collection", _says(P.SET), "set"),
    (r"events?", _says(P.EVENT), "event"),
    (r"(?:(?:probability )?distributions?|probability measures?) "
     r"(?:on|over) #", _says(P.DISTRIBUTION), "distribution"),
    (r"(?:probability )?distributions?"
     r"|probability measures?|prior|posterior", _says(P.DISTRIBUTION), "distribution"),
    (r"real(?:[ -]valued)? (?:functions?|maps?)(?: (?:defined )?on #)?", _says(P.REAL_FUNCTION), "function"),
    (r"functions? (?:defined )?on #", _says(P.FUNCTION), "function"),
    (r"(?:loss |objective )?functions?|maps?|mappings?", _says(P.FUNCTION), "function"),
    (r"sequences?", _NOTHING, "sequence"),
    (r"signs?|variables?|variates?|draws|samples?|observations|copies", _NOTHING, "random"),
    (r"indicators?(?: random)?(?: variables?)?", _says(P.INDICATOR), "random"),
    (r"filtration", _says(P.FILTRATION), "thing"),
    (r"(?:global )?minimi[sz]er of #(?: (?:over|on|in) #)?", _says(P.MINIMISES), "thing"),
    (r"(?:global )?maximi[sz]er of #(?: (?:over|on|in) #)?", _says(P.MAXIMISES), "thing"),
    (rf"(?:{_LEAST}) of #", _says(P.LEAST_VALUE), "number"),
]  # fmt: skip

_HAVING = r"(?:(?:has|have|having|with|of) )?(?:a |the )?(?:common |same |finite )?"
_AFTER: list[tuple[str, Meaning, str]] = [
    (r"at most #|(?:no|not) (?:more|greater|larger|bigger) than #|(?:does not|never) exceeds? #"
     r"|(?:less|smaller) than-or-equal to #|"
     r"(?:upper[ -]bounded|bounded (?:from )?above) by #", _compares(r"\le"), ""),
    (r"at least #|(?:no|not) (?:less|smaller) than #|(?:greater|larger) than-or-equal to #"
     r"|(?:lower[ -]bounded|bounded (?:from )?below) by #", _compares(r"\ge"), ""),
    (r"~bounded by #", _compares(r"\le"), ""),
    (r"(?:strictly )?(?:(?:less|smaller) than|below) #", _compares("<"), ""),
    (r"(?:strictly )?(?:(?:greater|larger|bigger|more) than|above|exceeds?) #", _compares(">"), ""),
    (r"(?:equals?|equal to) #", _compares("="), ""),
    (r"(?:lies? )?strictly between # to #", _between("<"), ""),
    (r"(?:lies? )?between # to #", _between(r"\le"), ""),
    (r"(?:(?:takes?|taking|with) )?values in(?: the (?:unit )?interval)? #"
     r"|supported (?:on|in) #|bounded in #",
     _says(P.VALUES_IN), ""),
    (r"(?:(?:lies?|lying) )?in(?: the (?:unit |open |closed )?(?:interval|set))? #|belong(?:s|ing)? to #",
     _member, ""),
    (r"(?:(?:takes?|taking|with) values? )?among # #", _two_valued, ""),
    (r"(?:(?:lies?|falls?|takes? values|with values) )?[io]n the unit interval(?! T)", _in_unit_interval, ""),
    (rf"{_HAVING}(?:mean|expectation|expected value) (?:is )?#", _says(P.HAS_MEAN), "random vector sequence"),
    (rf"{_HAVING}zero mean", _centred, ""),
    (rf"{_HAVING}variance #", _says(P.HAS_VARIANCE), "random sequence"),
    (rf"{_HAVING}finite (?:mean|variance|expectation|(?:second )?moments?)", _NOTHING, ""),
    (rf"{_HAVING}(?:# elements|(?:size|cardinality) #)", _says(P.HAS_SIZE), "set"),
    (rf"{_HAVING}unit (?:norm|length)", _says(P.UNIT), ""),
    (rf"{_HAVING}#-lipschitz(?:[ -]continuous)? gradients?", _says(P.SMOOTH), ""),
    (rf"{_HAVING}(?:global |unique )?minimi[sz]er #", _minimised_by, ""),
    (rf"{_HAVING}diameter (?:at most|bounded by) #", _has_diameter, ""),
    (rf"~{_HAVING}diameter #", _has_diameter, ""),
    (r"independent (?:of|from) #", _says(P.INDEPENDENT_OF), ""),
    (r"(?:drawn|sampled) (?:from|according to) #|distributed (?:as|according to) #", _compares(r"\sim"), ""),
    (r"(?:drawn|sampled|chosen) independently(?: at random)? (?:from|according to) #", _says(P.IID), ""),
    (r"(?:that )?(?:sum|summing|add up) to #", _sums_to, ""),
    (r"adapted to(?: the filtration)? #", _says(P.ADAPTED), ""),
    (r"measurable wrt #|determined by #", _says(P.MEASURABLE), ""),
    (r"minimi[sz](?:es?|ing) #(?: (?:over|on|in) #)?", _says(P.MINIMISES), ""),
    (r"maximi[sz](?:es?|ing) #(?: (?:over|on|in) #)?", _says(P.MAXIMISES), ""),
    (r"(?:to be (?:chosen|determined|specified|tuned|optimi[sz]ed|fixed)|chosen)"
     r"(?: later| below| shortly)?", _NOTHING, ""),
]  # fmt: skip


def _entry(text: str, meaning: Meaning, of: str, place: Place) -> Entry:
    pattern = re.compile(f"(?:{text.lstrip('~!').replace('#', f'({VALUE})')})(?: |$)")
    is_random = place == "adjective" and bool(pattern.fullmatch("random") or pattern.fullmatch("iid"))
    return Entry(pattern, meaning, place, of, text[0] == "~", text[0] == "!", is_random)


_TABLES: dict[Place, list[tuple[str, Meaning, str]]] = {
    "adjective": _ADJECTIVES,
    "noun": _NOUNS,
    "after": _AFTER,
}
_ENTRIES = {place: [_entry(*row, place) for row in table] for place, table in _TABLES.items()}
_ANY = {place: re.compile("|".join(entry.pattern.pattern for entry in _ENTRIES[place])) for place in _TABLES}


def matching(text: str, position: int, place: Place) -> list[tuple[Entry, re.Match[str]]]:
    """The entry that matches the most words here, if any does."""
    if not _ANY[place].match(text, position):
        return []
    found = [(entry, match) for entry in _ENTRIES[place] if (match := entry.pattern.match(text, position))]
    return [max(found, key=lambda pair: pair[1].end())]


# Adjectives that a comma or "and" may join before their noun.
JOINED = re.compile(
    r"\b(independent|finite|nonempty|symmetric|bounded|convex|closed|compact|positive|nonnegative|continuous"
    r"|differentiable|iid|fixed|centred|centered|real-valued|measurable|smooth|T\d+-\w+) (?:, and|,|and) "
    r"(?=identically|independent|finite|nonempty|symmetric|bounded|convex|closed|compact|positive|nonnegative"
    r"|continuous|differentiable|iid|cent(?:e?red)|real-valued|measurable"
    r"|smooth|(?:non)?(?:in|de)creasing|T\d+-)"
)
