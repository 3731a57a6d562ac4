"""Putting a sentence into the few forms that the rest of the grammar knows.

Words that stand for a formula, as "the variance of T1" and "the event that S1 for all S2" do, become a mark.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from pacproof.papers.context.names import defines, is_name, is_range, subject_of
from pacproof.papers.context.prose.phrases import Phrase
from pacproof.papers.context.prose.words.lexicon import VALUE
from pacproof.papers.context.prose.words.nouns import is_restrictive, read_predicate
from pacproof.papers.math.api import PLACE, exists, filled, for_all, head, latex, letters
from pacproof.papers.math.syntax import (
    AND,
    DOTS,
    EXPECTATION,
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
)

# What takes the place of the words; None leaves them as they are.
_Rule: TypeAlias = str | Callable[[Phrase, re.Match[str]], str | None]

# Where a noun phrase surely ends.
_END = (
    r"(?= [,;:]| (?:and|or|is|are|be|lies?|equals?|exceeds?|satisf\w+|by|as|for|where|with|then|so|has)\b|$)"
)
_STATED = r"[SD]\d+(?: holds?)?"
_BINDER = r"(?:all|every|each|any|some|at least one) (?:[a-z]+ )?[ST]\d+"
_CONDITION = (
    rf"((?:(?:, )?for {_BINDER} (?:, )?(?:we have )?|there (?:is|exists) (?:an? |some )?(?:[a-z]+ )?[ST]\d+ "
    rf"(?:such that|with|for which) )?{_STATED}(?:(?: and(?: that)? {_STATED})+|(?: or {_STATED})+)?"
    rf"(?:(?: simultaneously)? for {_BINDER}(?: and (?:{_BINDER}|S\d+))?(?: simultaneously)?)?)"
    r"(?= [,;:]| (?:and (?:let|define|write|by|T\d+)|is|has|holds|occurs)\b|$)"
)
_NOT_RANDOM = re.compile(r"[SPQDx]_?|\\(nu|mu|pi|rho|mathcal).*")
_ADJECTIVES = (
    r"independent|finite|nonempty|symmetric|bounded|convex|closed|compact|positive|nonnegative|continuous"
    r"|differentiable|iid|cent(?:e?red)|real-valued|measurable|smooth|zero-mean|mean-zero|[TS]\d+-[\w-]+"
)
_METHOD = r"(?:the |our )?(?:[a-z-]+ ){0,3}?(?:R )?"
_OUTCOME = r"(?:equals? |equal to |takes? (?:the )?value |taking (?:the )?value |is |be |are )"
_TUNED = (
    r"(?:chosen|taken|set|picked|selected|calibrated|tuned|designed|normali[sz]ed|(?:re)?scaled|defined)\b"
)
_CHANCE_OF = r"with probability"
_GRANTED = (
    r"(?:(?:which|as|an assumption that) we|and (?:this )?we) (?:[a-z]+ )?"
    r"(?:(?:assume|suppose)(?: this| it| to hold)?|take (?:this |it )?(?:as given|for granted|as an assumption))"
    r"(?: from (?:here|now) on| throughout| below| henceforth| in what follows)?$"
)


def _term(template: str, fits: Callable[[Expr], bool] = lambda _: True) -> _Rule:
    def mark(phrase: Phrase, found: re.Match[str]) -> str | None:
        values = [phrase.formula(each).expr for each in found.groups() if each]
        known = [value for value in values if value is not None and fits(value)]
        return phrase.made(filled(template, *known), found[0]) if len(known) == len(values) else None

    return mark


def _may_be_random(expr: Expr) -> bool:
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


def _of_condition(template: str, before: str = "") -> _Rule:
    def mark(phrase: Phrase, found: re.Match[str]) -> str | None:
        condition = _condition(phrase, found[1])
        return before + phrase.made(filled(template, condition), found[0]) if condition else None

    return mark


def _set(phrase: Phrase, found: re.Match[str]) -> str | None:
    """Only members of a named set can be counted: "rounds t < T" does not say where they start."""
    kind, noun, mark, words = found.groups()
    element, condition = phrase.formula(mark).expr, _condition(phrase, words)
    is_member = isinstance(element, Relation) and element.signs == (r"\in",)
    if element is None or condition is None or is_restrictive(noun) or not is_member:
        return None
    return phrase.made(
        filled(r"|\{A : B\}|" if kind == "number" else r"\{A : B\}", element, condition), found[0]
    )


def _owned(phrase: Phrase, found: re.Match[str]) -> str | None:
    """In "let f be convex and x its minimiser", "its" is the subject before the one that is being named."""
    before = re.sub(r"[TS]\d+ (?:be |is |denotes? |for |as )?$", "", found.string[: found.start()])
    owners = re.findall(r"\b([TS]\d+) (?:be|is|are|denotes?|has|have)\b", before)
    expr = phrase.formula(owners[-1]).expr if owners else None
    subject = subject_of(expr) if expr else None
    fits = subject and (isinstance(subject, Listing) if found[0].startswith("their") else is_name(subject))
    return f"the {found[1]} of {phrase.made(subject, owners[-1])}" if subject and fits else None


def _without_noun(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "At most the radius T1" is "at most T1"."""
    return (
        None
        if is_restrictive(found[0].removeprefix(found[1]).replace("corresponding", ""))
        else f"{found[1]} "
    )


