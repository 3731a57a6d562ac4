"""Words that weaken a formula without being a guard: "every other arm has S" does not say that S."""

import re
from collections.abc import Iterator, Sequence

from pacproof.papers.context.names import defines, indices, is_range
from pacproof.papers.context.prose.clauses import Clause
from pacproof.papers.context.prose.meaning import Guard, Statement
from pacproof.papers.context.prose.patterns import any_of, either
from pacproof.papers.math.api import latex, letters
from pacproof.papers.math.reading.randomness import is_moment
from pacproof.papers.math.syntax import (
    DOTS,
    Bracket,
    Expr,
    Juxtaposed,
    Relation,
    Says,
    Symbol,
    children,
    items,
    walk,
)
from pacproof.papers.math.vocabulary import ORDERS

_SOME = any_of(
    """other remaining later subsequent following earlier previous further distinct different suboptimal
    non-?[a-z]+ odd even good bad large small big heavy light active inactive surviving eliminated selected
    sampled visited unvisited played chosen pulled observed neighbou?ring adjacent off-diagonal diagonal
    interior boundary inner misclassified correctly successful typical certain several many few most some
    late early final exploratory feasible relevant"""
)
_MEMBER = any_of(
    """arm round step iteration point example index coordinate entry phase epoch pair expert action state
    client term one time layer item hypothesis run trial"""
)
_MEMBERS = rf"(?:(?:[a-z]+[^su ]s|{_MEMBER})\b)"
# These leave out some values of an index or an argument.
_PARTLY = re.compile(
    either(rf"""
        \b(?:every|each|all|any)(?: the| of the)? (?:{_SOME}|second|third|but|except)\b
        (?:^|\b(?:the|for|in|on|at|of) ){_SOME} {_MEMBERS}(?! (?:lemma|section|chapter))
        \bthe (?:best|worst|optimal|winning|leading|top|true|correct) {_MEMBER} (?:has|satisfies|obeys|gets)
        \b(?:apart|aside) from\b|\bexcept\b|\bexcluding\b|\bother than\b|\bsave for\b|\bbarring\b|\bexception
        \b(?:all but|almost all|nearly all|(?:most|some|half|one|a fraction) of the|the majority)\b
        \b(?:at least|exactly|only) (?:one|two|half)\b(?! (?:half|quarter|third|in))(?= [a-z])
        \d (?:at|for) one$
        \bonwards?\b|\b(?:thereafter|afterwards|subsequently|ultimately|initially|at first|early on)\b
        \bfrom (?:then|there|that point|some point|some \w+) on\b|\b(?:beyond|past|after|above) some \w+
        \bstarting (?:from|with|in) (?:the )?(?:second|round|phase)
        \b(?:after|beyond|past|until|up to|during|before) (?:it|that|this|then|a while)\b
        \b(?:after|beyond|past|until|during|before) (?:an?|the) (?:[\w-]+ )?(?:phase|period|stage)\b
        \b(?:after|beyond|past|until|during) (?:an? |the )?(?:first|initial|burn-in|warm-?up|pilot|transient)
        \b(?:once|when) T\d+ (?:is|becomes|gets) (?:sufficiently|large|small|big|close)
        \bin the (?:long run|tail|bulk|interior|(?:first|second) (?:few|half|phase)|last (?:round|step))\b
        \b(?:locally|neighbou?rhood|vicinity)\b
        \b(?:near|close to|around|away from|far from) (?:the|zero|an?|T\d)
        \boff the diagonal\b|\bon the (?:diagonal|support|boundary|sample|training \w+)\b|\boutside\b
        ^(?:(?:for|at) \w+s )?(?:inside|within|among) (?:the|an?|each)\b""")
)
# These weaken any formula.
_LOOSELY = re.compile(
    either(r"""
        (?<!costs , )\b(?:on average|in expectation|in (?:the )?mean(?! square))\b|^averaged over\b
        \bin (?:probability|distribution|the limit|theory|principle|practice|an ideal world)\b
        \b(?:typically|usually|normally|generically|mostly|often|sometimes|occasionally|frequently|rarely)\b
        \b(?:seldom|presumably|probably|perhaps|plausibly|supposedly|ideally|hopefully|empirically)\b
        \b(?:approximately|nearly|roughly|asymptotically|eventually|up to (?:rounding|noise|an? \w+ error))\b
        \bmost of the time\b|\bluck(?:y|ily)?\b(?<!luckily)
        \bin (?:most|many|some|easy|favou?rable|benign) \w+s\b|\b(?:heuristic|rule of thumb|folklore)\b
        \b(?:would|might|conjectur\w+|believ\w+|expected to|hoped?|seems?|appears? to|suggests?|unproven)\b
        \bin (?:earlier|prior|previous|classical|other|related) (?:work|papers?|analys[ei]s|treatments?)\b
        \bnot (?:in|for) our\b|\bunder the alternative\b
        \bin (?:our |the )?(?:experiments|simulations)\b|\bat (?:convergence|equilibrium|stationarity)\b
        \b(?:within|inside) each (?:class|group|cluster|stratum)\b""")
)
_OURS = any_of(
    """this that these those our such all both the.same same general present current above usual standard
    following next previous other more further technical later notational obvious practical
    probability real random measurable arbitrary"""
)
# These open a sentence with a situation that the rest of the paper need not be in.
_SITUATED = re.compile(
    either(rf"""
        ^(?:once|until) (?:the|an?|all|it|they|enough) |^in the (?:absence|presence) of\b|^absent\b
        ^(?:in|for|under) (?:the |an? )?(?!the |an? |{_OURS} )(?:[\w-]+ ){{1,2}}(?:regime|setting|scenario)s?$
        ^in the (?:special|ideal\w*|noiseless|noise-free|reali[sz]able|separable|best|easy|classical) case\b
        (?:^|[SD]\d+ )for (?!the |an? |each |every |any |some |{_OURS} )[a-z-]+ (?:[a-z]+[^su ]s|noise|data)$
        ^under (?!{_OURS}\b)[a-z-]+(?: (?!assum|cond|hypoth)[a-z]+)?$
        ^on (?:good|bad|typical|\w+ful) \w+s\b""")
)
_ASSERTING = re.compile(
    either(r"""
        \b(?:say|stat|mean|assert|tell|told|show|find|found|know|see|saw|fact|propert|idea|reason|point|observ)
        \b(?:assum|hypothes|requir|guarantee|promis|ensur|given|recall|not[ei]|impl|follow|clear|check|verif)
        \b(?:true|hold|conclu|prov|establish|us[ei]|way|sense|mind|condition|case|event|probabilit|suppos|imagin)
        \b(?:deduc|infer|obtain|get|got|deriv|remember|remark|reali[sz]|turns out|demand|insist)
        \b(?:impos|argu|claim|arrang|agree|stipulat|achiev|maintain|certif|discover|announc|report|record)
        \b(?:so|such|now|and|have|has|is|are|means|chance|learn\w*|confirm\w*|yields?|gives?)$""")
)
_DENYING = re.compile(
    r"\b(?:no|not|never|nothing|cannot|unclear|doubt\w*|wrong|false|myth|misconception|mistake\w*|unlikely)\b"
    r"(?! (?:hard|difficult|more|less|loss|only|surpris))"
)
_THE_PAPER = any_of(
    r"""paper section chapter appendix sequel following rest remainder proof analysis model setting setup
    set-up notation end hand moment being sake purpose step line \w*equality term bound part case direction
    way sense language light lemma theorem problem definition assumption convention algorithm context above"""
)
_WISHING = any_of("wants? tries try hopes? aims? seeks? wish(?:es)? treats? handles? covers?")
# A bare formula is not assumed after these, though a claim or a definition stands.
_REPORTED = re.compile(
    either(rf"""
        ^(?:in|at|before|during|for|on) (?:half of )?the (?:[a-z-]+ ){{0,3}}?(?!{_THE_PAPER}s?\b)\w+(?= S|$)
        \b{_WISHING}(?: to [a-z]+)? S|^nothing\b
        \b(?:alternative|claim|target|goal|criterion|question) (?:is |states |says )?(?:that )?S""")
)
_DISOWNED = re.compile(
    r"\b(?:rather than|instead of|had we|papers|works|authors|analyses|(?:classical|usual|earlier) \w+|"
    r"(?:unrealistic|unreasonable|too strong|wrong|restrictive) to)"
    r" (?:assum|suppos|requir|impos)"
)
_GOVERNING = re.compile(r"([^SD]+) that (?:[a-z]+ )?[SD]\d")
_GIVEN = re.compile(r"condition\w+ on")
_EXCEPTING = re.compile(r"except|exclud|all but|apart|aside|most|some|half|nearly|other than")
_CUSTOM = re.compile(r"usually|often|typically|normally|in practice")
_LONGEST_ADVERBIAL = 8  # words
_IN_PROBABILITY = re.compile(
    r"(?<!-)\b(?:likely|confidence T\d+|except on|on most runs|fails only rarely|outside an event)\b"
)


