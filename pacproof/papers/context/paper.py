"""Reading a paper from top to bottom, with the givens that are in force at each display."""

from contextlib import suppress
from pathlib import Path

from pacproof.papers.context.comments import ABOUT_SCOPE, Directive, changed, directives
from pacproof.papers.context.coverage import Paper
from pacproof.papers.context.displays import DisplayReader
from pacproof.papers.context.givens import Scope
from pacproof.papers.tex.scanner import Boundary, Display, Scanner
from pacproof.papers.tex.spelling import both_shapes
from pacproof.papers.tex.tokens import Token
from pacproof.runtime.errors import InputError


def load_paper(path: Path) -> Paper:
    """Only an unreadable main file raises. Any other bad input is a gap, and the rest is still read."""
    return _PaperReader(path).read()


class _PaperReader:
    def __init__(self, path: Path) -> None:
        self.paper, self.scanner = Paper(path), Scanner(path)
        self.displays = DisplayReader(self.paper, self.scanner.macros)
        self.scope, self.outer = Scope(), list[Scope]()
        self.for_proof: Scope | None = None  # that of the last theorem, until its proof begins
        self.waiting: list[Directive] = []  # for the next display

    def read(self) -> Paper:
        for event in self.scanner.events():
            if isinstance(event, Display):
                self._display(event)
            elif isinstance(event, Boundary):
                self._cross(event)
            elif isinstance(event, InputError):
                self.paper.note_error(event)
            else:
                self._comment(event)
        for directive in self.waiting:
            self.paper.note_error(directive.place.error(f"no display follows this {directive.keyword}"))
        self.paper.remarks = [
            (token.span, text) for token, text in both_shapes(self.displays.letters.values())
        ]
        self.paper.files = self.scanner.inputs.read
        return self.paper

    def _cross(self, boundary: Boundary) -> None:
        """Givens end with their theorem or proof, and a proof starts with those of the theorem before it."""
        is_proof = boundary.environment == "proof"
        if boundary.opens:
            self.outer.append(self.scope)
            self.scope = (self.for_proof if is_proof else None) or self.scope
            self.for_proof = None
        elif self.outer:
            self.for_proof, self.scope = None if is_proof else self.scope, self.outer.pop()

    def _directives(self, comment: Token) -> list[Directive]:
        self.paper.has_comments = True
        try:
            return directives(comment)
        except InputError as error:
            self.paper.note_error(error)
            return []

    def _changed(self, scope: Scope, directive: Directive) -> Scope:
        try:
            return changed(scope, directive, self.scanner.macros)
        except InputError as error:
            self.paper.note_error(error)
            return scope

    def _comment(self, comment: Token) -> None:
        for directive in self._directives(comment):
            if directive.keyword not in ABOUT_SCOPE:
                self.waiting.append(directive)
                continue
            self.scope = self._changed(self.scope, directive)
            if self.for_proof is not None:
                with suppress(InputError):
                    self.for_proof = changed(self.for_proof, directive, self.scanner.macros)

    def _display(self, display: Display) -> None:
        overall, self.waiting, scope, inner = self.waiting, [], self.scope, []
        for directive in (part for comment in display.comments for part in self._directives(comment)):
            if directive.keyword in ABOUT_SCOPE:
                scope = self._changed(scope, directive)
            else:
                inner.append(directive)
        for claim in self.displays.read(display, scope, overall, inner):
            try:
                self.scope = self.scope.assuming(claim.tokens, claim.conditions)
            except InputError as error:  # it could be read only with the display's own comments
                self.paper.note_error(error)
