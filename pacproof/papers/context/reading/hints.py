"""What the `% pacproof:` comments do."""

import re
from dataclasses import replace

from pacproof.logic.latex import LETTERS
from pacproof.papers.context.closing import closed, with_formula
from pacproof.papers.context.facts import Fact, Hints
from pacproof.papers.context.frames import Frame, View
from pacproof.papers.context.names import introduced, is_name, normalised, replaced
from pacproof.papers.context.reading.places import Conventions
from pacproof.papers.context.reading.recorder import Recorder, Source
from pacproof.papers.math.api import SETTINGS, Link, head, is_statement, parse_formula
from pacproof.papers.math.syntax import AND, Expr, Operation, Property, Says
from pacproof.papers.tex.comments import AS
from pacproof.papers.tex.document import Comment, Math
from pacproof.papers.tex.tokens import Token, Tokens, closing, joined, made, split
from pacproof.runtime.errors import InputError, suggestion

_DECLARATIONS = {"int": Property.INTEGER, "real": Property.REAL, "function": Property.FUNCTION}
_ALIKE = {r"\lVert": r"\|", r"\rVert": r"\|", r"\Vert": r"\|", r"\lvert": "|", r"\rvert": "|", r"\vert": "|"}
_ALIKE |= {r"\varepsilon": r"\epsilon", r"\left": "", r"\right": ""}


def rewritten(tokens: Tokens, conventions: Conventions) -> Tokens:
    """With each `read ... as ...` applied. A symbol with a subscript is another symbol."""
    for old, new in reversed(conventions.rewrites):
        wanted = [text for token in old if (text := _ALIKE.get(token.text, token.text))]
        shown = [(n, text) for n, token in enumerate(tokens) if (text := _ALIKE.get(token.text, token.text))]
        texts, result, done, at = [text for _, text in shown], list[Token](), 0, 0
        while at < len(shown):
            end = at + len(wanted)
            if texts[at] != wanted[0] or texts[at:end] != wanted or texts[end : end + 1] == ["_"]:
                at += 1
                continue
            start = max(done, shown[at - 1][0] + 1 if at else 0)
            result += [
                *tokens[done:start],
                *(tokens[start]._replace(text=t.text, spaced=t.spaced) for t in new),
            ]
            done, at = shown[end - 1][0] + 1, end
        tokens = [*result, *tokens[done:]]
    return tokens


def obey(comment: Comment, recorder: Recorder, frame: Frame | None = None) -> None:
    """A comment about the scope. Its facts go to `frame`, if they hold for one display alone."""
    place, keyword = recorder.place, comment.keyword
    if keyword == "forget":
        place.views = [View(place.frame, recorder.tick())]
    elif keyword in SETTINGS:
        if comment.text not in SETTINGS[keyword]:
            raise comment.place.error(f"{keyword} takes one of: {', '.join(SETTINGS[keyword])}")
        place.conventions = replace(
            place.conventions, settings={**place.conventions.settings, keyword: comment.text}
        )
    elif keyword == "read":
        sides = split(comment.tokens, (AS,))
        if len(sides) != 2 or not all(any(_ALIKE.get(token.text, "x") for token in side) for side in sides):
            raise comment.place.error(r"write it as: read \lg as \log_2")
        place.conventions = replace(
            place.conventions, rewrites=(*place.conventions.rewrites, (sides[0], sides[1]))
        )
    else:
        source = Source(comment.span, f"{keyword} {comment.text}", is_comment=True)
        for formula in _given(comment, place.conventions):
            place.unit.formulas.append(formula)
            recorder.add(recorder.fact("hypothesis", formula, source), tuple(introduced(formula)), frame)


