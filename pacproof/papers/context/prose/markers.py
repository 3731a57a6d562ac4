"""The words that say what a clause is for."""

import re
from typing import Literal, TypeAlias

from pacproof.papers.context.prose.patterns import any_of, either

# The markers `letting`, `assuming`, `since`, `purpose`, `where`, `with` and `such` begin subordinate clauses.
# A `hedge` and a `chance` are conditions in words, such as "for large n" and "with high probability".
Marker: TypeAlias = Literal[
    "let", "choose", "define", "suppose", "standing", "letting", "assuming",
    "all", "some", "exists", "if", "hedge", "chance",
    "where", "with", "such", "since", "then", "implies", "goal", "purpose", "iff", "namely", "",
]  # fmt: skip

_ADVERB = any_of(
    """now also first next further furthermore finally moreover additionally again simply always last lastly
    similarly likewise still just easily immediately directly instead actually"""
)
_ASIDE = rf"(?: (?:{_ADVERB}|then|thus|therefore|[a-z]+ly|indeed|in addition|throughout))*"
_WE = rf"(?:we|one|let us|let s){_ASIDE}(?: (?:will|shall|can|may|must|do){_ASIDE})?"
_NOT_OPERATION = (
    r"(?! (?:the |an? )?(?:limit|expectation|sup|inf|max|min|log|sum|union|derivative|square|val))"
)
_CHOOSE = rf"{any_of('take pick choose select')}{_NOT_OPERATION}"
_DEFINE = any_of("define denote set put introduce call abbreviate")
_OBTAIN = any_of(
    """have has gets? obtains? obtained finds? sees? deduces? concludes? derives? infer know
    note notice compute calculate expand bound estimate rewrite decompose split verify check record reach
    write show prove"""
)
_SHOW = r"(?:show|prove|establish|argue(?! as))"
_FORMULA = r"(?=(?:[a-z-]+ |T\d+-[a-z]+ ){0,5}?[TS]\d)"
_SHORT = r"(?:(?!the )[a-z-]+ ){0,3}"

