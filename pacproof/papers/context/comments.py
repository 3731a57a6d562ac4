"""The `% pacproof:` comments: those that change the scope, and those that speak of a step."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from pacproof.papers.context.formula import prepared
from pacproof.papers.context.givens import Scope, declared_names
from pacproof.papers.context.steps import Justification, LatexStatement, Use
from pacproof.papers.math.ambiguity import SETTINGS
from pacproof.papers.tex.macros import Macros
from pacproof.papers.tex.tokens import Token, Tokens, made, split, tokenize
from pacproof.runtime.errors import suggestion

ABOUT_SCOPE = ("given", "int", "real", "function", "read", "forget", *SETTINGS)
ABOUT_STEP = ("by", "cases", "induction", "cite", "skip", "assume")

_NEXT = re.compile(r"(?<!\\);(?=\s*(?:[a-z]{2,}\b|$))")
_KEYWORD = re.compile(r"\s*(\w*)\s*")
_WORDS = re.compile(r"(?<=\s)(for(?: all| every| any| each)?|and|or|if|where)(?=\s)(?![^{}]*\})")
_USE = re.compile(r"\s*(?:\\(?:eq|c|C|auto)?ref\{([^{}]*)\}|([^\s,()]+))\s*")
_SYNONYMS = {"cited": "cite", "integer": "int"}


@dataclass(frozen=True)
class Directive:
    keyword: str
    text: str
    place: Token  # of the keyword
    offset: int  # of the text from it

    def tokens(self, macros: Macros, start: int = 0, end: int | None = None) -> list[Token]:
        """Part of the text as a formula. Dollar signs are optional, and "for all" needs no \\text."""
        text, tokens, done = self.text[start:end], list[Token](), 0
        column = self.place.column + self.offset + start
        for word in [*_WORDS.finditer(text), None]:
            plain = text[done : word.start() if word else None]
            tokens += tokenize(plain, self.place.file, self.place.line, column + done)
            if word:
                tokens += tokenize(
                    rf"\text{{ {word[0]} }}", self.place.file, self.place.line, column + word.start()
                )
                done = word.end()
        return prepared([token for token in tokens if token.text != "$"], macros)


@dataclass(frozen=True)
class Labelled:
    steps: list[LatexStatement]
    scope: Scope


def directives(comment: Token) -> list[Directive]:
    """A comment holds directives between semicolons. A source or a reason runs to its end."""
    found, start, text = [], 1, comment.text.rstrip()
    while head := _KEYWORD.match(text, start):
        keyword = _SYNONYMS.get(head[1].lower(), head[1].lower())
        following = None if keyword in ("cite", "skip") else _NEXT.search(text, head.end())
        place = comment._replace(column=comment.column + head.start(1))
        body = text[head.end() : following.start() if following else None]
        if keyword not in (*ABOUT_SCOPE, *ABOUT_STEP) and (keyword or body):
            known = (*ABOUT_SCOPE, *ABOUT_STEP)
            hint = suggestion(keyword, known) or f"; the words are {', '.join(known)}"
            raise place.error(f"unknown comment {keyword or body!r}{hint}")
        found += [Directive(keyword, body, place, head.end() - head.start(1))] if keyword else []
        if following is None:
            break
        start = following.end()
    return found


def changed(scope: Scope, directive: Directive, macros: Macros) -> Scope:
    keyword, place = directive.keyword, directive.place
    if keyword == "forget":
        return Scope(settings=scope.settings, rewrites=scope.rewrites)
    if keyword in SETTINGS:
        if directive.text.strip() not in SETTINGS[keyword]:
            raise place.error(f"{keyword} takes one of: {', '.join(SETTINGS[keyword])}")
        return replace(scope, settings={**scope.settings, keyword: directive.text.strip()})
    if keyword == "read":
        middle = directive.text.find(" as ")
        old, new = directive.tokens(macros, 0, max(0, middle)), directive.tokens(macros, middle + len(" as "))
        if not old or not new:
            raise place.error(r"write it as: read \lg as \log_2")
        return replace(scope, rewrites=(*scope.rewrites, (old, new)))
    if keyword == "given":
        return scope.giving(rewritten(directive.tokens(macros), scope), place)
    return scope.declaring(keyword, declared_names(directive.tokens(macros), place))


def rewritten(tokens: Tokens, scope: Scope) -> Tokens:
    """With the scope's `read ... as ...` applied. A symbol with a subscript is another symbol."""
    texts, result, position = [token.text for token in tokens], list[Token](), 0
    rules = [([token.text for token in old], new) for old, new in reversed(scope.rewrites)]
    while position < len(tokens):
        for old, new in rules:
            end = position + len(old)
            if texts[position:end] == old and texts[end : end + 1] != ["_"]:
                result += [made(tokens[position], part.text)[0]._replace(spaced=part.spaced) for part in new]
                position = end
                break
        else:
            result.append(tokens[position])
            position += 1
    return result


def justified(
    why: Justification, directive: Directive, labels: Mapping[str, Labelled], scope: Scope, macros: Macros
) -> Justification:
    if not directive.text.strip():
        raise directive.place.error(f"{directive.keyword} needs something after it")
    if directive.keyword == "cite":
        return replace(why, cite=directive.text.strip().strip('"'))
    if directive.keyword == "cases":
        return replace(why, cases=directive.tokens(macros))
    if directive.keyword == "induction":
        return replace(why, induction=directive.tokens(macros, len("on ") * directive.text.startswith("on ")))
    return replace(why, uses=(*why.uses, *_uses(directive, labels, scope, macros)))


def _uses(directive: Directive, labels: Mapping[str, Labelled], scope: Scope, macros: Macros) -> list[Use]:
    uses, position, text = list[Use](), 0, directive.text
    while position < len(text):
        written = _USE.match(text, position)
        place = directive.place._replace(column=directive.place.column + directive.offset + position)
        if written is None:
            raise place.error("expected the label of an earlier step")
        label, position = written[1] or written[2], written.end()
        if label not in labels:
            hint = suggestion(label, labels) or "; it must be on an earlier step that is checked or cited"
            raise place.error(f"unknown label {label}{hint}")
        end = _past_brackets(text, position)
        arguments = (
            _arguments(directive.tokens(macros, position + 1, end - 1), place) if end > position else ()
        )
        known = {variable.name for step in labels[label].steps for variable in step.variables}
        if strange := [name for name, _ in arguments if name not in known]:
            raise place.error(f"{strange[0]} is not a variable of {label}")
        lapsed = labels[label].scope.lapsed_in(scope)
        uses += [Use(step, place, lapsed, arguments) for step in labels[label].steps]
        position = len(text) - len(text[end:].lstrip(", "))
    return uses


def _past_brackets(text: str, start: int) -> int:
    depth = 0
    for position in range(start, len(text)):
        depth += (text[position] == "(") - (text[position] == ")")
        if depth == 0:
            return position + (position > start)
    return start


def _arguments(tokens: Tokens, place: Token) -> tuple[tuple[str, Tokens], ...]:
    pairs = [split(part, "=") for part in split(tokens, ",")]
    if any(len(pair) != 2 for pair in pairs):
        raise place.error("values for a step's variables are written label(m = 2m, x = 1)")
    return tuple((declared_names(name, place).pop(), value) for name, value in pairs)