def qualify(clauses: Sequence[Clause], said: Sequence[list[Statement]]) -> None:
    """Put a guard on what each clause has `said`, if words in it or next to it weaken that."""
    stating = [number for number, each in enumerate(said) if any(map(_states, each))]
    is_granted = any(each.marker == "standing" and not each.text for each in clauses)  # "which we assume"
    for number in range(len(clauses)) if stating else ():
        target = _governed(clauses, number, stating)
        for found in () if target is None else _qualifiers(clauses, number, is_stating=number in stating):
            if is_granted and found.re is _LOOSELY:
                continue
            is_loose = found.re in (_LOOSELY, _DISOWNED, _GOVERNING)
            guard = Guard(
                "chance" if found.re is _IN_PROBABILITY else "hedge", cue=found[0], is_loose=is_loose
            )
            weakened = [each for each in said[target or 0] if _states(each) and _is_weakened(each, found)]
            for statement in weakened:
                statement.guards.append(guard)
            if weakened:
                break


def _qualifiers(clauses: Sequence[Clause], number: int, *, is_stating: bool) -> Iterator[re.Match[str]]:
    """The strongest first."""
    clause = clauses[number]
    words = f"{clause.cue} {clause.text}" if clause.marker in ("since", "all", "if", "with") else clause.text
    found = [signs.search(words) for signs in (_LOOSELY, _IN_PROBABILITY, _SITUATED, _PARTLY)]
    if is_stating:
        near = (f"{each.cue} {each.text}".strip() for each in clauses[max(number - 1, 0) : number + 1])
        found += [_unasserted(clauses, number), _DISOWNED.search(" ".join(near))]
    found.append(_GIVEN.match(clause.cue) if clause.marker else _REPORTED.search(words))
    return filter(None, found)


