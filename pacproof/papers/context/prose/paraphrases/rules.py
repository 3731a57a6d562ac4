"""The paraphrases, in the order in which they are tried."""

import re
from functools import cache, partial

from pacproof.papers.context.names import is_name
from pacproof.papers.context.prose.describing.leftovers import COUNTED
from pacproof.papers.context.prose.paraphrases import rewrites as r
from pacproof.papers.context.prose.paraphrases.arithmetic import ARITHMETIC, END
from pacproof.papers.context.prose.paraphrases.rewrites import Rule
from pacproof.papers.context.prose.patterns import Table, any_of
from pacproof.papers.context.prose.phrases import Phrase
from pacproof.papers.context.prose.words.lexicon import VALUE
from pacproof.papers.math.api import head
from pacproof.papers.math.syntax import (
    Listing,
)

_STATED = r"[SD]\d+(?: holds?)?"
_BINDER = r"(?:all|every|each|any|some|at least one) (?:[a-z]+ )?[ST]\d+"
_CONDITION = (
    rf"((?:(?:, )?for {_BINDER} (?:, )?(?:we have )?|there (?:is|exists) (?:an? |some )?(?:[a-z]+ )?[ST]\d+ "
    rf"(?:such that|with|for which) )?{_STATED}(?:(?: and(?: that)? {_STATED})+|(?: or {_STATED})+)?"
    rf"(?:(?: simultaneously)? for {_BINDER}(?: and (?:{_BINDER}|S\d+))?(?: simultaneously)?)?)"
    r"(?= [,;:]| (?:and (?:let|define|write|by|T\d+)|is|has|holds|occurs)\b|$)"
)
_ADJECTIVES = (
    r"independent|finite|nonempty|symmetric|bounded|convex|closed|compact|positive|nonnegative|continuous"
    r"|differentiable|iid|cent(?:e?red)|real-valued|measurable|smooth|zero-mean|mean-zero|[TS]\d+-[\w-]+"
)
_METHOD = r"(?:the |our )?(?:[a-z-]+ ){0,3}?(?:R )?"
_OUTCOME = r"(?:equals? |equal to |takes? (?:the )?value |taking (?:the )?value |is |be |are )"
_TUNED = (
    r"(?:built|constructed|chosen|taken|set|picked|selected|calibrated|tuned|designed|normali[sz]ed"
    r"|(?:re)?scaled|defined)\b"
)
_UNITS = any_of(
    """round step iteration time.step arm expert coordinate pair point example sample class index client trial
    item query layer block epoch episode player"""
)
_CHANCE_OF = r"with probability"
_OPERATES = (
    r"(?:expand|sum|add up|subtract|multiply|divide|substitute|plug|insert|combine|rearrange|square|integrate"
    r"|differentiate|collect|unroll|telescope|regroup|simplify|take (?:expectations?|log\w*)"
    r"|apply(?= R| \w+ s | the \w+ (?:inequality|bound)))"
)
_ACTS = (
    r"(?:(?:the|our) [a-z]+ |it |we )?(?:sets|updates?|defines|outputs|plays|moves?|predicts|chooses|picks)"
    r"(?: (?!satisf|with|that)[a-z]+){0,4} [SD]\d"
)
_GRANTED = (
    r"(?:(?:which|as|an assumption that) we|and (?:this )?we) (?:[a-z]+ )?"
    r"(?:(?:assume|suppose)(?: this| it| to hold)?|take (?:this |it )?"
    r"(?:as given|for granted|as an assumption))"
    r"(?: from (?:here|now) on| throughout| below| henceforth| in what follows)?$"
)


_GOVERNING = "between of mean variance than on in to from most least is be over values parameters"
_NOT_AFTER = "".join(f"(?<!{word} )" for word in _GOVERNING.split())
_PAIRED = r"\b(T\d+) and (T\d+) (be|are|denote|have)"

