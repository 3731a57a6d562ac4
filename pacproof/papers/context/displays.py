"""One display's claims as steps of the paper, with their names, labels and comments."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pacproof.logic.traversal import variables
from pacproof.papers.context.comments import Directive, Labelled, justified, rewritten
from pacproof.papers.context.coverage import Gap, Paper
from pacproof.papers.context.formula import prepared
from pacproof.papers.context.givens import Scope
from pacproof.papers.context.steps import (
    Justification,
    LatexStatement,
    defined_name,
    read_step,
    survey_claims,
)
from pacproof.papers.math.comparisons import is_name
from pacproof.papers.math.context import NotAStep, Usage
from pacproof.papers.math.layout import Claim, arrange
from pacproof.papers.tex.macros import Macros
from pacproof.papers.tex.scanner import Display
from pacproof.papers.tex.symbols import DEFINES, LETTER_NAMES, RELATIONS
from pacproof.papers.tex.tokens import Token, split
from pacproof.runtime.errors import InputError

_NUMBERED_BY_ROW = ("align", "gather", "eqnarray")
_ASSUME = "to use it as a given, add `pacproof: assume`"


class DisplayReader:
    def __init__(self, paper: Paper, macros: Macros) -> None:
        self.letters: dict[str, Token] = {}  # the first use of each Greek letter
        self._paper, self._macros = paper, macros
        self._labels: dict[str, Labelled] = {}
        self._names: Counter[str] = Counter()

    def read(
        self, display: Display, scope: Scope, overall: list[Directive], inner: list[Directive]
    ) -> list[Claim]:
        """Add its steps and gaps to the paper. Returns the claims that are marked `assume`."""
        claims, labels = self._arranged(display, scope, _find("skip", [*overall, *inner]))
        names = {numbers[-1]: label for label, numbers in labels.items()}
        targets = [(directive, _targets(directive, claims, display)) for directive in inner]
        scope, assumed, steps = _surveyed(scope, claims), [], dict[int, LatexStatement]()
        for number, claim in enumerate(claims):
            about = [*overall, *(directive for directive, numbers in targets if number in numbers)]
            try:
                if skip := _find("skip", about):
                    raise _skipped(skip, claim.sign)
                if _find("assume", about):
                    scope = scope.assuming(claim.tokens, claim.conditions)
                    assumed.append(number)
                    self._paper.gaps.append(Gap("assumed", claim.sign.span, "a given from here on"))
                else:
                    steps[number] = self._step(claim, self._name(names.get(number), claim.sign), scope, about)
            except InputError as error:
                self._paper.note_unread(error)
            if (label := names.get(number)) and any(n in steps or n in assumed for n in labels[label]):
                self._labels[label] = Labelled([steps[n] for n in labels[label] if n in steps], scope)
        self._paper.steps += steps.values()
        return [claims[number] for number in assumed]

    def _arranged(
        self, display: Display, scope: Scope, skip: Directive | None
    ) -> tuple[list[Claim], dict[str, list[int]]]:
        """The claims, and for each label the numbers of those that it names."""
        note = self._paper.note_error
        try:
            tokens = rewritten(prepared(display.tokens, self._macros), scope)
            note = self._paper.note_unread
            claims, labels = arrange(tokens, one_formula="multline" in display.opener.text)
        except InputError as error:
            (self._paper.note_unread if skip else note)(_skipped(skip, display.opener) if skip else error)
            return [], {}
        for token in tokens:
            if token.text in LETTER_NAMES:
                self.letters.setdefault(token.text, token)
        by_row = any(name in display.opener.text for name in _NUMBERED_BY_ROW)
        named = {token.text[len(r"\label{") : -1]: _labelled(claims, row, by_row) for row, token in labels}
        return claims, {label: numbers for label, numbers in named.items() if numbers}

    def _step(self, claim: Claim, name: str, scope: Scope, about: list[Directive]) -> LatexStatement:
        why = Justification()
        for directive in about:
            try:
                why = justified(why, directive, self._labels, scope, self._macros)
            except InputError as error:
                self._paper.note_error(error)
        if not any(token.text in RELATIONS for token in claim.tokens):
            raise NotAStep("it compares nothing", claim.sign.span)
        if claim.sign.text == DEFINES and not why.cite:
            raise NotAStep(f"it is a definition; {_ASSUME}", claim.sign.span)
        step = read_step(name, [claim], scope, why)
        is_range = claim.sign.text == r"\in" and is_name(split(claim.tokens, RELATIONS)[0])
        free = next(iter(variables(step.claim)), None) if is_range else defined_name(step)
        if free is not None and not about and not any(given.formula.mentions(free) for given in step.givens):
            raise NotAStep(
                f"{step.claim} reads as a choice of {free}, which no given mentions; {_ASSUME}", step.span
            )
        return step

    def _name(self, label: str | None, sign: Token) -> str:
        name = label or f"{Path(sign.file).name}:{sign.line}"
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name}#{self._names[name]}"


def _find(keyword: str, directives: list[Directive]) -> Directive | None:
    return next((directive for directive in directives if directive.keyword == keyword), None)


def _skipped(skip: Directive, at: Token) -> NotAStep:
    return NotAStep(skip.text.strip() or "marked skip", at.span)


def _surveyed(scope: Scope, claims: list[Claim]) -> Scope:
    """A name that stands alone in one link of a display is a number in all of them."""
    usage = Usage()
    for claim in claims:
        with suppress(InputError):
            usage.update(replace(survey_claims([claim], scope.usage), integers=set(), mentioned=set()))
    return scope.knowing(usage)


def _labelled(claims: list[Claim], row: int, by_row: bool) -> list[int]:
    """A row's label names its chain from the start down to that row."""
    above = [number for number, claim in enumerate(claims) if claim.row <= row or not by_row]
    chains = {claims[number].chain for number in above if claims[number].row == row or number == above[-1]}
    return [number for number in above if claims[number].chain in chains or not by_row]


def _targets(directive: Directive, claims: list[Claim], display: Display) -> list[int]:
    """A comment speaks of the steps on its line.

    Alone on a line it speaks of the next, and on the display's first or last line of them all.
    """
    line, lines = directive.place.line, [claim.sign.line for claim in claims]
    if line not in lines:
        if line in (display.opener.line, display.closer.line):
            return list(range(len(claims)))
        earlier, later = [n for n in lines if n < line], [n for n in lines if n > line]
        ends_a_line = any(token.line == line for token in display.tokens)
        line = max(earlier) if earlier and (ends_a_line or not later) else min(later, default=0)
    return [number for number, other in enumerate(lines) if other == line]