def _unasserted(clauses: Sequence[Clause], number: int) -> re.Match[str] | None:
    """The words before "that S", if they deny it or are not known to assert it."""
    start = number
    while start and not clauses[start].joint and not re.search(r"[SD]\d", clauses[start - 1].text):
        start -= 1
    words = " ".join(" ".join(f"{each.cue} {each.text}" for each in clauses[start : number + 1]).split())
    found = _GOVERNING.match(words)
    if not found or any(
        each.marker in ("if", "such", "goal", "purpose") for each in clauses[start : number + 1]
    ):
        return None
    earlier = (found[1], *(f"{each.cue} {each.text}" for each in clauses[:start]))
    is_known = clauses[number].text[0] in "SD" or any(map(_ASSERTING.search, earlier))
    return found if _DENYING.search(found[1]) or not is_known else None


def _governed(clauses: Sequence[Clause], number: int, stating: list[int]) -> int | None:
    """The clause itself, or else the next with a formula, or else the one before."""
    clause = clauses[number]
    if number in stating or (re.search(r"[SD]\d", clause.text) and clause.marker != "all"):
        return number
    later = next((each for each in stating if each > number), None)
    if later is not None and not any(map(_ends_reach, clauses[number + 1 : later + 1])):
        return later
    is_trailing = number - 1 in stating and clause.joint in ("", ",") and clause.marker in ("", "all", "if")
    return number - 1 if is_trailing and len(clause.text.split()) <= _LONGEST_ADVERBIAL else None