# In this order. In a pattern, # is a term, @ a term or a statement, and % any value.
_RULES: list[tuple[str, Rule]] = [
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
    (r" (?:, )?with probability #", r.surely),
    (rf"{_PAIRED} ([^,;]{{0,200}}?)# and #(?: ,)? respectively", r"\1 \3 \4\5 and \2 \3 \4\6"),
    (rf"{_PAIRED} ((?:the|an?) [^,;]{{1,80}}?) and ((?:the|an?) [^,;]{{1,80}}?)(?: ,)? respectively",
     r"\1 \3 \4 and \2 \3 \5"),
    (r"\b((?:expectation|expected value|mean|variance|norm|gradient) of|equal to|equals|at most|at least"
     r"|than|exceeds?)"
     r" the (?:corresponding |same )?(?:[a-z]+ ){1,2}(?<!of )(?<!to )(?<!in )(?<!at )"
     r"(?=T\d+\b(?!-| of))", r.without_noun),
    (r"\b(for (?:all |each |every )?S\d+) ; (?=S\d+(?: ,|$))", r"\1 and "),
    (r"\b(assume|suppose) the (?:[a-z]+ )?(?:hypothesis|assumption) that", r"\1"),
    (r"\b(past|history) , which determines #", r"\1 ; \2 is determined by the past"),
    (r"\b(which (?:is|are)) (?:therefore|thus|hence|then|consequently)\b", r"\1"),
    (r"^(the [a-z -]*T\d+) (is|are) (then|thus|therefore|hence|consequently) (?=[a-z])", r"\3 \1 \2 "),
    (r"^((?:suppose|assume) (?:that )?)(the [a-z -]*T\d+) of (?:every|each|any) (?:[a-z]+ )?(S\d+) "
     r"(?=satisf|obey)", r"\1for every \3 , \2 "),
    (r"^(?:we )?(?:argue|work|reason) on the (?:[a-z]+ )?event(?: ,)? [oi]n which (?=S)", "assume "),
    (r"\b(ie|that is|namely|in other words|specifically) , (?=[SD]\d)", r"\1 "),
    (r", meaning(?: that)? (?=[SD]\d)", ", namely "),
    (r"^((?:suppose|assume) [^SD]*), which means(?: that)? (?=[SD]\d)", r"\1, namely "),
    (rf"\b(?:if|when|once) we (?:now |then )?(?={_OPERATES}\b(?! (?:in |that )?S))", ""),
    (r"^((?:an?|any|every) [a-z -]*T\d+[a-z -]*) , (?:namely|ie|that is) +(S\d+) , (?=[a-z]+s |can )",
     r"if \2 , then \1 "),
    (r"(?:^|, )(?:whether or not|(?:regardless of|no matter|irrespective of) whether) [^,D]* ,", ""),
    (r"\b(?:for (?:[a-z]+ ){1,2})?in the (?:[a-z-]+ )?(?:range|regime) (?=S\d+ ,)", "for "),
    (r"^(?:we )?(?:estimate|approximate|predict) (?:T\d+|it|the [a-z]+(?: T\d+)?) (?:by|with|using) "
     r"(?:the (?:[a-z]+ ){1,2})?(?=[SD]\d)", "define "),
    (r"^(?:we )?recall the (?:[a-z-]+ ){0,3}(?:condition|constraint)s? (?=[SD]\d+$)", "we assume "),
    (r"\b(?:is|be) (?:just )?(?:an? )?(?:short|shorthand|abbreviation) for\b", "stands for"),
    (r"^[^SD]*\bwould (?:pick|choose|set|take|use|select) (S\d+)$", r.ideal_choice),
    (r"^(the [^SD,]*?) (?:for|wrt|under) ((?:[a-z-]+ ){0,3}S\d+) (is (?:defined as |given by )?[SD]\d+)",
     r"for \2 , \1 \3"),
    (r"^(for an? (?:[a-z-]+ ){1,3}), (T\d+) ,", r"\1\2 ,"),
    (r"^(?:each|every) (?:[a-z]+ )?# in (the (?:[a-z]+ ){1,3})?# has (an? (?:[a-z]+ ){1,2}S\d+)",
     r.each_member),
    (r"^for (?:instance|example) , (D\d+)$", r.calculation),
    (r"^we require(?: that)? (?=S\d+(?: [,;]| and |$))", "we assume "),
    (r"\bwe (?:use|keep) ((?:an?|the) (?:[a-z-]+ ){1,3})(S\d+)", r.parameter),
    (r"\b(?:should|must|has to|have to) be (?=at most|at least|no \w+ than|\w+er than|less than|between)",
     "is "),
    (r"\b(?:should|must|may) not exceed\b", "does not exceed"),
    (r"\b(is|are|be) (?:never|not) negative\b", r"\1 nonnegative"),
    (r"\b(is|are|be) (?:not random|(?:chosen|fixed|set) (?:in advance|beforehand))(?= [,;]| and |$)",
     r"\1 fixed"),
    (r"\b(?:we )?(?:treat|regard) # as (?:a )?(?:fixed|constant|deterministic)(?= [,;]| and |$)",
     r"let \1 be fixed"),
    (rf"(?<=\d )then (?={_ACTS})", ", "),
    (rf"\b(?:then|thus|therefore) (?={_ACTS})", ""),
    (r"^condition on (?:T\d+|(?:[a-z]+ ){1,3}?[a-z]+(?<!event))(?= and | [,:])", r.conditioning_step),
    (r"\b(but|and|so) here\b", r"\1"),
    (r"\bwith (?:this|that|these|which) (?:choices?|values?)(?: of T\d+)?(?: ,)? (?=(?:we \w+ )?D)",
     "hence "),
    (r"\b(?:(?:so|hence|thus|and) )?(?:from (?:now|here) on|henceforth|in what follows)(?: ,)? (?=S)",
     "let "),
    (r"\b(?:not necessarily (?:positive|nonnegative)|"
     r"(?:possibly|(?:which |that )?(?:may|can) be) negative)\b",
     "of either sign"),
    (r"\bare (?:all|both) (?=assumed|taken|supposed)", "are "),
    (r"\bwhich for us\b", "which"),
    (rf"(?:^|\b(?:suppose|assume)(?: that)? )there are (?=S)(?={COUNTED.pattern})", "let "),
    (r"\b(?:hold|keep) ([TS]\d+) fixed\b", r"fix \1"),
    (r"\ball (?:that )?we (?:know|assume) (?:of|about) [^SD,]*? is that (?=[SD])", "we assume "),
    (r"\b# forms? (?=an? )", r"\1 is "),
    (r"\bnone of (?:the [a-z]+ |the )?# exceeds\b", r"\1 never exceeds"),
    (r"\b(S\d+) and (S\d+)((?: ,)? and (?:we )?(?:assume|suppose)(?: that)? |(?: ;| , where) )both (?=are )",
     r.both),
    (rf"\b(S\d+) ({_CHANCE_OF} T\d+ (?:, )?and) (?:(S\d+)|%) otherwise", r.outcomes),
    (r"\b((?:suppose|assume) (?:(?![TSD]\d)[a-z-]+ |(?<=round )T\d+ )+), so(?: that)? (?=[ST]\d)",
     r"\1, specifically "),
    (r"^(suppose [a-z -]+ T\d+ [a-z -]+ ), so(?: that)? (?=S\d)", r"\1, namely "),
    (r"\beven (?:if|when|though) [a-z -]+ , (?=D)", ""),
    (rf"^(.*)\b(?:we have|it holds)\b(.*[SD]\d+) , {_GRANTED}", r"\1we assume\2"),
    (rf"^(?![^SD]*\b(?:not|never|fails?|unless)\b)[^SD]*([SD]\d+) , {_GRANTED}", r"we assume \1"),
    (r"^on (?:the|this) [a-z]+ event (?:, )?(?=we (?:may |can )?assume)", ""),
    (r"\bT\d+-(?:algebra|field)\b|\bsigma-algebra\b", "sigma-field"),
    *ARITHMETIC,
    # Terms in words.
    (r"\bits ((?:unique |global )*(?:mean|expectation|expected value|variance|complement|minimi[sz]er"
     rf"|maximi[sz]er|minimum value|least value|gradient|norm|size|cardinality)){END}", r.owned),
    (rf"\btheir ((?:empirical |sample )?(?:average|sum)|(?:empirical|sample) mean){END}", r.owned),
    (r"\b(the (?:largest|smallest|maximum|minimum) of) the [a-z]+ (?=T)", r"\1 "),
    (rf"\b(?:the|an) indicator(?: random)?(?: variable| function)? of (?:the |an )?event #{END}",
     r.term(r"\mathbb{1}[A]")),
    (rf"(?<=that )# implies #{END}", r.term(r"A \subseteq B", is_name)),
    (r"(?<=distribution )(?:on|over) the # (?:arms|experts|actions|outcomes|classes)\b", r.over_indices),
    (rf"\bthe (?:expectation|expected value|mean) of #{END}", r.term(r"\mathbb{E}[A]", r.may_be_random)),
    (rf"\bthe variance of #{END}", r.term(r"\mathrm{Var}(A)", r.may_be_random)),
    (rf"\bthe gradient of # at #{END}", r.term(r"\nabla A(B)")),
    (rf"\bthe gradients? of (?:each )?#{END}", r.term(r"\nabla A", is_name)),
    (rf"\bthe (?:euclidean )?norm of #{END}", r.term(r"\|A\|")),
    (rf"\bthe (?:absolute value of|cardinality of|number of elements (?:of|in)) #{END}", r.term("|A|")),
    (rf"\bthe complement of #{END}", r.term("A^c", is_name)),
    (rf"\bthe (?:maximum|larger|greater) of # and #{END}", r.term(r"\max\{A, B\}")),
    (rf"\bthe (?:minimum|smaller|lesser) of # and #{END}", r.term(r"\min\{A, B\}")),
    (rf"\bthe (?:maximum|largest) of #{END}", r.term(r"\max\{A\}", lambda each: isinstance(each, Listing))),
    (rf"\bthe (?:minimum|smallest) of #{END}", r.term(r"\min\{A\}", lambda each: isinstance(each, Listing))),
    (rf"\bthe probability of (?:the event )?#{END}",
     r.term(r"\Pr[A]", lambda each: (head(each) or "E")[0] < "a")),
    (rf"\bthe probability (?:of the event )?that {_CONDITION}", r.of_condition(r"\Pr[A]")),
    (rf"\b(?:the|an) indicator(?: random)?(?: variable)? (?:of |for )?(?:the event )?(?:that )?{_CONDITION}",
     r.of_condition(r"\mathbb{1}[A]")),
    (rf"(?<!on )(?<!under )\bthe (?:[a-z]+ )?event (?:that|where|when|[oi]n which) {_CONDITION}",
     r.of_condition(r"\{A\}", "the event ")),
    (r"\bthe (set|class|collection|family|subset|number) of (?:all |those )?(?:the )?((?:[a-z]+"
     r" ){0,2})(S\d+) "
     rf"(?:with|such that|for which|satisfying|where|[oi]n which) {_CONDITION}", r.set_of),
    # Properties that take their constant afterwards.
    (r"\b(lipschitz(?:[ -]continuous)?|smooth|strongly[ -]convex|subgaussian)((?: random)?(?: [a-z]+)??) "
     r"with (?:a |the )?(?:lipschitz |smoothness |strong[ -]convexity )?(?:constant|parameter|modulus) @",
     r"\3-\1\2"),
    (r"\b(convex|concave|smooth|lipschitz|continuous|differentiable) (?:on|over)(?: all of)? #",
     r.everywhere),
    (r"\b(convex|smooth|lipschitz|continuous) (?:wrt|in|for) the (?:euclidean|usual) norm(?: T\d+)?", r"\1"),
    (r"\b(convex|smooth|lipschitz|continuous) (?:wrt|in)(?: the norm)? #", r.usual_norm),
    (r"\bwhose (gradients?|eigenvalues|norms?) (?:is|are|(?:all )?lie) (?=bounded|at most|in )", r"with \1 "),
    (r"\bwhose gradients? (?:is|are) (@-lipschitz)(?: continuous)?", r"with \1 gradient"),
    (r"\bwhose (mean|expected value|expectation|variance|parameter|value) is\b", r"with \1"),
    (r"\b# ((?:is|be|are) (?:[\w-]+ ){0,3}(?:convex|concave|[TS]\d+-[a-z-]+)) (?:in|wrt"
     r"|as a function of) #", r.in_argument),
    (r"\b# (?:is|denotes?|be|for|to denote|stands for) (?:the )?(?:conditional )?(?:expectation"
     r"|mean)(?: operator)? "
     r"(?:given|conditioned on|conditional(?:ly)? on|wrt) (?:(?:the [a-z-]+ )?#|[a-z ]*(?:past|history"
     r"|before|up to)[a-z ]*(?:T\d+)?)",
     r.conditioning),
    (r"\b(S\d+) , (an? (?:[a-z-]+ ){0,3}(?:set|class|family|subset of T\d+))(?= [,;]|$)", r.of_the_set),
    # Distributions.
    (r"\b(?:draw|sample|observe|collect|have|(?:are )?given|consider) (?:T\d+ |(S\d+) )?(iid|independent) "
     r"((?:[a-z]+ ){1,3})# (?=from|with|in |drawn|taking)", r.sample),
    (r"\b(?:comes?|arrives?) independently from", "are iid from"),
    (r"\b(?:iid|independent)((?: [a-z]+){0,2}) from (?:an?|one|some|the same) (?:common |unknown |fixed "
     r"|single )?(?:distribution|law) (?:(?=with|supported|on S)|(on|over) (?=T))", r.one_law),
    (r"^[a-z ]*\b(?:give|yield|produce|return|report|provide|have|observe|obtain|get|take)s? (?:us )?"
     r"(?:two |three )?independent ((?:[a-z]+ )?[a-z]+s) (T\d+ and T\d+)((?: of the [a-z ]+)?)(?= ,|$)",
     r"let \2 be independent ; \2 are \1\3"),
    (r"\band support(?:ed)? in\b", "and values in"),
    (r"\b(bernoulli(?: [a-z]+){0,2}) with (?:success )?probability(?: of success)?", r"\1 with mean"),
    (r"\b(binomial(?: [a-z]+){0,2} with parameters) # and #", r"\1 \2 to \3"),
    (r"(?:\b(iid|independent)|\ban?) #(?:-distributed)? (?:random )?variables?", r.law),
    (rf"(?:that |each )?\b{_OUTCOME}% {_CHANCE_OF} # (?:, )?and (?:to )?% (?:otherwise|{_CHANCE_OF} #)",
     r.complementary),
    (rf"(?:that |each )?\b(?:{_OUTCOME}|tak(?:es?|ing) (?:the )?values )#(?: (?:and|or) #)? "
     r"with equal (?:probabilit\w+|chance)", r"equally-likely at \1 \2"),
    (rf"(?:that |each )?\b(?:{_OUTCOME}|tak(?:es?|ing) (?:the )?values )#(?: (?:and|or) #)? "
     rf"(?:, )?(?:each )?{_CHANCE_OF} #(?: each)?(?= [,;]|$)", r.signs),
    (r"\b(tak(?:es?|ing) (?:only )?(?:the )?values) % (?:and|or) %(?= [,;]|$)", r"\1 among \2 \3"),
    (r"\b(events?) (?:that |which )?(?:holds?|occurs?|occurring|holding) with probability", r"\1 of chance"),
    (r"\b(events?(?: ,)?(?: each)? (?:of|with)|events? T\d+ ha(?:s|ve)|(?:T\d+|each|both) ha(?:s"
     r"|ve)) probability\b", r"\1 chance"),
    (r"\b(with probability) (S\d+)([^;]*)$", r.named_chance),
    (rf"(?:\b(S\d+)|\b# (?:equals|takes the value) #) {_CHANCE_OF} #(?= [,;]| and |$)", r.chance_of_value),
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
     r.is_index_range),
    (r"\b((?:sum|summing|summed|averag\w+|union bound|adding)(?: [a-zR]+){0,4}?) over (?:all|every|each)"
     r"(?: [a-z-]+){1,2}?(?= [,;:]| (?:and|we|gives|yields|shows|D\d+)\b|$)", r"\1"),
    (rf"\b(?:for|at|in) (?:all|every|each|any) {_UNITS}s?(?= [,;:]| we | D|$)", ""),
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
     r"|[a-z]+ enough(?: so)?)) (?:that|to (?:ensure|guarantee)(?: that)?) (?:, )?(?=[SD]|for )", r.tuned),
    (r"^all (?:that )?we (?:need|use|require)(?: to know)? (?:about|of|from) [^:SD]*:", "we assume"),
    (r"\bafter (S\d+ [a-z]+s)(?= [^SD]*\bwhere [^D]*$)", r"with \1 ,"),
    (r"\b(?:if|when) (S\d+)([^;]*\b(?:assume|suppose)(?: [a-z]+){0,3}? )(?:that )?"
     r"(?:this|it) (?:is (?:the case|so)|holds)", r"\2\1"),
    (r"^(?:then )?(?:an? [a-z]+ of )?(S\d+) ((?:[a-z]+ )?[a-z]+s) "
     r"(?=are (?:enough|sufficient)|suffices?|[a-z]+s? (?:the|an?|that) )", r.enough),
    (r"\bfor (?:each|every|all|any) (?:one )?of (?:the )?(?=S\d+ [a-z]+s\b)", "with "),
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
    (r"(?<!and )\bwith (?:each )?# (?!and |such |where |for )([^,;]+?)(?= [,;]| and |$)", r.absolute),
    (r"(?:(?<=[a-z\d] and )|(?<=, ))# (?!and |such |where |for |with |in |of )([^,;]+?)(?= [,;]| and |$)",
     r.gapped),
    # Where "and", "or" and commas join no clauses.
    (rf"{_NOT_AFTER}\bT\d+(?: , T\d+){{0,9}} (?:, and|and|,) T\d+"
     r"(?= (?:be|are|denote|have|satisfy|with|such|in|we|for|D\d+)\b| [,:]|$)", r.listed),
    (r"\b# ((?:are|denote) [^TSD;]*) ; (?:both|all|they) are\b", r"\1 \2 ; \1 are"),
    (r"\bbetween % and %", r"between \1 to \2"),
    (r"\beither (?=S\d+ (?:, )?or S)", ""),
    (r"\beither % or %(?= [,;]|$)", r"among \1 \2"),
    (r"\b# , (S\d+) , ((?:be|are|is|denote) [^,;]*?)(?= [,;]|$)", r"\1 \3 for \2"),
    (rf"\b({_ADJECTIVES}|fixed) (?:, and|,|and) (?=identically|(?:non)?(?:in|de)creasing"
     rf"|{_ADJECTIVES})", r"\1 "),
]  # fmt: skip


@cache
def _table() -> Table:
    marks = {"#": r"(T\d+)\b(?!-)", "@": r"([TS]\d+)\b", "%": f"({VALUE})"}
    return Table(re.sub("[#@%]", lambda found: marks[found[0]], pattern) for pattern, _ in _RULES)


def paraphrased(phrase: Phrase) -> str:
    text, table = " ".join(phrase.text.split()), _table()
    waiting = table.candidates(text)[::-1]
    while waiting:
        number = waiting.pop()
        new = table.compiled(number).sub(partial(_replacement, _RULES[number][1], phrase), text)
        if new != text:
            text = " ".join(new.split())
            waiting = [later for later in table.candidates(text)[::-1] if later > number]
    return text


def _replacement(rule: Rule, phrase: Phrase, found: re.Match[str]) -> str:
    new = found.expand(rule) if isinstance(rule, str) else rule(phrase, found)
    return found[0] if new is None else new