# These count only at the start of a clause, since elsewhere they are nouns or prepositions.
_AT_START: dict[Marker, str] = {
    "define": rf"(?:{_DEFINE}|write(?! out)|collect(?! (?:the |like )*terms))(?: by)?",
    "let": r"fix|consider|draw|sample",
    "choose": _CHOOSE,
    "suppose": rf"(?:suppose|assume){_ASIDE}(?: that)?"
    r"|condition(?= on (?!whether|which))|say(?= we )"
    r"|^say(?: that)?(?= (?:the|an?|[TS]\d+) (?!.*\b(?:if|when|whenever)\b))"
    r"|(?:without loss of generality|wlog)(?: ,)?(?= S| the )"
    r"|(?:base )?case(?: \w{1,3})?(?= :| S)",
    "letting": rf"""
        (?:letting|taking|choosing|picking|setting|putting|fixing) {_FORMULA}
        (?:defining|denoting(?: by)?|writing) {_FORMULA}
        (?:substituting|plugging(?: in)?|inserting|replacing)(?= S)
        (?:given(?! that)|conditionally on|conditioned on|conditional on) {_FORMULA}""",
    "goal": r"(?:prove|show|verify) that",
    "purpose": r"""
        (?:in order )?to (?:show|prove|see|establish|verify|check|ensure|guarantee|make|bound)(?: that)?
        (?:in order )?to (?:obtain|get|have)(?= S\d+ ,)""",
    "since": r"""
        as(?= [TS]\d|(?: the| it| each| all| we) )|by(?! D)|from|applying|thanks to|according to
        (?:recall(?:ing)?|remember)(?: that)?|(?:noting|observing|noticing|given) that""",
    "then": rf"""
        (?:we )?(?:note|notice|observe|remark){_ASIDE} that|(?:note|notice|observe)(?= [SD])
        it is (?:well[ -])?(?:known|clear|easily \w+|standard|immediate) that
        it is (?:easy|not hard|not difficult) to \w+ that
        so|clearly|in particular|indeed|rearranging
        (?:more )?explicitly(?= ,| D)|written out|in closed form""",
    "namely": r"ie|that is(?= [,SD])|in that(?= [SD])|namely|equivalently|in other words|meaning(?: that)?"
    r"|in the sense that|specifically",
    "where": r"here",
    "if": r"at(?= S)|were(?= S)",
    "hedge": r"""
        (?:on|under|outside) (?:the|this|that|such an?) (?:[\w-]+ )?event
        (?:on|under|outside)(?= T\d+ (?:,|we |it |[SD]))
        in (?:this|that|the \w+|which) case(?! [TS]| wh| of| that)|otherwise|else|if not(?= ,| then)
        asymptotically|in the limit|in expectation|at (?:the )?(?:optimum|optimality|equilibrium|convergence)
        eventually|roughly|loosely|approximately|morally
        except (?:on|with|for)|to (?:first|second|leading) order
        (?:dropping|discarding|omitting|hiding) (?:the |all )?(?:[\w-]*order|constants|log\w*)
        an? (?:critical|stationary) point
        for (?:example|instance)|eg|heuristically|informally|say|intuitively|ignoring|neglecting
        (?:by )?(?:solving|equating|balancing|matching)""",
}
_ANYWHERE: dict[Marker, str] = {
    "iff": r"if and only if|(?:is|are) equivalent(?: to)?|only if|(?:exactly|precisely|only) when"
    r"|amounts to",
    "goal": rf"""
        {_WE} (?:want|wish|need|aim|seek|have|would like|try|are (?:going|left|trying)) to [a-z]+(?: that)?
        {_WE} (?:need|want|require|claim|seek|solve)(?: that)?
        (?:we|let us|let s){_ASIDE}(?: will| shall| must)?{_ASIDE} {_SHOW}(?: that)?
        (?:suffices|enough|sufficient|remains|(?:goal|aim) is) to (?!{_CHOOSE}|set|let)[a-z]+(?: that)?
        (?:suffices|enough|sufficient) (?:that|for)|requir(?:es|ing)(?: that)?|would
        (?:our|the (?:main|following|next)) (?:\w+ )?(?:result|theorem|lemma) (?:shows|states|says)(?: that)?
        (?:claim|goal|(?:desired|required|claimed) \w+) (?:now )?(?:reduces to|becomes|reads|is(?= D))
        (?:our|the) (?:aim|goal|task) is|what remains is|left with (?:showing|proving|checking)(?: that)?
        we (?:must|still have to|should) (?:check|verify)(?: that)?|we (?:will|shall) see(?: \w+)? that
        tempt(?:ing|ed) to [a-z]+(?: that)?""",
    "standing": rf"{_WE} (?:assume|suppose){_ASIDE}(?: that)?|it is (?:assumed|given) that"
    rf"|{_WE} (?:take (?:it )?(?:for granted|as (?:given|known|read))|accept|grant|postulate"
    r"|(?:use|quote|state) without proof) that",
    "define": rf"""
        {_WE} (?:{_DEFINE}|use the (?:notation|shorthand))(?: by)?
        {_WE} use(?= [TS]\d+ (?:for|to denote))
        we write(?= [TS]\d+ (?:for|to denote)| S)""",
    "let": rf"{_WE} (?:let|fix|consider|draw|sample)|(?:to )?let(?! us| s\b)",
    "choose": rf"(?:{_WE}|to) {_CHOOSE}|to set|we find the value",
    "assuming": r"""
        (?<!without )(?:assuming|supposing|granting)(?: for (?:now|the moment))?(?: that)?
        under the (?:assumption|hypothesis|condition)s?(?: that|(?= S))""",
    "letting": r"""
        by (?:letting|taking|choosing|picking|setting|defining|substituting|replacing)(?= S)
        (?:with|for) the choices?(?: of)?""",
    "exists": rf"there{_ASIDE} (?:exists?|is|are|must be) {_FORMULA}"
    rf"|{_WE} find (?=(?:an?|some) {_SHORT}[TS]\d)",
    "chance": r"""
        with (?:high|overwhelming|constant|good|low|small|some) probability
        (?:(?<=[SD]\d )|(?<=, )|(?<=that )|^)with (?:positive|nonzero) probability
        with (?:a )?probability(?! mass| distrib)(?: (?:at least|at most|of|\w+er than|exceeding))*""",
    "hedge": r"""
        for (?:all |any |every )?(?:sufficiently )?(?:large|small)(?: enough)?(?! deviations)
        (?:for|if|when|provided)(?= T\d+ (?:is )?(?:sufficiently \w+|\w+ enough|(?:large|small)(?: ,| D|$)))
        sett?(?:ing|s)? (?:the|this|it|its|that|these) (?:[a-zTR\d-]+ ){0,7}?(?:equal )?to (?:zero|0|T\d+)
        (?:first-order|optimality|kkt|stationarity) conditions?
        for (?:all but|most|half|many|infinitely many|finitely many)|except (?:if|when|where)
        (?<=\d )(?:in expectation|on average|infinitely often)(?= [,;]|$)
        unless|otherwise(?= [,;]|$)|on (?:the|this) event(?! S| that S)
        up to (?:an? )?(?:constant|log|lower|first|second)\S*""",
    "some": r"for (?:some|an? (?:certain|suitable|appropriate|well-chosen)"
    rf"|suitable|at least one) {_FORMULA}",
    "all": rf"""
        (?:for|over|at) (?:almost )?(?:all|every|each|any)(?: of the)?
        for (?:an? )?(?:arbitrary|fixed|given) {_FORMULA}
        for (?!which|us )(?={_SHORT}S\d|T\d+ (?:an?|in) )
        for (?=(?:real|integer|positive|nonnegative|vectors?|an?) {_SHORT}T\d)""",
    "if": r"""
        (?:even )?if(?! not ,| not then)|when(?:ever)?|provided(?: that)?|as (?:long|soon) as|once(?= [SD])
        on the event(?: that)?(?= S)
        (?:in |for )?(?:the )?(?:special |particular )?case (?:where|when|that|in which)
        in (?:the )?(?:special |particular )?case(?: of)?(?= [TS]\d)""",
    "such": r"such that|(?:large|small) enough (?:so |such )?that|satisfying|for which|subject to",
    "where": r"""
        where we (?:have )?(?:set|defined?|put|let|write|wrote|denoted?|assumed?)(?: that| by)?
        where (?:in|for) the \w+ (?:step|line|(?:in)?equality) we (?:have )?(?:assumed?|supposed?)(?: that)?
        where(?! we)|in which|for(?= D)""",
    "with": rf"with(?! (?:mean|variance|parameter|chance|diameter"
    rf"|eigenvalue) S)(?= (?:the )?{_SHORT}[SD]\d)|(?<=R )at(?= S\d)",
    "since": r"""
        since|because(?: of)?|as(?= S\d+ (?:,|and|by|for|we|holds))|due to|owing to|follows? from
        (?:where )?we (?:have )?(?:also )?(?:used?|appl(?:y|ied)|invoked?|exploited|recall)(?: that)?
        (?:by )?(?:using|uses)(?: that)?|use that|the fact that
        by (?:assumption|hypothesis|definition|construction)""",
    "implies": r"impl(?:y|ies)(?: that)?",
    "then": rf"""
        then|hence|thus|therefore|consequently|so that|whence|as a (?:result|consequence)|there holds
        {_WE} (?:conclude|finish|are left) with(?= [SD]\d)
        {_WE} (?:{_OBTAIN}|arrives? at|end up with)(?: that)?
        it (?:\w+ )?(?:follows|holds|comes)(?: that)?
        (?:gives?|giving|yields?|yielding|shows?|showing|proves?|implying)(?: us)?(?: that)?
        (?:ensures?|guarantees?|means|meaning)(?: that|(?= [SD]))|(?:leads?|leading|reduces|simplifies) to
        results in|(?:reveals?|confirms?|establish(?:es)?|tells? us|produces?)(?: that|(?= D))
        (?:turns?|transforms?|converts?) (?:[\w-]+ ){{1,4}}?into
        becomes
        can be (?:re)?(?:written|bounded|decomposed|expressed) as
        to (?:get|obtain|find|conclude|deduce)(?: that)?
        (?<=and )(?:get|obtain|conclude|deduce|arrive at)(?: that)?(?= [SD]\d)""",
}


def _compiled(table: dict[Marker, str]) -> re.Pattern[str]:
    return re.compile(
        "|".join(rf"(?P<{name}>{either(text)}(?:(?<= )|(?= |$)))" for name, text in table.items())
    )


AT_START, ANYWHERE = _compiled(_AT_START), _compiled(_ANYWHERE)
ALSO_ALL = _compiled({"all": r"all|every|each|any", "some": r"some"})  # after "for some L and"
MARKERS: dict[str | None, Marker] = {name: name for name in (*_AT_START, *_ANYWHERE)}

# These say nothing that a formula could.
SKIPPED = re.compile(
    either(rf"""
        {_ADVERB}|in addition|but|however|second|third|conversely|on the other hand|recall that(?= we)
        (?:without loss of generality|wlog)(?! (?:, )?S)|almost surely|with probability (?:one|1)
        to the contrary|by contradiction
        for (?:simplicity|convenience|brevity|notational \w+|short|(?:the sake of |a )?contradiction)
        throughout|henceforth|from now on|in what follows|in the sequel
        as (?:usual|always|before|is (?:customary|standard|usual))|by convention|customarily""")
    + r"(?= |$)"
)
