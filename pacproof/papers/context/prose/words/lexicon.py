"""The words that describe mathematical objects, and what each says of its subject."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, TypeAlias

from pacproof.papers.context.prose.patterns import Table
from pacproof.papers.context.prose.words import senses as m
from pacproof.papers.context.prose.words.senses import ONE, ZERO, Meaning, both, compares, just, says, states
from pacproof.papers.math.api import filled
from pacproof.papers.math.syntax import Expr, Number, Operation
from pacproof.papers.math.syntax import Property as P

Place: TypeAlias = Literal["adjective", "noun", "after"]

VALUE = r"(?:[TS]\d+|zero|(?:one|a)[ -](?:half|third|quarter)|one|two|\d{1,9}(?: / \d{1,9})?)"
_NUMBERS = {"zero": "0", "one": "1", "two": "2"}
_PARTS = {"half": "1 / 2", "third": "1 / 3", "quarter": "1 / 4"}


@dataclass(frozen=True)
class Entry:
    meaning: Meaning
    place: Place
    of: str = ""  # an adjective holds only of nouns of these kinds; a noun has one kind
    is_partial: bool = False  # the words say more than the meaning does
    is_safe: bool = False  # an adjective that holds even before a noun that is unknown
    is_random: bool = False  # an adjective that makes its noun a random thing
    binds: bool = False  # its second value may name a variable of the first


def number(text: str) -> Expr:
    text = next((fraction for word, fraction in _PARTS.items() if word in text), text)
    if "/" in text:
        above, _, below = text.partition(" / ")
        return Operation(r"\frac", (Number(above), Number(below)))
    return Number(_NUMBERS.get(text, text))


NOTHING, CONSTANT = says(), says(P.FIXED)
_CENTRED = says(P.HAS_MEAN, values=(ZERO,))
_UNIT_VARIANCE = says(P.HAS_VARIANCE, values=(ONE,))
_DRAWS = r"(?:draws|samples|examples|observations|points|copies)"
_DRAWN = r"(?:drawn|sampled|chosen|picked|selected|generated)"
_IID = r"(?:iid|independent(?:ly)? identically distributed|independently identically)"
_LEAST = r"(?:least|smallest|(?:global )?minimum|minimal|optimal) value|(?:global )?minimum|infimum"
_AT_MOST = (
    r"(?:(?:is |are )?(?:at most|no (?:more|larger|greater) than|(?:uniformly )?bounded (?:above )?by))"
)
_FUNCTION = "function thing"
_ON = r"(?: (?:on|over) #)?"

# A pattern, its meaning, and the kinds of noun that it can stand before ("" for any).
# Before a pattern, ~ marks a partial meaning and ! a safe adjective.
_ADJECTIVES: list[tuple[str, Meaning, str]] = [
    (r"(?:symmetric )?(?:positive[ -]semidefinite"
     r"|psd|nonnegative[ -]definite)", says(P.SEMIDEFINITE), "matrix"),
    (r"(?:strictly )?positive[ -]definite", says(P.DEFINITE), "matrix"),
    (r"(?:strictly )?positive", says(P.POSITIVE), "number random function sequence thing"),
    (r"!nonnegative", says(P.NONNEGATIVE), "number random function sequence thing"),
    (r"(?:strictly )?negative", compares("<", ZERO), "number"),
    (r"nonpositive", compares(r"\le", ZERO), "number random"),
    (r"nonzero", compares(r"\ne", ZERO), "number vector"),
    (r"even(?= integer| number| positive|$)", states(r"F / 2 \in \mathbb{Z}"), "number"),
    (r"odd(?= integer| number| positive|$)", states(r"(F - 1) / 2 \in \mathbb{Z}"), "number"),
    (r"distinct", m.of_pair(r"A \ne B"), ""),
    (r"(?:h\w+lder )?conjugate(?= exponents|$)", m.of_pair(r"1 / A + 1 / B = 1"), "number"),
    (r"real(?:[ -]valued)?(?= random variable)", says(P.REAL_VALUED), "random"),
    (r"real(?= (?:constant|parameter|coefficient|factor|exponent)s?\b)", says(P.REAL_VALUED), "number"),
    (r"real[ -]valued(?=$| with| loss| objective)", says(P.REAL_VALUED), ""),
    (r"real[ -]valued|real(?= (?!numbers?|and|in|with)[a-z])|scalar(?= (?:random|function))", NOTHING, ""),
    (r"integer[ -]valued", says(P.INTEGER), "random"),
    (r"arbitrary|generic|particular|known|unknown|new|further|given(?= [a-z]+ [TS]|$)|target|underlying"
     r"|suitable|appropriate|input|initial|current|discrete(?= random| distrib| probab)", NOTHING, ""),
    (r"measurable|(?:square[ -])?integrable|also|again|now|still|always|almost surely|clearly", NOTHING, ""),
    (r"closed(?= (?:bounded |nonempty )?convex)|(?<=convex )closed|unique(?= (?:global )?m[ia])",
     NOTHING, ""),
    (r"~compact", says(P.BOUNDED), "set"),
    (r"!deterministic|nonrandom|fixed",  says(P.FIXED), ""),
    (r"finite", says(P.FINITE), "set"),
    (r"!nonempty", says(P.NONEMPTY), ""),
    (r"(?:pairwise |mutually )?disjoint|mutually exclusive", says(P.DISJOINT), "set event"),
    (r"!bounded(?! (?:by|above|below|from|in|away))", says(P.BOUNDED), "random function sequence set thing"),
    (rf"(?:{_DRAWN} )?{_IID}(?: {_DRAWS})?(?: {_DRAWN})? (?:from|according to) #", says(P.IID), ""),
    (rf"independent(?:ly)?(?: {_DRAWS})?(?: {_DRAWN})(?: from| according to) #"
     r"|independent (?:draws|samples) from #", says(P.IID), ""),
    (rf"(?:independent|{_IID}) copies of #", says(P.COPIES_OF), ""),
    (f"!{_IID}", says(P.IID), ""),
    (r"(?:mutually |jointly )?independent"
     r"(?! of| from| given| conditional)", says(P.INDEPENDENT), "random event thing vector sequence number"),
    (r"identically distributed$", m.alike, "random"),
    (r"symmetric(?= random variable)", m.symmetric, "random"),
    (r"uncorrelated", m.of_pair(r"\mathbb{E}[A \cdot B] = \mathbb{E}[A] \cdot \mathbb{E}[B]"), "random"),
    (r"rademacher|(?:uniform|random|uniformly random|symmetric|fair)(?: random)?(?= signs?)",
     says(P.RADEMACHER), "random"),
    (r"(?:drawn from (?:the|a) )?bernoulli(?: random)?"
     r"(?: variables?| variates?| trials| distribution)? (?:with|of) (?:common )?"
     r"(?:mean|parameter|expected value|expectation|bias) #|bernoulli-#", says(P.BERNOULLI), ""),
    (r"bernoulli(?! bandit| arm)", says(P.BERNOULLI), "random"),
    (r"binary|boolean", says(P.VALUES_IN, values=(filled(r"\{0, 1\}"),)), "random"),
    (r"~binomial(?: random)?(?: variable)? with parameters # to #",
     both(just(P.RANDOM), states(r"\mathbb{E}[F] = A \cdot B", r"\mathrm{Var}(F) = A \cdot B \cdot (1 - B)",
                                 r"0 \le F \le A")), ""),
    (rf"(?:distributed |{_DRAWN} )?uniform(?:ly)?(?: distributed| at random| random| {_DRAWN})? "
     r"(?:on|over|in|from|among) #", says(P.UNIFORM), ""),
    (rf"(?:{_DRAWN} )?independently uniformly(?: at random)? (?:on|over|in|from) #",
     both(just(P.INDEPENDENT), says(P.UNIFORM)), ""),
    (r"cent(?:e?red)|zero[ -]mean|mean[ -]zero", _CENTRED, "random vector"),
    (r"unit[ -]variance", _UNIT_VARIANCE, "random"),
    (r"!random|data-dependent", says(P.RANDOM), ""),
    (r"~standard (?:normal|gaussian)(?= random variable| variable|$)",
     both(_CENTRED, _UNIT_VARIANCE), "random"),
    (r"~(?:normal|gaussian)(?= random variable| variable| noise| with|$)", says(P.RANDOM), "random"),
    (r"~poisson(?:[ -]distributed)?(?: random)?(?: variable)? with (?:mean|rate|parameter) #",
     both(just(P.RANDOM), states(r"\mathbb{E}[F] = A", r"\mathrm{Var}(F) = A", r"F \ge 0")), ""),
    (r"~exponential(?:ly distributed)?(?: random)?(?: variable)? with rate #",
     both(just(P.RANDOM), states(r"\mathbb{E}[F] = 1 / A", r"\mathrm{Var}(F) = 1 / A^2", r"F \ge 0")), ""),
    (r"independent copy of #", both(says(P.COPIES_OF), says(P.INDEPENDENT_OF)), ""),
    (r"#-subgaussian", m.subgaussian, "random"),
    (r"subgaussian(?: random)?(?: variables?)? with (?:variance (?:proxy|factor|parameter)|proxy variance) #",
     m.has_proxy, ""),
    (r"#-measurable", says(P.MEASURABLE), ""),
    (r"predictable", m.known_before, ""),
    (r"#-adapted", says(P.ADAPTED), ""),
    (r"#-valued", says(P.VALUES_IN), "random function sequence thing"),
    (rf"#-strongly[ -]convex{_ON}", says(P.STRONGLY_CONVEX), _FUNCTION),
    (rf"#-smooth{_ON}", says(P.SMOOTH), _FUNCTION),
    (rf"#-lipschitz(?:[ -]continuous)?{_ON}", m.lipschitz, _FUNCTION),
    (r"nonexpansive", says(P.LIPSCHITZ, values=(ONE,)), _FUNCTION),
    (rf"convex{_ON}", says(P.CONVEX), "function set thing"),
    (rf"concave{_ON}", says(P.CONCAVE), _FUNCTION),
    (r"~(?:strictly|strongly) convex", says(P.CONVEX), "function"),
    (r"~(?:strictly|strongly) concave", says(P.CONCAVE), "function"),
    (r"(?:twice )?(?:continuously )?differentiable", says(P.DIFFERENTIABLE), _FUNCTION),
    (r"(?:monotone |monotonically )?nondecreasing", says(P.NONDECREASING), "function sequence number"),
    (r"(?:monotone |monotonically )?nonincreasing", says(P.NONINCREASING), "function sequence number"),
    (r"~(?:strictly |monotone |monotonically )?increasing",
     says(P.NONDECREASING), "function sequence number"),
    (r"~(?:strictly |monotone |monotonically )?decreasing",
     says(P.NONINCREASING), "function sequence number"),
    (r"unit(?=[ -](?:norm |length )?vector)(?:[ -]norm|[ -]length)?", says(P.UNIT), "vector"),
    (r"symmetric", says(P.SYMMETRIC), "matrix"),
    (r"orthogonal(?= matri)", says(P.ORTHOGONAL), "matrix"),
    (r"orthogonal(?= (?:unit )?vectors|$)", m.of_pair(r"\langle A, B \rangle = 0"), "vector"),
    (r"idempotent", states("F F = F"), "matrix"),
    (r"invertible|nonsingular", says(P.INVERTIBLE), "matrix"),
    (r"(?:T\d+|square)(?= (?:\w+ ){0,3}matri)|T\d+-dimensional(?= (?:\w+ )?vector)", NOTHING, ""),
    (r"T\d+(?= (?:iid|independent))", NOTHING, ""),
]  # fmt: skip

_ROLES = (
    r"(?:time )?horizon|(?:learning )?rate|step[ -]?size|radius|accuracy|budget|scale|exponent"
    r"|confidence(?: level| parameter)?|tolerance|failure probability"
    r"|discount(?: factor)?|margin|threshold|precision|temperature|weight"
    r"|coefficient|level|factor|value|quantit(?:y|ie)|parameter|(?:universal |absolute |numerical )?constant"
)
_WITH_RESPECT = r"(?:wrt|adapted to|for|relative to)(?: the| a)?(?: filtration)? #"
_CHARACTERISED = (
    r"\forall x : F(x) \in A",
    r"\forall x : \forall y \in A : \|F(x) - y\|^2 \le \|x - y\|^2",
    r"\forall x : \forall y \in A : \langle x - F(x), y - F(x) \rangle \le 0",
    r"\forall x, y : \|F(x) - F(y)\| \le \|x - y\|",
)
_NOUNS: list[tuple[str, Meaning, str]] = [
    (r"integers?|whole numbers?", says(P.INTEGER), "number"),
    (r"natural numbers?", says(P.NATURAL), "number"),
    (r"real numbers?|reals?|numbers?(?! of)|scalars?", says(P.REAL), "number"),

    (r"(?<!ising )(?<!izing )(?:constants|(?:universal |absolute |numerical )?constant)$",
     CONSTANT, "number"),
    (rf"(?:{_ROLES})s?(?! of (?!the [a-z -]+$))", NOTHING, "number"),
    (r"target (?:loss|error|value|level|accuracy)", says(P.FIXED), "number"),
    (r"probabilit(?:y|ies)(?=$| [TS])", states(r"0 \le F \le 1"), "number"),
    (r"multiple of #", states(r"F / A \in \mathbb{Z}"), "number"),
    (r"rounds?|iterations?|epochs?|episodes?|time steps?|sample size|batch size|dimension(?! of)",
     m.counts, "number"),
    (r"(?:total )?number of [a-z]+s$", says(P.INTEGER, P.NONNEGATIVE), "number"),
    (r"~(?:total )?number(?= of)|count$", says(P.INTEGER, P.NONNEGATIVE), "number"),
    (r"ind(?:ex|ices)|arms?|actions?|points?|elements?|inputs?|iterates?"
     r"|hypothes[ie]s|loss(?:es)?|objective|errors?|updates?|target|slope|comparator|classifiers?|predictors?"
     r"|rewards?|costs?|labels?|scores?|responses?|features?"
     r"|examples?|experts?|players?|states?", NOTHING, "thing"),
    (r"(?:element|member) of #", m.member, "thing"),
    (r"(?:column )?vectors?", says(P.VECTOR), "vector"),
    (r"rows? of the (?:linear )?system", NOTHING, "vector"),
    (r"(?:probability vectors?|vectors? of probabilities)(?: (?:on|over) #)?", m.probabilities, "vector"),
    (r"(?:probability|unit|standard) simplex", NOTHING, "set"),
    (r"(?:arm|action|expert|index|hypothesis|rule|point) (?:with|of) the (?:largest|highest"
     r"|greatest)(?: [a-z]+){0,2} #",
     says(P.MAXIMISES), "thing"),
    (r"(?:arm|action|expert|index|hypothesis|rule|point) (?:with|of) the (?:smallest|lowest"
     r"|least)(?: [a-z]+){0,2} #",
     says(P.MINIMISES), "thing"),
    (r"#-contraction(?: mapping)?(?! in | wrt )", says(P.LIPSCHITZ), "function"),
    (r"identity(?: matrix)?(?! function| map)", says(P.IDENTITY), "matrix"),
    (r"(?:orthogonal projec(?:tion|tor)(?: matrix)?|projection matrix)(?! of| onto [TS])",
     says(P.PROJECTION), "matrix"),
    (r"(?:euclidean |orthogonal )?projection(?: operator| map)? on(?:to)? #",
     states(*_CHARACTERISED), "function"),
    (r"(?:euclidean |orthogonal )?projection of # on(?:to)? #",
     states(r"F \in B", r"\forall y \in B : \|F - A\| \le \|y - A\|",
            r"\forall y \in B : \langle A - F, y - F \rangle \le 0"), "vector"),
    (r"subgradient of # at #", states(r"\forall y : A(y) \ge A(B) + \langle F, y - B \rangle"), "vector"),
    (r"(?:stationary|critical) point of #", states(r"\nabla A(F) = 0"), "thing"),
    (r"~fixed point|data ?sets?", NOTHING, "thing"),
    (r"fixed point of #", states("A(F) = F"), "thing"),
    (r"eigenvector of # (?:with|for)(?: the)? eigenvalue #",
     states(r"A F = B \cdot F", r"F \ne 0"), "vector"),
    (r"matri(?:x|ces)", says(P.MATRIX), "matrix"),
    # What need not commute is treated as a matrix, and the words stay unread.
    (r"~(?:group elements?|elements? (?:of|in) (?:an?|the|some) (?:\w+ )?(?:group|ring|algebra|monoid)"
     r"|linear operators?)", says(P.MATRIX), "matrix"),
    (r"~hessians?|jacobians?|laplacians?|preconditioners?|generators?(?= of)|covariances?(?! of T| between)",
     m.matrix_if_capital, "matrix"),
    (r"~(?:eigenvalues?|roots?|poles?)(?= of (?:the|an?) "
     r"(?:jacobian|transition|companion|iteration|characteristic))",
     states(r"F \in \mathbb{C}"), "thing"),
    (r"subsets? of #", compares(r"\subseteq"), "set"),
    (r"(?:hypothesis |concept |function |index )?(?:sets?|class(?:es)?)"
     r"|famil(?:y|ies)|collection|domain", says(P.SET), "set"),
    (r"~partition", says(P.DISJOINT), "set"),
    (r"events?", says(P.EVENT), "event"),
    (r"(?:(?:probability )?distributions?|probability measures?|priors?|posteriors?) "
     r"(?:on|over) #", says(P.DISTRIBUTION), "distribution"),
    (r"(?:probability )?distributions?"
     r"|probability measures?|prior|posterior", says(P.DISTRIBUTION), "distribution"),
    (r"probability mass functions? (?:on|over) #", says(P.DISTRIBUTION), "distribution"),
    (r"real(?:[ -]valued)? (?:functions?|maps?)(?: (?:defined )?on #)?", says(P.REAL_FUNCTION), "function"),
    (r"functions? (?:defined )?on #", says(P.FUNCTION), "function"),
    (r"(?:functions?|maps?|mappings?) from # (?:in)?to #", states(r"F : A \to B"), "function"),
    (r"(?:loss |objective )?functions?|maps?|mappings?", says(P.FUNCTION), "function"),
    (r"~operators?|transformations?|functionals?", says(P.FUNCTION), "function"),
    (r"~(?:effective|expected|average|mean|intrinsic|statistical|fractal|fractional|equivalent|weighted)"
     r" (?:dimension|number(?: of [a-z]+)?|count|(?:sample|batch) size|rank)", NOTHING, "number"),
    (r"sequences?", NOTHING, "sequence"),
    (r"signs?|variables?|variates?|draws|samples?|observations|copies", NOTHING, "random"),
    (r"baselines?|returns?(?=$| with)|payoffs?", NOTHING, "random"),
    (r"noises?(?: terms?| variables?)?(?! level| scale| rate| para| varia)", NOTHING, "random"),
    (r"indicators?(?: random)?(?: variables?)?", says(P.INDICATOR), "random"),
    (r"unbiased estimat(?:e|or)s? (?:of|for) #", m.unbiased, "random"),
    (rf"martingale[ -]differences?(?: sequence)? {_WITH_RESPECT}",
     m.martingale("=", of_differences=True), "random"),
    (r"~martingale[ -]differences?(?: sequence)?", _CENTRED, "random"),
    (rf"martingale {_WITH_RESPECT}", m.martingale("="), "random"),
    (rf"supermartingale {_WITH_RESPECT}", m.martingale(r"\le"), "random"),
    (rf"submartingale {_WITH_RESPECT}", m.martingale(r"\ge"), "random"),
    (r"sigma-field", NOTHING, "thing"),
    (r"filtration", says(P.FILTRATION), "thing"),
    (r"(?:global )?minimi[sz]er of #(?: (?:over|on|in) #)?", says(P.MINIMISES), "thing"),
    (r"(?:global )?maximi[sz]er of #(?: (?:over|on|in) #)?", says(P.MAXIMISES), "thing"),
    (rf"(?:{_LEAST}) of #(?! on| over)", says(P.LEAST_VALUE), "number"),
    (r"(?:uniform )?(?:upper )?bound (?:on|for)(?: the [a-z]+| all| every| each)? #",
     m.bounds(r"\le"), "number"),
    (r"(?:uniform )?lower bound (?:on|for)(?: the [a-z]+| all| every| each)? #", m.bounds(r"\ge"), "number"),
    (r"complex numbers?", states(r"F \in \mathbb{C}"), "thing"),
    (r"~stopping times?", says(P.RANDOM), "random"),
]  # fmt: skip

_HAVING = r"(?:(?:has|have|having|with|of) )?(?:a |an |the )?(?:common |same |finite )?"
_NORM = r"(?:euclidean )?(?:norms?|lengths?)"
_TAKES = r"(?:(?:takes?|taking|with|having) )?"
_CHANCE = r"(?:has|have|having|of|with)"
_AFTER: list[tuple[str, Meaning, str]] = [
    (r"(?:of )?at most #|(?:no|not|never) (?:more|greater|larger|bigger) than #|(?:does not|never) exceeds? #"
     r"|not exceeding #|(?:less|smaller) than-or-equal to #|"
     r"(?:upper[ -]bounded|bounded (?:from )?above) by #", compares(r"\le"), ""),
    (r"(?:of )?at least #|(?:no|not|never) (?:less|smaller) than #|(?:greater|larger) than-or-equal to #"
     r"|(?:lower[ -]bounded|bounded (?:from )?below) by #", compares(r"\ge"), ""),
    (r"~(?:uniformly )?bounded by #", compares(r"\le"), ""),
    (r"(?:bounded by|at most) # in (?:absolute value|magnitude|modulus)"
     r"|bounded in (?:absolute value|magnitude|modulus) by #"
     r"|(?:does not|never) exceeds? # in (?:absolute value|magnitude|modulus)"
     rf"|{_HAVING}(?:absolute value|magnitude) {_AT_MOST} #", states(r"|F| \le A"), ""),
    (rf"(?:bounded by|at most|(?:does not|never) exceeds?) # in {_NORM}|bounded in {_NORM} by #"
     rf"|{_HAVING}{_NORM} {_AT_MOST} #"
     r"|(?:lies? |lying )?in the (?:euclidean |closed )*ball of radius #(?! (?:around|cent|about))",
     states(r"\|F\| \le A"), ""),
    (r"(?:lies? |lying )?in the (?:euclidean |closed )*unit ball", states(r"\|F\| \le 1"), ""),
    (rf"{_HAVING}unit (?:norm|length)|(?:lies? |lying )?on the unit sphere", says(P.UNIT), ""),
    (rf"{_HAVING}{_NORM} #", states(r"\|F\| = A"), "vector thing"),
    (r"(?:orthogonal|perpendicular|at right angles) to #", states(r"\langle F, A \rangle = 0"), ""),
    (r"(?:strictly )?(?:(?:less|smaller) than|below) #", compares("<"), ""),
    (r"(?:strictly )?(?:(?:greater|larger|bigger|more) than|above|exceeds?|exceeding) #", compares(">"), ""),
    (r"(?:equals?|equal to) #", compares("="), ""),
    (r"(?:lies? )?strictly between # to #", m.between("<"), ""),
    (r"(?:(?:lies?|lying|bounded|takes? values|taking values) )?between # to #", m.between(r"\le"), ""),
    (rf"{_TAKES}(?:its |their )?values in(?: the (?:unit )?interval)? #"
     r"|supported (?:on|in) #|bounded (?:in|within) #|(?:maps?|mapping) into #|with range (?:in )?#",
     says(P.VALUES_IN), ""),
    (r"(?:(?:lies?|lying|falls?) )?in(?: the (?:unit |open |closed )?(?:interval|set|range))? #"
     r"|belong(?:s|ing)? to #", m.member, ""),
    (r"(?:normali[sz]ed|(?:re)?scaled) to (?:lie in )?(?:the interval )?#", m.interval, ""),
    (r"(?:of|with|has|have) (?:either|any|arbitrary) signs?", says(P.REAL_VALUED), ""),
    (r"unbiased for #", m.unbiased, ""),
    (rf"{_HAVING}(?:mean|expectation) (?:is )?at least #", states(r"\mathbb{E}[F] \ge A"), "random"),
    (r"contained in #", compares(r"\subseteq"), "set"),
    (r"contain(?:s|ing) #", states(r"A \in F"), "set"),
    (r"contain(?:s|ing) the origin", states(r"0 \in F"), "set"),
    (rf"(?:{_TAKES}(?:only )?(?:the )?values? )?among # #", m.two_valued, ""),
    (r"two-point at # # #", m.two_point, ""),
    (r"equally-likely at #(?: #)?", m.equally_likely, ""),
    (r"(?:(?:lies?|falls?|(?:takes?|taking|with) values|supported) )?[io]n the unit interval(?! T)",
     says(P.VALUES_IN, values=(m.UNIT_INTERVAL,)), ""),
    (rf"{_HAVING}(?:mean|expectation|expected value) (?:is )?#", says(P.HAS_MEAN), "random vector sequence"),
    (rf"{_HAVING}(?:mean|expectation) {_AT_MOST} #", states(r"\mathbb{E}[F] \le A"), "random"),
    (rf"{_HAVING}zero (?:mean|expectation)|averages? (?:out )?to zero", _CENTRED, ""),
    (rf"{_HAVING}variances? #", says(P.HAS_VARIANCE), "random sequence"),
    (rf"{_HAVING}unit variance", _UNIT_VARIANCE, "random sequence"),
    (rf"{_HAVING}variances? {_AT_MOST} #", states(r"\mathrm{Var}(F) \le A"), "random sequence"),
    (rf"{_HAVING}standard deviation #", states(r"\mathrm{Var}(F) = A^2", r"A \ge 0"), "random sequence"),
    (rf"{_HAVING}second moment {_AT_MOST} #", states(r"\mathbb{E}[F^2] \le A"), "random sequence"),
    (rf"{_HAVING}fourth moment {_AT_MOST} #", states(r"\mathbb{E}[F^4] \le A"), "random sequence"),
    (rf"{_HAVING}second moment #", states(r"\mathbb{E}[F^2] = A"), "random sequence"),
    (rf"{_HAVING}finite (?:means?|variances?|expectations?|(?:second )?moments?)", NOTHING, ""),
    (rf"{_CHANCE} chance {_AT_MOST} #", states(r"\Pr[F] \le A"), "event"),
    (rf"{_CHANCE} chance at least #", states(r"\Pr[F] \ge A"), "event"),
    (rf"{_CHANCE} chance #", states(r"\Pr[F] = A"), "event"),
    (rf"{_CHANCE} (?:positive|nonzero) probability", states(r"\Pr[F] > 0"), "event"),
    (rf"{_HAVING}(?:# elements|(?:size|cardinality) #)", says(P.HAS_SIZE), "set"),
    (r"(?:of|with|containing|contains?) # (?:hypotheses|functions|experts|arms|actions|points|vectors"
     r"|classifiers|concepts|items|candidates)$", says(P.HAS_SIZE), "set"),
    (rf"{_HAVING}(?:at most # elements|(?:size|cardinality) {_AT_MOST} #)",
     both(just(P.FINITE), states(r"|F| \le A")), "set"),
    (rf"of (?:vectors|points) (?:of|with) {_NORM} {_AT_MOST} #", states(r"\forall x"
     r" \in F : \|x\| \le A"), "set"),
    (rf"of (?:[a-z]+ )?functions (?:{_TAKES}values in|(?:mapping )?into|from T\d+ to) #",
     states(r"\forall y \in F : \forall x : y(x) \in A"), "set"),
    (r"of (?:real(?:-valued)? )?(?:examples|states|hypotheses|functions|experts|arms|actions|points"
     r"|vectors|classifiers|concepts)"
     r"(?=$| (?:of|with) (?:size|cardinality))", NOTHING, "set"),
    (rf"{_HAVING}#-lipschitz(?:[ -]continuous)? gradients?", says(P.SMOOTH), ""),
    (rf"{_HAVING}gradients? {_AT_MOST} #(?: in norm)?|{_HAVING}gradients? (?:of|with) {_NORM} {_AT_MOST} #",
     states(r"\forall x : \|\nabla F(x)\| \le A"), "function"),
    (rf"{_HAVING}(?:global |unique )*minimi[sz]er #"
     r"|(?:attains?|attaining|achieves?|has) (?:its|a) (?:global )?minimum(?: (?:over|on) #)? at #",
     m.optimum_at(P.MINIMISES), ""),
    (rf"{_HAVING}(?:global |unique )*maximi[sz]er #"
     r"|(?:attains?|attaining|achieves?|has) (?:its|a) (?:global )?maximum(?: (?:over|on) #)? at #",
     m.optimum_at(P.MAXIMISES), ""),
    (rf"{_HAVING}(?:{_LEAST}) #", m.optimum_at(P.LEAST_VALUE), "function"),
    (rf"{_HAVING}diameter {_AT_MOST} #", states(r"\forall x, y \in F : \|x - y\| \le A"), ""),
    (rf"~{_HAVING}diameter #", states(r"\forall x, y \in F : \|x - y\| \le A"), ""),
    (rf"{_HAVING}eigenvalues (?:(?:in|within) #|between # to #)",
     m.spectrum, "matrix"),
    (r"(?:known|fixed|determined|chosen|decided) (?:before|at the (?:start|beginning) of|prior to)"
     r"(?: round| time| step| iteration)? #|(?:determined by|depends? only on|a function of) the (?:past"
     r"|history)$",
     m.known_before, ""),
    (r"independent(?:ly)? (?:of|from) #", m.independent_of, "random event thing vector sequence matrix"),
    (r"(?:drawn|sampled) (?:from|according to) #|distributed (?:as|according to) #"
     r"|(?:with|has|having) (?:law|distribution) #|follows? (?:the (?:law|distribution) )?#",
     compares(r"\sim"), ""),
    (rf"{_DRAWN} (?:independently|iid)(?: at random)? (?:from|according to) #", says(P.IID), ""),
    (r"(?:that )?(?:sum|summing|add(?:ing)?(?: up)?) to #|with sum #", m.sums_to, ""),
    (rf"{_HAVING}fixed point #", states("F(A) = A"), "function"),
    (r"(?:has|have|with) the same (?:distribution|law)(?: as #)?", m.alike, ""),
    (r"symmetric (?:about|around) (?:zero|the origin)", m.symmetric, ""),
    (r"adapted to(?: the filtration)? #", says(P.ADAPTED), ""),
    (r"measurable wrt(?: the (?:history|past|sigma-field))? #|determined by #", says(P.MEASURABLE), ""),
    (r"minimi[sz](?:es?|ing) #(?: (?:over|on|in) #)?", says(P.MINIMISES), ""),
    (r"maximi[sz](?:es?|ing) #(?: (?:over|on|in) #)?", says(P.MAXIMISES), ""),
    (r"(?:to be (?:chosen|determined|specified|tuned|optimi[sz]ed|fixed)|chosen)"
     r"(?: later| below| shortly)?$", NOTHING, ""),
]  # fmt: skip

_TABLES: dict[Place, list[tuple[str, Meaning, str]]] = {
    "adjective": _ADJECTIVES,
    "noun": _NOUNS,
    "after": _AFTER,
}


@cache
def _table(place: Place) -> Table:
    rows = (text.lstrip("~!").replace("#", f"({VALUE})") for text, _, _ in _TABLES[place])
    return Table(f"(?:{row})(?: |$)" for row in rows)


@cache
def _entry(place: Place, number: int) -> Entry:
    (text, meaning, of), pattern = _TABLES[place][number], _table(place).compiled(number)
    is_random = place == "adjective" and bool(pattern.fullmatch("random") or pattern.fullmatch("iid"))
    return Entry(meaning, place, of, text[0] == "~", text[0] == "!", is_random, "(?:over|on|in) #" in text)


@lru_cache(maxsize=4096)
def matching(text: str, position: int, place: Place) -> tuple[Entry, re.Match[str]] | None:
    """The entry that matches the most words here, if any does."""
    table = _table(place)
    found = ((n, match) for n in table.candidates(text) if (match := table.compiled(n).match(text, position)))
    best = max(found, key=lambda pair: pair[1].end(), default=None)
    return best and (_entry(place, best[0]), best[1])
