"""A sentence with its displays.

Each link of a display becomes a step or is listed as a gap: none vanishes.
"""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

from pacproof.papers.context.facts import Gap, Step
from pacproof.papers.context.frames import Entry, Frame
from pacproof.papers.context.names import defines, is_declaration, is_loose, is_typing, normalised
from pacproof.papers.context.prose.meaning import Guard, Meaning, Statement
from pacproof.papers.context.prose.phrases import Formula
from pacproof.papers.context.reading.hints import about_link, justification, obey
from pacproof.papers.context.reading.recorder import Recorder
from pacproof.papers.context.reading.sentences.braces import named_parts
from pacproof.papers.context.reading.sentences.guards import Condition, read_guard
from pacproof.papers.context.reading.sentences.roles import Action, action_for, as_naming, may_be_postulate
from pacproof.papers.context.reading.sentences.statements import Said, Statements
from pacproof.papers.math.api import Kind, Link, latex, letters, whole_chain
from pacproof.papers.math.syntax import (
    AND,
    DEFINES,
    Expr,
    Juxtaposed,
    Operation,
    Relation,
    children,
    operands,
)
from pacproof.papers.tex.comments import ABOUT_SCOPE
from pacproof.papers.tex.document import Comment, Math
from pacproof.papers.tex.expansion.definitions import Unexpandable
from pacproof.papers.tex.tokens import commands
from pacproof.runtime.errors import InputError

_TEXT = commands("text textrm mathrm mbox operatorname mathop")
_BY_ROW = ("align", "gather", "eqnarray")
_LONGEST_CHAIN = 100  # whose ends are put together


def read_sentence(meaning: Meaning, statements: Statements, comments: dict[Math, list[Comment]]) -> None:
    """`comments` are those before each display."""
    recorder, conditions = statements.recorder, dict[Guard, Condition]()
    for statement in _in_order(meaning.statements):
        for guard in statement.guards:
            conditions[guard] = conditions.get(guard) or _condition(guard, recorder)
        said, formula = (
            Said(statement, [conditions[guard] for guard in statement.guards], statements.source),
            statement.formula,
        )
        if formula and (expr := statement.expr):
            for part in expr.operands if isinstance(expr, Operation) and expr.sign == AND else (expr,):
                statements.inline(said.at(formula.math.span), part)
        elif formula and formula.math.environment:
            _Display(statements, said, formula.math, formula.links).read(comments.get(formula.math, []))
        else:
            statements.unread(statement)
    for guard in meaning.idle:
        _condition(guard, recorder)
    for display in dict.fromkeys(meaning.absorbed):
        _list(display, "a part of a definition", recorder)


def _list(display: Formula, cause: str, recorder: Recorder) -> None:
    _note_error(display.math, recorder)
    recorder.paper.gaps += [_gap(link) or Gap("assumed", link.span, cause) for link in display.links]


def _in_order(statements: list[Statement]) -> list[Statement]:
    """A "where" or a reason after a claim is read before it."""
    ordered: list[Statement] = []
    start, has_trailed = None, False
    for statement in statements:
        if statement.trails and start is not None and not _goes_on_from(statement, ordered[start:]):
            ordered.insert(start, statement)
            start, has_trailed = start + 1, True
            continue
        if statement.mood not in ("claim", "plain", "goal", "reason"):
            start = None
        elif statement.mood != "reason" and (start is None or (has_trailed and statement.formula)):
            start, has_trailed = len(ordered), False
        ordered.append(statement)
    return ordered


def _goes_on_from(statement: Statement, before: list[Statement]) -> bool:
    """As in "the least point is x* = 1/2, where f(x*) = 0"."""
    named = {defines(each.expr) for each in before if each.expr}
    links = statement.formula.links if statement.formula else ()
    said = statement.expr or next((link.bare for link in links), None)
    is_value = isinstance(said, Relation) and isinstance(said.sides[0], Juxtaposed) and said.signs[0] == "="
    return bool(said and is_value and named & (letters(children(said)[0]) - {defines(said)}))