def _ends_reach(clause: Clause) -> bool:
    is_drawn = clause.marker == "then" and not clause.cue.startswith("we")
    return is_drawn or bool(re.search(";|and", clause.joint)) or clause.marker in ("where", "let", "define")


def _states(statement: Statement) -> bool:
    return statement.formula is not None and statement.manner not in ("mentioned", "attributed")


def _is_weakened(statement: Statement, words: re.Match[str]) -> bool:
    expr, links = statement.expr, statement.formula.links if statement.formula else ()
    formulas = [expr] if expr else [link.bare for link in links if link.bare]
    if (
        statement.mood in ("define", "let")
        and all(map(defines, formulas))
        and words.re is _PARTLY
        and not re.search(r"later|subsequent|other|remaining|onward|after|except| has", words[0])
    ):
        return False  # "the set of good arms is ..."
    if len({link.row for link in links}) > 1 or not formulas:
        return False  # a calculation stands for itself
    is_named = expr and defines(expr) and not re.search(r"after|onward|subsequently", words[0])
    is_introduced = expr and _gives_a_sign(expr) and words.re not in (_REPORTED, _DISOWNED)
    if expr and statement.manner == "apposed" and (is_named or is_introduced):
        return False  # it only names a thing
    if words.re is _PARTLY and any(link.conditions for link in links):
        return False  # the display says for which
    if words.re is _REPORTED:
        return bool(expr) and statement.mood == "plain" and _is_a_bound(expr, statement)
    if words.re is _GIVEN:  # its means are conditional ones, though they are not written so
        means = [node for node in walk(*formulas) if is_moment(node)]
        return statement.mood != "claim" and bool(means) and not any(r"\mid" in latex(each) for each in means)
    if words.re is _PARTLY:
        is_list = isinstance(expr, Says) and DOTS in items(expr.subject)
        return any(map(_varies, formulas)) or (is_list and bool(_EXCEPTING.search(words[0])))
    if re.search(r"averag|expectation|mean", words[0]):
        return not any(_is_a_value(each) or any(map(is_moment, walk(each))) for each in formulas)
    return not (_CUSTOM.fullmatch(words[0]) and all(map(_is_a_value, formulas)))


def _is_a_bound(formula: Expr | None, statement: Statement) -> bool:
    """Whether it is an inequality that does more than give a new letter its sign or its count."""
    if not isinstance(formula, Relation) or not set(formula.signs) <= set(ORDERS) or statement.is_derived:
        return False
    return not (is_range(formula) and len(letters(formula)) == 1 and formula.signs in ((">",), (r"\ge",)))


def _gives_a_sign(formula: Expr) -> bool:
    return is_range(formula) and (not indices(formula) or letters(formula) == letters(children(formula)[0]))


def _is_a_value(formula: Expr) -> bool:
    """Whether it may say what a name stands for."""
    return defines(formula) is not None and not indices(formula) and len(letters(formula)) > 2


def _varies(formula: Expr) -> bool:
    """Whether it has an index or an argument, and so could hold of only some."""
    if indices(formula):
        return True
    rows = (node.factors[1:] for node in walk(formula) if isinstance(node, Juxtaposed))
    inside = (
        item for row in rows for part in row if isinstance(part, Bracket) for item in items(part.inside)
    )
    return any(
        isinstance(item, Symbol) and item.name.islower() and item.name in letters(formula) for item in inside
    )