def _given(comment: Comment, conventions: Conventions) -> tuple[Expr, ...]:
    if not comment.tokens:
        raise comment.place.error(f"{comment.keyword} needs something after it")
    if comment.keyword != "given":
        return tuple(
            Says(_DECLARATIONS[comment.keyword], name) for name in _names(comment.tokens, comment.place)
        )
    formula = normalised(parse_formula(rewritten(comment.tokens, conventions)))
    if not is_statement(formula):
        raise comment.place.error(f"{comment.text} is not a comparison")
    return formula.operands if isinstance(formula, Operation) and formula.sign == AND else (formula,)


def _names(tokens: Tokens, near: Token) -> list[Expr]:
    """Names between commas, each in LaTeX or in its plain spelling, such as eps_1."""
    names = []
    for part in split(tokens, ","):
        word = re.match(r"[A-Za-z]{2,}", joined(part, spaces=True))
        if word:
            spelled = (LETTERS[word[0]],) if word[0] in LETTERS else (r"\mathrm", "{", *word[0], "}")
            part = [*made(near, *spelled), *part[len(word[0]) :]]
        if not part or not is_name(name := parse_formula(part)):
            raise near.error(f"expected names between commas, not {joined(part, spaces=True)!r}")
        names.append(name)
    return names


def about_link(comment: Comment, links: tuple[Link, ...], display: Math) -> list[int]:
    """A comment in a display speaks of the links on its line.

    Alone on a line it speaks of the next, and on the display's first or last line of them all.
    """
    line, lines = comment.place.line, [link.span.line for link in links]
    if line not in lines:
        if line in (display.opener.line, display.closer.line):
            return list(range(len(links)))
        earlier, later = [n for n in lines if n < line], [n for n in lines if n > line]
        ends_a_line = any(token.line == line for token in display.tokens)
        line = max(earlier) if earlier and (ends_a_line or not later) else min(later, default=0)
    return [number for number, other in enumerate(lines) if other == line]


def justification(comments: list[Comment], recorder: Recorder) -> tuple[Hints, list[Fact]]:
    """The hints for a step, and the facts that it names after `by`."""
    hints, facts = Hints(), list[Fact]()
    for comment in comments:
        try:
            if comment.keyword == "cite":
                hints = replace(hints, cite=comment.text.strip('"'))
            elif comment.keyword == "cases":
                hints = replace(hints, cases=parse_formula(comment.tokens))
            elif comment.keyword == "induction":
                tokens = comment.tokens[2 * comment.text.startswith("on ") :]
                hints = replace(hints, induction=_names(tokens, comment.place)[0])
            elif comment.keyword == "by":
                facts += (
                    fact for part in split(comment.tokens, ",") for fact in _used(part, comment, recorder)
                )
        except InputError as error:
            recorder.error(error)
    return hints, facts


def _used(tokens: Tokens, comment: Comment, recorder: Recorder) -> list[Fact]:
    start = next((n for n, token in enumerate(tokens) if token.text == "("), len(tokens))
    label = re.sub(r"^\\\w*ref\{(.*)\}$", r"\1", "".join(token.text for token in tokens[:start]))
    labelled = recorder.paper.labelled
    if not labelled.get(label):
        hint = suggestion(label, labelled) or "; it must be on an earlier step that is checked or cited"
        raise comment.place.error(f"unknown label {label}{hint}")
    pairs = (
        [split(part, "=") for part in split(tokens[start + 1 : closing(tokens, start)], ",")]
        if start < len(tokens)
        else []
    )
    if any(len(pair) != 2 or not all(pair) for pair in pairs):
        raise comment.place.error("values for a step's variables are written label(m = 2m, x = 1)")
    values = {_names(name, comment.place)[0]: parse_formula(value) for name, value in pairs}
    shared = set() if values else {view.frame for view in recorder.place.views}
    facts = [closed(entry, shared, is_cited=True, everything=bool(values)) for entry in labelled[label]]
    for name in values:
        if not any(head(name) in fact.letters for fact in facts):
            raise comment.place.error(f"{head(name)} is not a variable of {label}")
    return [with_formula(fact, replaced(fact.formula, values)) for fact in facts if fact.formula is not None]