def _condition(guard: Guard, recorder: Recorder) -> Condition:
    """Read a guard and, the first time, list its displays."""
    condition = read_guard(guard, recorder.scope())
    for statement in () if guard.is_noted else guard.statements:
        if statement.formula and statement.expr is None and statement.formula.math.environment:
            _list(statement.formula, "a condition of its sentence", recorder)
        for inner in statement.guards:
            _condition(inner, recorder)
    recorder.place.unit.formulas += condition.formulas
    guard.is_noted = True
    return condition


def _note_error(math: Math, recorder: Recorder) -> None:
    if isinstance(math.error, Unexpandable):
        recorder.paper.gaps.append(Gap("unreadable", math.span, math.error.message))
    elif math.error:
        recorder.error(math.error)


def _gap(link: Link) -> Gap | None:
    if link.kind is Kind.UNREADABLE:
        return Gap("unreadable", link.span, link.problem)
    return Gap("skipped", link.span, link.problem) if link.kind is Kind.INFORMAL else None


@dataclass
class _Display:
    statements: Statements
    said: Said
    math: Math
    links: tuple[Link, ...]
    chain: list[tuple[Link, Entry | None]] = field(default_factory=list)  # so far, with what each link became

    def read(self, before: list[Comment]) -> None:
        recorder, math, links = self.statements.recorder, self.math, self.links
        outer, by_row = recorder.place.conventions, any(name in math.environment for name in _BY_ROW)
        if math.error and any(comment.keyword == "skip" for comment in [*before, *math.comments]):
            recorder.paper.gaps.append(Gap("skipped", math.span, "marked skip"))
        else:
            _note_error(math, recorder)
        about, everything = [list(before) for _ in links], list[Entry | None]()
        for comment in math.comments:
            for number in () if comment.keyword in ABOUT_SCOPE else about_link(comment, links, math):
                about[number].append(comment)
        for link, following, comments in zip(links, [*links[1:], None], about, strict=False):
            goes_on = following is not None and following.chain == link.chain
            self.chain.append((link, self._link(link, comments, goes_on=goes_on)))
            ends_row = following is None or not goes_on or following.row != link.row
            whole = self._whole() if not goes_on or (link.labels and ends_row) else None
            for label in link.labels if ends_row and by_row else ():  # it names its chain down to its row
                recorder.label(label, [whole, *(entry for _, entry in reversed(self.chain))])
            everything += [self.chain[-1][1], whole]
            self.chain = self.chain if goes_on else []
        for label in () if by_row else {label for link in links for label in link.labels}:
            recorder.label(label, everything[::-1])
        recorder.place.conventions = outer
        free = self.said.statement.letters
        for named in named_parts(math.tokens, free):
            if (name := defines(named)) and name not in free and not recorder.scope().knows(name):
                self.statements.define(self.said.at(math.span), named)

    @cached_property
    def _is_programme(self) -> bool:
        """Whether it has the form "minimise ... subject to ...", whose constraints are no claims."""
        tokens = self.math.tokens
        depths = accumulate((token.text in ("{", r"\{")) - (token.text in ("}", r"\}")) for token in tokens)
        outer = [
            tokens[n : n + 14] for n, depth in enumerate(depths) if depth == 0 and tokens[n].text in _TEXT
        ]
        has_constraints = any(
            re.search(r"subjectto|s\.t\.", "".join(each.text for each in run)) for run in outer
        )
        return has_constraints and bool(re.search(r"min|max", "".join(token.text for token in tokens)))

    def _whole(self) -> Entry | None:
        """The two ends of the chain."""
        if not 2 <= len(self.chain) <= _LONGEST_CHAIN:
            return None
        entries = [entry for _, entry in self.chain if entry and entry.fact.formula is not None]
        ids = tuple(step for entry in entries for step in entry.fact.steps)
        ends = (
            whole_chain([link for link, _ in self.chain]) if ids and len(entries) == len(self.chain) else None
        )
        said = self.said.at(self.chain[-1][0].span)
        return self.statements.claimed(self._under_comments(said, Frame()), ends, ids) if ends else None

    def _link(self, link: Link, comments: list[Comment], *, goes_on: bool) -> Entry | None:
        recorder, said, bare = self.statements.recorder, self.said.at(link.span), link.bare
        gaps, keywords = recorder.paper.gaps, {comment.keyword: comment for comment in comments}
        if "skip" in keywords:
            gaps.append(Gap("skipped", link.span, keywords["skip"].text or "marked skip"))
            return None
        if self._is_programme and link.kind is Kind.CLAIM and not comments:
            gaps.append(Gap("skipped", link.span, "a part of an optimisation problem"))
            self._unread(replace(link, formula=None), said)
            return None
        if link.kind is Kind.INFORMAL and bare and not self.chain and r"\pmod" not in self.math.text:
            named = as_naming(said.statement, normalised(bare), recorder.scope())
            if (
                isinstance(named, Relation)
                and named.signs == (DEFINES,)
                and defines(named)
                and not is_loose(named)
            ):
                gaps.append(Gap("assumed", link.span, "a definition"))
                return self.statements.define(said, named, link.conditions)
        if declared := self._declaration(link):
            gaps.append(Gap("assumed", link.span, "a declaration"))
            return self.statements.assume(
                said, declared, link.formula if declared is bare and link.formula else declared
            )
        if (gap := _gap(link)) or link.formula is None or bare is None:
            gaps.append(gap or Gap("unreadable", link.span, link.problem))
            self._unread(link, said)
            return None
        action = self._action(link, bare, goes_on=goes_on)
        if len(parts := operands(bare, AND)) > 1 and not comments and self._are_definitions(link, parts):
            gaps.append(Gap("assumed", link.span, "a definition"))
            return [self._assume(link, said, part, part, "define") for part in parts][-1]
        if "assume" in keywords:
            action = "define" if defines(bare) else "assume"
            said = replace(said, source=replace(said.source, is_comment=True))
        elif comments:
            action = "claim"
        if action in ("define", "assume"):
            gaps.append(Gap("assumed", link.span, "a definition" if action == "define" else "a hypothesis"))
            return self._assume(link, said, bare, link.formula, action)
        if action == "unread" or (action == "goal" and recorder.place.kind in ("definition", "algorithm")):
            gaps.append(Gap("skipped", link.span, "a part of a definition or a condition, and no claim"))
            is_vague = recorder.place.kind in ("definition", "algorithm")
            recorder.unread(letters(link.formula), said.source, is_vague=is_vague)
            return None
        is_alone = not (comments or goes_on or self.chain)
        is_open = is_alone and may_be_postulate(
            said.statement, link.formula, recorder.place, recorder.scope()
        )
        return self._step(link, said, link.formula, comments, is_goal=action == "goal", is_open=is_open)

    def _are_definitions(self, link: Link, parts: tuple[Expr, ...]) -> bool:
        return all(defines(part) and self._action(link, part, goes_on=False) == "define" for part in parts)

    def _defined(self) -> Relation | None:
        """The definition that the chain began with."""
        link, entry = self.chain[0] if self.chain else (None, None)
        return (
            link.bare
            if link and entry and entry.fact.role == "definition" and isinstance(link.bare, Relation)
            else None
        )

    def _action(self, link: Link, bare: Expr, *, goes_on: bool) -> Action:
        """Only the first link of a chain can be a definition, unless its sign says so."""
        recorder = self.statements.recorder
        action = action_for(
            self.said.statement, bare, recorder.place, recorder.scope(), is_chain=goes_on or bool(self.chain)
        )
        is_later = self._defined() is not None or (bool(self.chain) and action == "define")
        return "claim" if is_later and link.kind is not Kind.DEFINITION else action

    def _declaration(self, link: Link) -> Expr | None:
        r"""`f: A \to B`, or the end of `G = A + B \in \mathbb{R}^d`."""
        bare, defined = link.bare, self._defined()
        if defined and isinstance(bare, Relation) and bare.signs == (r"\in",):
            is_space = latex(bare.sides[1]).startswith(r"\mathbb{R}")
            return Relation((defined.sides[0], bare.sides[1]), bare.signs) if is_space else None
        is_claimed = self.said.statement.mood in ("claim", "goal")
        return bare if bare and link.kind is Kind.INFORMAL and is_typing(bare) and not is_claimed else None

    def _unread(self, link: Link, said: Said) -> None:
        recorder, mood = self.statements.recorder, said.statement.mood
        free, kind = letters(link.formula) if link.formula else said.statement.letters, recorder.place.kind
        is_claimed = mood == "claim" or (mood == "plain" and kind in ("result", "proof"))
        if free and (not is_claimed or (link.formula is None and kind != "result")):
            recorder.unread(free, said.source, is_vague=mood in ("claim", "plain", "reason"))

    def _assume(self, link: Link, said: Said, bare: Expr, formula: Expr, action: Action) -> Entry | None:
        statements = self.statements
        if link.unread:
            statements.recorder.unread(letters(formula), said.source)
            return None
        if action == "assume":
            return statements.assume(said, bare, formula)
        beside = [
            part
            for part in link.conditions
            if (name := defines(part)) and name not in letters(children(bare)[0])
        ]
        for part in beside:
            statements.define(said, part)
        return statements.define(said, bare, tuple(part for part in link.conditions if part not in beside))

    def _under_comments(self, said: Said, frame: Frame, *, report: bool = False) -> Said:
        """With the givens that hold for this display alone, which go to `frame` too."""
        recorder = self.statements.recorder
        for comment in self.math.comments:
            try:
                if comment.keyword in ABOUT_SCOPE and comment.keyword != "forget":
                    obey(comment, recorder, frame)
            except InputError as error:
                if report:
                    recorder.error(error)
        stated = [entry.fact.formula for entry in frame.entries if entry.fact.formula is not None]
        return replace(
            said, conditions=[*said.conditions, *[Condition(Guard("if"), formulas=stated)] * bool(stated)]
        )

    def _gives_a_value(self, link: Link) -> bool:
        """Whether a remark such as "t = 1" puts something in for a letter, for this link alone."""
        free, scope = letters(link.formula) if link.formula else (), self.statements.recorder.scope()
        return any(
            name in free and not scope.definitions(name) for name in filter(None, map(defines, link.reasons))
        )

    def _step(
        self, link: Link, said: Said, formula: Expr, comments: list[Comment], *, is_goal: bool, is_open: bool
    ) -> Entry | None:
        statements, recorder, frame = self.statements, self.statements.recorder, Frame()
        if link.unread or self._gives_a_value(link):
            hedge = Guard("hedge", span=link.span, source=", ".join(link.unread) or link.remark)
            said = replace(
                said, conditions=[*said.conditions, Condition(hedge, unread=frozenset(), is_vague=False)]
            )
        for part in () if self.chain else link.conditions:
            if (name := defines(part)) and len(letters(part)) > 1 and not recorder.scope().knows(name):
                statements.define(said, part)  # "where c = ..." inside the display
        for reason in link.reasons:
            if is_declaration(reason) and letters(reason) <= letters(formula) and reason != link.bare:
                statement = replace(said.statement, mood="reason", manner="stated", expr=reason)
                statements.inline(replace(said, statement=statement), reason)
        limited = self._under_comments(said, frame, report=link is self.links[0])
        hints, used = justification(comments, recorder)
        last = self.chain[-1][1] if self.chain else None
        previous = last.fact.steps[0] if last and last.fact.steps else ""
        step = Step(
            "",
            link.span,
            formula,
            letters(formula),
            latex(formula),
            "display",
            is_goal or is_open,
            previous=previous,
            hints=hints,
        )
        step, context = statements.step(said, step, frame, next(iter(link.labels), ""))
        context.labels[:0] = link.references
        context.reasons[:0] = used
        recorder.place.unit.formulas.append(formula)
        return None if is_goal else statements.claimed(limited, formula, (step.id,))