def _over_indices(phrase: Phrase, found: re.Match[str]) -> str | None:
    count = phrase.formula(found[1]).expr
    return f"on {phrase.made(filled('[A]', count), found[1])}" if count else None


def _listed(phrase: Phrase, found: re.Match[str]) -> str:
    return phrase.listed(found[0])


def _surely(phrase: Phrase, found: re.Match[str]) -> str | None:
    return "" if phrase.formula(found[1]).expr == Number("1") else None


def _everywhere(phrase: Phrase, found: re.Match[str]) -> str | None:
    expr = phrase.formula(found[2]).expr
    return found[1] if expr and re.fullmatch(r"\\mathbb\{R\}(\^.*)?", latex(expr)) else None


def _usual_norm(phrase: Phrase, found: re.Match[str]) -> str | None:
    written = re.sub(r"\\(left|right|[,;!])|[ {}$]", "", phrase.formula(found[2]).math.text)
    return found[1] if re.fullmatch(r"\\(\||lVert|Vert)\\cdot\\(\||rVert|Vert)(_2)?", written) else None


def _law(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "i.i.d. Ber(p) variables" are drawn from Ber(p)."""
    expr = phrase.formula(found[2]).expr
    is_law = expr and re.fullmatch(r"\\(math|text|operatorname).*[)\]]", latex(expr))
    return f"{'iid' if found[1] else 'drawn'} from {found[2]}" if is_law else None


def _of_the_set(phrase: Phrase, found: re.Match[str]) -> str | None:
    """In "x in K, a convex set", it is K that is convex."""
    match phrase.formula(found[1]).expr:
        case Relation((_, Symbol() as whole), (r"\in",)):
            return f"{found[1]} , and {phrase.made(whole, found[1])} {found[2]}"
    return None


def _in_argument(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "f(x, z) is convex in x" is said of f(., z)."""
    value, variable = (phrase.formula(found[number]).expr for number in (1, 3))
    match value:
        case Juxtaposed((_, Bracket("(", inside))) if variable and variable in items(inside):
            return f"{phrase.made(replaced(value, variable, PLACE), found[1])} {found[2]}"
    return None


def _conditioning(phrase: Phrase, found: re.Match[str]) -> str | None:
    """That E_t is the mean given the past is what it is taken for anyway."""
    short, given = (phrase.formula(mark).expr if mark else None for mark in found.groups())
    if not isinstance(short, Operator) or short.name != EXPECTATION or not isinstance(short.below, Symbol):
        return None
    template = r"\mathbb{E}_A[\cdot] = \mathbb{E}[\cdot \mid B]"
    return phrase.made(filled(template, short.below, given), found[1]) if given else ""


def _sample(phrase: Phrase, found: re.Match[str]) -> str:
    return f"let {found[1] + ' draws , and ' if found[1] else ''}{found[4]} be {found[2]} {found[3]}"


def _signs(phrase: Phrase, found: re.Match[str]) -> str | None:
    is_half = (expr := phrase.formula(found[3]).expr) and re.sub(r"\W|frac", "", latex(expr)) == "12"
    return f"equally-likely at {found[1]} {found[2] or ''}" if is_half else None


def _complementary(phrase: Phrase, found: re.Match[str]) -> str | None:
    chance, rest = (phrase.formula(mark).expr if mark else None for mark in (found[2], found[4]))
    fits = chance and (not found[4] or rest == filled("1 - A", chance))
    return f"two-point at {found[1]} {found[2]} {found[3]}" if fits else None


def _named_chance(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "With probability p = 1/2" says what p is."""
    expr = phrase.formula(found[2]).expr
    subject = subject_of(expr) if expr and (defines(expr) or is_range(expr)) else None
    return f"{found[1]} {phrase.made(subject, found[2])}{found[3]} ; let {found[2]}" if subject else None


def _chance_of_value(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "X = 1 with probability p". What holds with probability 1 - delta may well be likelier."""
    said, name, value, chance = (phrase.formula(mark).expr if mark else None for mark in found.groups())
    said = Relation((name, value), ("=",)) if name and value else said
    if re.search(r"\b(?:given|condition\w+)\b", found.string) or not chance or r"\delta" in letters(chance):
        return None
    match said:
        case Relation((left, right), ("=",)) if is_name(left) and len(letters(right)) < 2:
            return phrase.made(filled(r"\Pr[A] = B", said, chance), found[0])
    return None


def _absolute(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "With X centred" is "such that X is centred"."""
    reading, expr = read_predicate(found[2]), phrase.formula(found[1]).expr
    has_noun = any(use.entry.place == "noun" and use.words != "real" for use in reading.uses)
    is_said = reading.is_whole and reading.uses and (not has_noun or found[2].startswith(("a ", "an ")))
    is_plain = expr and all(item == DOTS or is_name(item) for item in items(expr))
    is_object = re.search(r"(?:[^e]ed|s|ing|along|together) $", found.string[: found.start()])
    is_object = is_object and not re.search(
        r"(?:variables|vectors|numbers|bounded) $", found.string[: found.start()]
    )
    return f"such that {found[1]} is {found[2]}" if is_said and is_plain and not is_object else None


def _tuned(phrase: Phrase, found: re.Match[str]) -> str | None:
    """What something has been tuned for is assumed."""
    is_argued = re.search(r"\b(?:if|when|since|as|by|then|hence|thus|not|no|suppose|assume)\b", found[1])
    return None if is_argued else f"{found[1].removesuffix(' so').removesuffix(' such')} ; assume "


def _enough(phrase: Phrase, found: re.Match[str]) -> str | None:
    """ "n > 1/q trials suffice" supposes that there are so many."""
    match phrase.formula(found[1]).expr:
        case Relation((Symbol(), _), (">" | r"\ge",)):
            return f"if {found[1]} {found[2]} , then they "
    return None


def _is_index_range(phrase: Phrase, found: re.Match[str]) -> str | None:
    expr = phrase.formula(found[2]).expr
    is_bound = expr and (all(map(is_range, operands(expr, AND))) or " to " in found[0])
    return found[1] if is_bound else None


_GOVERNING = "between of mean variance than on in to from most least is be over values parameters"
_NOT_AFTER = "".join(f"(?<!{word} )" for word in _GOVERNING.split())
_PAIRED = r"\b(T\d+) and (T\d+) (be|are|denote|have)"

# In this order. In a pattern, # is a term, @ a term or a statement, and % any value.
_RULES: list[tuple[str, _Rule]] = [
    (r"\bwith respect to\b", "wrt"),
    (r"\bthan or equal\b", "than-or-equal"),
    (r"\bR (?:, and|and|,) (?=R)", ""),
    (r"\bsuch as\b|\bpossibly (?:with|where)\b|\bother than(?= S)", "like"),
    (r"\b# s\b", r"\1"),
    (r"(^|, |that |and )(?:each|both|all) of (?:the [a-z]+ |the )?#(?= (?:is|are|lies?|has|have"
     r"|satisf))", r"\1\2"),
    (r"\bthe (m[ia][nx]imi[sz]er|projection) # (?=of T)", r"\2 , which is the \1 "),
    (r"(?: ,)? with equality\b.*", ""),
    (r" , (?:for (?:instance|example)|eg|say) (?:an?|the) [a-z -]+$", ""),
    (r"\bthe number # of\b", r"the count \1 of"),
    (r" (?:, )?with probability (?:one|1)\b", ""),
    (r" (?:, )?with probability #", _surely),
    (rf"{_PAIRED} ([^,;]{{0,200}}?)# and #(?: ,)? respectively", r"\1 \3 \4\5 and \2 \3 \4\6"),
    (rf"{_PAIRED} ((?:the|an?) [^,;]{{1,80}}?) and ((?:the|an?) [^,;]{{1,80}}?)(?: ,)? respectively",
     r"\1 \3 \4 and \2 \3 \5"),
    (r"\b((?:expectation|expected value|mean|variance|norm|gradient) of|equal to|equals|at most|at least"
     r"|than|exceeds?)"
     r" the (?:corresponding |same )?(?:[a-z]+ ){1,2}(?<!of )(?<!to )(?<!in )(?<!at )"
     r"(?=T\d+\b(?!-| of))", _without_noun),
    (r"\b(for (?:all |each |every )?S\d+) ; (?=S\d+(?: ,|$))", r"\1 and "),
    (r"\b(assume|suppose) the (?:[a-z]+ )?(?:hypothesis|assumption) that", r"\1"),
    (r"\b(past|history) , which determines #", r"\1 ; \2 is determined by the past"),
    (r"\b(which (?:is|are)) (?:therefore|thus|hence|then|consequently)\b", r"\1"),
    (r"\b(ie|that is|namely|in other words|specifically) , (?=[SD]\d)", r"\1 "),
    (r", meaning(?: that)? (?=[SD]\d)", ", namely "),
    (r"\b((?:suppose|assume) (?:(?![TSD]\d)[a-z-]+ |(?<=round )T\d+ )+), so(?: that)? (?=[ST]\d)", r"\1, specifically "),
    (r"^(suppose [a-z -]+ T\d+ [a-z -]+ ), so(?: that)? (?=S\d)", r"\1, namely "),
    (r"\beven (?:if|when|though) [a-z -]+ , (?=D)", ""),
    (rf"^(.*)\b(?:we have|it holds)\b(.*[SD]\d+) , {_GRANTED}", r"\1we assume\2"),
    (rf"^(?![^SD]*\b(?:not|never|fails?|unless)\b)[^SD]*([SD]\d+) , {_GRANTED}", r"we assume \1"),
    (r"^on (?:the|this) [a-z]+ event (?:, )?(?=we (?:may |can )?assume)", ""),
    (r"\bT\d+-(?:algebra|field)\b|\bsigma-algebra\b", "sigma-field"),
    # Terms in words.
    (r"\bits ((?:unique |global )*(?:mean|expectation|expected value|variance|complement|minimi[sz]er"
     rf"|maximi[sz]er|minimum value|least value|gradient|norm|size|cardinality)){_END}", _owned),
    (rf"\btheir ((?:empirical |sample )?(?:average|sum)|(?:empirical|sample) mean){_END}", _owned),
    (r"\b(the (?:largest|smallest|maximum|minimum) of) the [a-z]+ (?=T)", r"\1 "),
    (rf"\b(?:the|an) indicator(?: random)?(?: variable| function)? of (?:the |an )?event #{_END}",
     _term(r"\mathbb{1}[A]")),
    (rf"(?<=that )# implies #{_END}", _term(r"A \subseteq B", is_name)),
    (r"(?<=distribution )(?:on|over) the # (?:arms|experts|actions|outcomes|classes)\b", _over_indices),
    (rf"\bthe (?:expectation|expected value|mean) of #{_END}", _term(r"\mathbb{E}[A]", _may_be_random)),
    (rf"\bthe variance of #{_END}", _term(r"\mathrm{Var}(A)", _may_be_random)),
    (rf"\bthe gradient of # at #{_END}", _term(r"\nabla A(B)")),
    (rf"\bthe gradients? of (?:each )?#{_END}", _term(r"\nabla A", is_name)),
    (rf"\bthe (?:euclidean )?norm of #{_END}", _term(r"\|A\|")),
    (rf"\bthe (?:absolute value of|cardinality of|number of elements (?:of|in)) #{_END}", _term("|A|")),
    (rf"\bthe complement of #{_END}", _term("A^c", is_name)),
    (rf"\bthe (?:maximum|larger|greater) of # and #{_END}", _term(r"\max\{A, B\}")),
    (rf"\bthe (?:minimum|smaller|lesser) of # and #{_END}", _term(r"\min\{A, B\}")),
    (rf"\bthe (?:maximum|largest) of #{_END}", _term(r"\max\{A\}", lambda each: isinstance(each, Listing))),
    (rf"\bthe (?:minimum|smallest) of #{_END}", _term(r"\min\{A\}", lambda each: isinstance(each, Listing))),
    (rf"\bthe probability of (?:the event )?#{_END}",
     _term(r"\Pr[A]", lambda each: (head(each) or "E")[0] < "a")),
    (rf"\bthe probability (?:of the event )?that {_CONDITION}", _of_condition(r"\Pr[A]")),
    (rf"\b(?:the|an) indicator(?: random)?(?: variable)? (?:of |for )?(?:the event )?(?:that )?{_CONDITION}",
     _of_condition(r"\mathbb{1}[A]")),
    (rf"(?<!on )(?<!under )\bthe (?:[a-z]+ )?event (?:that|where|when|[oi]n which) {_CONDITION}",
     _of_condition(r"\{A\}", "the event ")),
    (r"\bthe (set|class|collection|family|subset|number) of (?:all |those )?(?:the )?((?:[a-z]+"
     r" ){0,2})(S\d+) "
     rf"(?:with|such that|for which|satisfying|where|[oi]n which) {_CONDITION}", _set),
    # Properties that take their constant afterwards.
    (r"\b(lipschitz(?:[ -]continuous)?|smooth|strongly[ -]convex|subgaussian)((?: random)?(?: [a-z]+)??) "
     r"with (?:a |the )?(?:lipschitz |smoothness |strong[ -]convexity )?(?:constant|parameter|modulus) @",
     r"\3-\1\2"),
    (r"\b(convex|concave|smooth|lipschitz|continuous|differentiable) (?:on|over)(?: all of)? #", _everywhere),
    (r"\b(convex|smooth|lipschitz|continuous) (?:wrt|in|for) the (?:euclidean|usual) norm(?: T\d+)?", r"\1"),
    (r"\b(convex|smooth|lipschitz|continuous) (?:wrt|in)(?: the norm)? #", _usual_norm),
    (r"\bwhose (gradients?|eigenvalues|norms?) (?:is|are|(?:all )?lie) (?=bounded|at most|in )", r"with \1 "),
    (r"\bwhose gradients? (?:is|are) (@-lipschitz)(?: continuous)?", r"with \1 gradient"),
    (r"\bwhose (mean|expected value|expectation|variance|parameter|value) is\b", r"with \1"),
    (r"\b# ((?:is|be|are) (?:[\w-]+ ){0,3}(?:convex|concave|[TS]\d+-[a-z-]+)) (?:in|wrt"
     r"|as a function of) #", _in_argument),
    (r"\b# (?:is|denotes?|be|for|to denote|stands for) (?:the )?(?:conditional )?(?:expectation"
     r"|mean)(?: operator)? "
     r"(?:given|conditioned on|conditional(?:ly)? on|wrt) (?:(?:the [a-z-]+ )?#|[a-z ]*(?:past|history"
     r"|before|up to)[a-z ]*(?:T\d+)?)",
     _conditioning),
    (r"\b(S\d+) , (an? (?:[a-z-]+ ){0,3}(?:set|class|family|subset of T\d+))(?= [,;]|$)", _of_the_set),
    # Distributions.
    (r"\b(?:draw|sample|observe|collect|have|(?:are )?given|consider) (?:T\d+ |(S\d+) )?(iid|independent) "
     r"((?:[a-z]+ ){1,3})# (?=from|with|in |drawn|taking)", _sample),
    (r"\b(?:comes?|arrives?) independently from", "are iid from"),
    (r"\b(?:iid|independent)((?: [a-z]+){0,2}) from an? (?:common |unknown |fixed )?distribution (?=with"
     r"|on|supported)",
     r"iid\1 "),
    (r"\band support(?:ed)? in\b", "and values in"),
    (r"\b(bernoulli(?: [a-z]+){0,2}) with (?:success )?probability(?: of success)?", r"\1 with mean"),
    (r"\b(binomial(?: [a-z]+){0,2} with parameters) # and #", r"\1 \2 to \3"),
    (r"(?:\b(iid|independent)|\ban?) #(?:-distributed)? (?:random )?variables?", _law),
    (rf"(?:that |each )?\b{_OUTCOME}% {_CHANCE_OF} # (?:, )?and (?:to )?% (?:otherwise|{_CHANCE_OF} #)",
     _complementary),
    (rf"(?:that |each )?\b(?:{_OUTCOME}|tak(?:es?|ing) (?:the )?values )#(?: (?:and|or) #)? "
     r"with equal (?:probabilit\w+|chance)", r"equally-likely at \1 \2"),
    (rf"(?:that |each )?\b(?:{_OUTCOME}|tak(?:es?|ing) (?:the )?values )#(?: (?:and|or) #)? "
     rf"(?:, )?(?:each )?{_CHANCE_OF} #(?: each)?(?= [,;]|$)", _signs),
    (r"\b(tak(?:es?|ing) (?:only )?(?:the )?values) % (?:and|or) %(?= [,;]|$)", r"\1 among \2 \3"),
    (r"\b(events?) (?:that |which )?(?:holds?|occurs?|occurring|holding) with probability", r"\1 of chance"),
    (r"\b(events?(?: ,)?(?: each)? (?:of|with)|events? T\d+ ha(?:s|ve)|T\d+ ha(?:s"
     r"|ve)) probability\b", r"\1 chance"),
    (r"\b(with probability) (S\d+)([^;]*)$", _named_chance),
    (rf"(?:\b(S\d+)|\b# (?:equals|takes the value) #) {_CHANCE_OF} #(?= [,;]| and |$)", _chance_of_value),
    (r"\b(?:two|three) independent [a-z]+s (?:give|yield|produce|return|report) (?:[a-z]+ )?(T\d+ and T\d+)"
     r"(?: of the [a-z ]+)?(?= ,|$)", r"let \1 be independent"),
    (r"\bindependently and uniformly|\buniformly and independently", "independently uniformly"),
    (r"\b(?:we )?(?:draw|sample|pick|choose|select) (?:an? |the )?(?:[a-z]+ ){0,2}# "
     r"(?=independently|uniformly|iid)", r"let \1 be drawn "),

    # A range that an operation runs over says nothing of its variable.
    (r"\b((?:sum|summing|summed|averag\w+|integrat\w+|(?:m[ia][nx]|opt)imi[sz]\w+|supremum|infimum|maximum"
     r"|minimum"
     r"|union bound|adding)(?: [a-zR]+){0,4}?) (?:over|for|from)(?: all| the)?(?: [a-z]+)? (S\d+)"
     r"(?: to [TS]\d+)?",
     _is_index_range),
    # Other ways to say "let", "suppose" and "for some".
    (r"\b(?:is|are) (?:m[ia][nx]imi[sz]ed|optimi[sz]ed|attained|achieved|smallest|largest|optimal) "
     r"(?:at|by|for|when)(?: the choice| taking| choosing| setting)? (?=S)", "; choosing "),
    (r"\b(?:evaluat(?:e|ing)|speciali[sz](?:e|ing))(?: this| it| R)? (?:at|to) (?=S)", "choosing "),
    (r"\b(?:suffices|enough|remains) to (?:consider|treat|handle|assume|(?:prove|show|check) (?:it|this|R"
     r"|the \w+) (?:for|when))(?: the case)?(?: that| where| when| of)? (?=S)", "; suppose "),
    (r"\b(?:restrict|confine) (?:our )?(?:attention|ourselves) to(?: the case)?(?: where)? (?=S)", "assume "),
    (rf"\b(?:suppose|assume|if|when)(?: that)? (?:we run {_METHOD}|{_METHOD}(?:is run|runs"
     rf"|is used) )(?=with|for)",
     "consider "),
    (r"\b(denote|abbreviate|write) # (?:by|as) #( and # (?:by|as) #)", r"\1 \3 for \2 and \6 for \5"),
    (r"\b(T\d+ for [a-z ]*T\d+) and (?=T\d+ for)", r"\1 , and "),
    (r"; the (?:optimum|optimal (?:choice|value)|m[ia][nx]imi[sz]er) is (?:at )?(?=S)", "choosing "),
    (r"\b(?:denote|abbreviate|shorten) # (?:by|as|to) #", r"denote \2 for \1"),
    (r"\b(assume|suppose)(?: that)? (?:the|an?) (?:[a-zT\d-]+ ){0,3}(?:condition"
     r"|constraint) (?:that )?(?=[SD])", r"\1 "),
    (r"\b(?:impose|(?:only )?(?:consider|treat)(?: only)?(?= the regime)|(?:focus on|work in|stay in))"
     r"(?: the| an?)?(?: [a-z-]+){0,2}? (?:condition|constraint"
     r"|regime"
     r"|assumption|case)s?(?: that| where)? (?=[SD])", "assume "),
    (r"^(?:our|the|a) (?:[a-z]+ ){0,2}(?:assumption|hypothesis)(?: on [a-zT\d"
     r" ]{1,30}?)? is(?: that)? (?=[SD])", "we assume "),
    (r"\b(?:is|are) (?:assumed|supposed|required|chosen|taken) to (?:satisfy|obey) (?=D)", "; we assume "),
    (rf"^([^SD,]*\b(?:is|are|was|were|been) (?:{_TUNED}[^SD,]*?(?: ,)? (?:so|such)"
     r"|[a-z]+ enough(?: so)?)) (?:that|to (?:ensure|guarantee)(?: that)?) (?=[SD]|for )", _tuned),
    (r"^all (?:that )?we (?:need|use|require)(?: to know)? (?:about|of|from) [^:SD]*:", "we assume"),
    (r"\bafter (S\d+ [a-z]+s)(?= [^SD]*\bwhere [^D]*$)", r"with \1 ,"),
    (r"\b(?:if|when) (S\d+)([^;]*\b(?:assume|suppose)(?: [a-z]+){0,3}? )(?:that )?"
     r"(?:this|it) (?:is (?:the case|so)|holds)", r"\2\1"),
    (r"^(?:then )?(?:an? [a-z]+ of )?(S\d+) ((?:[a-z]+ )?[a-z]+s) "
     r"(?=are (?:enough|sufficient)|suffices?|[a-z]+s? (?:the|an?|that) )", _enough),
    (r"\bfor (?:each|every|all|any) (?:one )?of the (?=S\d+ [a-z]+s\b)", "with "),
    (r"\b(?:after|with an? [a-z]+ of size) (S\d+(?: [a-z]+s)?)(?= ,| we | it | the | [SD])", r"provided \1"),
    (r"^an? [a-z]+ of size (S\d+) (?:suffices|is (?:enough|sufficient)) (?:for|to (?:ensure"
     r"|guarantee))(?: that)?",
     r"if \1 , then"),
    (r"^some ((?:[a-z]+ )?[ST]\d+) (?:has|satisfies)", r"for some \1 ,"),
    (r"\bfor (S\d+ (?:iterations|steps|rounds|epochs|episodes))", r"with \1"),
    (r"\bset # to (?=[TS])", r"set \1 to be "),
    (r"\b(?:where|with) @ (?:is |are |denotes )?(?:an? |some )?(?:positive )?"
     r"(?:universal|absolute|numerical|suitable|sufficiently \w+) (?:positive )?constants?", r"for some \1"),
    (r"(?<=D)(\d+(?: ,)?) (?:given|granted) that\b", r"\1 provided"),
    (r"^((?:(?!there ).)*) , for which (?=D)", r"\1 , hence "),
    (r"\bor(?: ,)? equivalently\b", "; equivalently"),
    (r" , (?:valid|true|which (?:holds|is (?:valid|true)))(?= for | if | when| provided | as long )", ""),
    (r"(?<!and )\bwith (?:each )?# (?!and |such |where |for )([^,;]+?)(?= [,;]| and |$)", _absolute),
    # Where "and", "or" and commas join no clauses.
    (rf"{_NOT_AFTER}\bT\d+(?: , T\d+){{0,9}} (?:, and|and|,) T\d+"
     r"(?= (?:be|are|denote|have|satisfy|with|such|in|we|for|D\d+)\b| [,:]|$)", _listed),
    (r"\b# ((?:are|denote) [^TSD;]*) ; (?:both|all|they) are\b", r"\1 \2 ; \1 are"),
    (r"\bbetween % and %", r"between \1 to \2"),
    (r"\beither (?=S\d+ (?:, )?or S)", ""),
    (r"\beither % or %(?= [,;]|$)", r"among \1 \2"),
    (r"\b# , (S\d+) , ((?:be|are|is|denote) [^,;]*?)(?= [,;]|$)", r"\1 \3 for \2"),
    (rf"\b({_ADJECTIVES}|fixed) (?:, and|,|and) (?=identically|(?:non)?(?:in|de)creasing"
     rf"|{_ADJECTIVES})", r"\1 "),
]  # fmt: skip


@cache
def _compiled() -> list[re.Pattern[str]]:
    marks = {"#": r"(T\d+)\b(?!-)", "@": r"([TS]\d+)\b", "%": f"({VALUE})"}
    return [re.compile(re.sub("[#@%]", lambda found: marks[found[0]], pattern)) for pattern, _ in _RULES]


def paraphrased(phrase: Phrase) -> str:
    text = " ".join(phrase.text.split())
    for pattern, (_, rule) in zip(_compiled(), _RULES, strict=True):

        def replacement(found: re.Match[str], rule: _Rule = rule) -> str:
            new = found.expand(rule) if isinstance(rule, str) else rule(phrase, found)
            return found[0] if new is None else new

        text, count = pattern.subn(replacement, text)
        text = " ".join(text.split()) if count else text
    return text
