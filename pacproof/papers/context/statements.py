"""One sentence, from its meaning to the paper's facts, steps and gaps."""

from dataclasses import dataclass, field, replace

from pacproof.papers.context.facts import Fact, Gap, Step
from pacproof.papers.context.frames import Entry, Frame, doubted
from pacproof.papers.context.guards import Condition, existential, governing, guarded, read_guard
from pacproof.papers.context.hints import about_link, justification, obey
from pacproof.papers.context.names import defines, introduced, is_declaration, is_loose
from pacproof.papers.context.prose.meaning import ASSUMING, Guard, Meaning, Statement
from pacproof.papers.context.recorder import Recorder, Source
from pacproof.papers.context.roles import Action, action_for
from pacproof.papers.context.scopes import Context
from pacproof.papers.math.api import Kind, Link, as_definition, latex, letters, whole_chain
from pacproof.papers.math.syntax import (
    AND,
    Expr,
    Operation,
    Relation,
    Symbol,
)
from pacproof.papers.tex.comments import ABOUT_SCOPE
from pacproof.papers.tex.document import Comment, Math
from pacproof.runtime.errors import InputError, Span

_CHECKED = {"=", "<", ">", r"\le", r"\ge"}
_BY_ROW = ("align", "gather", "eqnarray")


@dataclass
class SentenceReader:
    recorder: Recorder
    text: str
    span: Span
    labels: list[str]  # that the sentence refers to
    comments: dict[Math, list[Comment]]  # those before each display
    is_standing: bool  # it says "throughout" or the like
    contexts: list[Context] = field(default_factory=list)  # of its steps
    _reasons: list[Fact] = field(default_factory=list)
    _conditions: dict[Guard, Condition] = field(default_factory=dict)

    def read(self, meaning: Meaning) -> None:
        for statement in _in_order(meaning.statements):
            conditions = [self._condition(guard) for guard in statement.guards]
            if statement.formula is None or (
                statement.expr is None and not statement.formula.math.environment
            ):
                self._unread(statement)
            elif statement.expr is not None:
                for expr in _parts(statement.expr):
                    self._inline(statement, expr, conditions, statement.formula.math)
            else:
                self._display(statement, conditions, statement.formula.links, statement.formula.math)
        for guard in meaning.idle:
            self._condition(guard)

    def _source(self, span: Span | None = None) -> Source:
        return Source(Span(span.file, span.line, span.column) if span else self.span, self.text)

    def _gap(self, gap: Gap) -> None:
        self.recorder.paper.gaps.append(gap)

    def _condition(self, guard: Guard) -> Condition:
        """A guard is read once. What it says there is, is there from then on."""
        if guard not in self._conditions:
            recorder = self.recorder
            self._conditions[guard] = condition = read_guard(guard, recorder.scope())
            recorder.place.unit.formulas += condition.formulas
            if not guard.is_noted:
                guard.is_noted = True
                self._note_displays(guard)
        return self._conditions[guard]

    def _note_displays(self, guard: Guard) -> None:
        for statement in guard.statements:
            if statement.formula and statement.expr is None and statement.formula.math.environment:
                self._failed(statement.formula.math)
                for link in statement.formula.links:
                    self._gap(_gap_for(link) or Gap("assumed", link.span, "a condition of its sentence"))
            for inner in statement.guards:
                self._condition(inner)

    def _failed(self, math: Math) -> None:
        if math.error and math.is_foreign:
            self._gap(Gap("unreadable", math.span, math.error.message))
        elif math.error:
            self.recorder.error(math.error)

    def _unread(self, statement: Statement) -> None:
        """Words that only claim something rule out no counterexample that the hypotheses allow."""
        place, mood = self.recorder.place, statement.mood
        is_assumed = mood in (*ASSUMING, "where") or place.kind == "assumption"
        is_condition = is_assumed and (mood in ("suppose", "standing") or statement.formula is not None)
        if place.kind == "result" and not is_assumed and mood != "reason":
            place.guards.append(statement.guards)
        elif statement.letters and mood != "goal":
            if is_assumed or statement.predicates or statement.formula or place.kind != "proof":
                is_vague = not is_assumed or (place.kind == "proof" and not is_condition)
                self.recorder.unread(statement.letters, self._source(), is_vague=is_vague)
        elif is_condition and mood != "goal":
            self.recorder.unread(frozenset(), self._source())

    def _inline(self, statement: Statement, expr: Expr, conditions: list[Condition], math: Math) -> None:
        recorder, source = self.recorder, self._source(math.span)
        if is_loose(expr):
            self._unread(statement)
            return
        sides = expr.sides if isinstance(expr, Relation) else ()
        links: list[Expr] = [expr]
        if isinstance(expr, Relation) and len(sides) > 2:
            links = [Relation(sides[n : n + 2], (sign,)) for n, sign in enumerate(expr.signs)]
        first = links[0] if defines(links[0]) else expr
        action = action_for(statement, first, recorder.place, recorder.scope(), is_chain=len(links) > 1)
        if action == "define" and len(links) > 1:
            self._assume(statement, action, links[0], links[0], conditions, source)
            links, action = links[1:], "reason" if recorder.place.kind == "proof" else "asserted"
        if action in ("define", "assume"):
            self._assume(statement, action, expr, expr, conditions, source)
        elif action == "unread":
            self._unread(replace(statement, letters=letters(expr)))
        elif action != "goal":
            for link in links:
                self._claim(statement, action, link, conditions, source)

    def _assume(
        self,
        statement: Statement,
        action: Action,
        bare: Expr,
        formula: Expr,
        conditions: list[Condition],
        source: Source,
        own: tuple[Expr, ...] = (),
    ) -> Entry | None:
        recorder, place = self.recorder, self.recorder.place
        conditions = governing(formula, conditions)
        if place.is_branching or not all(condition.is_whole for condition in conditions):
            recorder.unread(letters(formula), source)
            return None
        self._witnesses(conditions, source)
        name = defines(bare) if action == "define" else None
        if name:
            stated = [
                *own,
                *(
                    part
                    for condition in conditions
                    if condition.guard.kind != "some"
                    for part in condition.formulas
                ),
            ]
            is_case = any(condition.guard.kind == "if" for condition in conditions)
            stated = [part for part in stated if is_case or not letters(part).isdisjoint(_parameters(bare))]
            entry = recorder.define(
                name, bare, as_definition(bare, tuple(stated)), source, is_partial=bool(stated)
            )
        else:
            is_let = statement.mood in ("let", "choose") or (
                statement.mood in ("plain", "where") and place.kind == "text"
            )
            is_general = place.kind != "proof" and not (
                place.kind == "result" and statement.mood == "suppose" and conditions
            )
            whole = guarded(formula, conditions, recorder.scope())
            entry = recorder.assume(
                bare, whole, source, restates=is_let and not conditions, is_general=is_general
            )
        if place.kind == "text" and not (self.is_standing or place.is_setting):
            if _is_example(bare):
                place.passing.append(entry)
            elif statement.mood == "suppose" or (statement.mood == "choose" and name):
                place.sectional.append(entry)
        if statement.mood == "instance":
            place.passing.append(entry)
        return entry

    def _witnesses(self, conditions: list[Condition], source: Source) -> None:
        """After "for some c > 0", c stands for such a number."""
        for condition in conditions:
            if condition.guard.kind != "some":
                break
            if not condition.guard.is_witnessed:
                condition.guard.is_witnessed = True
                for formula in condition.formulas:
                    self.recorder.assume(
                        formula,
                        formula,
                        source,
                        restates=True,
                        is_general=self.recorder.place.kind != "proof",
                    )

    def _guards(self, conditions: list[Condition], source: Source, frame: Frame) -> Frame:
        """What a step is claimed under, as the hypotheses of a frame of its own."""
        recorder = self.recorder
        for condition in conditions:
            if condition.guard.kind == "some":
                continue
            for name in condition.variables if condition.guard.is_explicit else ():
                frame.change(name, "bound", recorder.tick())
            for formula in condition.formulas:
                recorder.add(recorder.fact("hypothesis", formula, source), tuple(introduced(formula)), frame)
            if condition.unread is not None:
                recorder.unread(condition.unread, source, frame)
        return frame

    def _claim(
        self, statement: Statement, action: Action, expr: Expr, conditions: list[Condition], source: Source
    ) -> None:
        """An inline comparison is a step. Any other inline claim is taken on the paper's word."""
        recorder, ids = self.recorder, tuple[str, ...]()
        recorder.place.unit.formulas.append(expr)
        if action != "asserted" and isinstance(expr, Relation) and set(expr.signs) <= _CHECKED:
            step = Step(
                "",
                source.span,
                expr,
                letters(expr),
                latex(expr),
                "reason" if action == "reason" else "inline",
            )
            ids = (self._step(step, conditions, Frame(), "")[0].id,)
        entry = self._claimed(statement, expr, conditions, source, ids, is_reason=action == "reason")
        if action == "reason" and entry.fact.formula is not None:
            self._reasons.append(entry.fact)

    def _step(
        self, step: Step, conditions: list[Condition], frame: Frame, label: str
    ) -> tuple[Step, Context]:
        conditions, claim = governing(step.claim, conditions), step.claim
        for condition in reversed(conditions):
            claim = existential(claim, condition) if condition.guard.kind == "some" else claim
        is_hedged = any(condition.guard.kind in ("hedge", "chance", "some") for condition in conditions)
        step = replace(step, claim=claim, letters=letters(claim), is_tentative=step.is_tentative or is_hedged)
        step, context = self.recorder.step(step, self._guards(conditions, self._source(), frame), label)
        context.labels += self.labels
        context.reasons += self._reasons
        self.contexts.append(context)
        return step, context

    def _claimed(
        self,
        statement: Statement,
        expr: Expr,
        conditions: list[Condition],
        source: Source,
        ids: tuple[str, ...],
        *,
        is_reason: bool = False,
    ) -> Entry:
        """What was claimed under a condition that is not understood may be used only close by."""
        recorder, place = self.recorder, self.recorder.place
        conditions = governing(expr, conditions)
        if place.kind != "result":
            self._witnesses(conditions, source)
        else:
            place.guards.append(statement.guards)
        formula = guarded(expr, conditions, recorder.scope(), witness=place.kind != "result")
        fact = recorder.fact("reason" if is_reason else "step", formula, source, ids)
        is_whole = all(condition.is_whole for condition in conditions)
        is_near = place.kind != "result" and all(
            each.is_whole or each.guard.kind != "if" for each in conditions
        )
        entry = recorder.claimed(fact if is_whole or is_near else doubted(fact))
        if not is_whole:
            place.passing.append(entry)
        return entry

    def _display(
        self, statement: Statement, conditions: list[Condition], links: tuple[Link, ...], math: Math
    ) -> None:
        place = self.recorder.place
        before, outer, own = self.comments.get(math, []), place.conventions, list[Comment]()
        is_skipped = any(comment.keyword == "skip" for comment in [*before, *math.comments])
        if math.error and is_skipped:
            self._gap(Gap("skipped", math.span, "marked skip"))
        elif math.error:
            self._failed(math)
        about: list[list[Comment]] = [list(before) for _ in links]
        for comment in math.comments:
            for number in () if comment.keyword in ABOUT_SCOPE else about_link(comment, links, math):
                about[number].append(comment)
            own += [comment] * (comment.keyword in ABOUT_SCOPE)
        chain: list[tuple[Link, Entry | None]] = []
        rows: list[tuple[Link, Entry]] = []
        for number, link in enumerate(links):
            chain = chain if chain and chain[-1][0].chain == link.chain else []
            goes_on = number + 1 < len(links) and links[number + 1].chain == link.chain
            entry = self._link(statement, conditions, link, about[number], own, chain, goes_on=goes_on)
            chain.append((link, entry))
            rows += [(link, entry)] if entry else []
            ends_row = not goes_on or links[number + 1].row != link.row
            whole = (
                self._whole(statement, conditions, chain)
                if not goes_on or (link.labels and ends_row)
                else None
            )
            by_row = any(name in math.environment for name in _BY_ROW)
            for label in link.labels if ends_row or not by_row else ():
                named = [each for _, each in chain if each] if by_row else [each for _, each in rows]
                self._label(label, [*[whole] * bool(whole), *named[::-1]])
            rows += [(link, whole)] if whole else []
        if not any(name in math.environment for name in _BY_ROW):
            for label in {label for link in links for label in link.labels}:
                self._label(label, [each for _, each in rows[::-1]])
        place.conventions = outer

    def _label(self, label: str, entries: list[Entry | None]) -> None:
        paper, theorem = self.recorder.paper, self.recorder.place.theorem
        paper.labelled[label] = [entry for entry in entries if entry][:12]
        paper.owners.update({label: theorem} if theorem else {})

    def _whole(
        self, statement: Statement, conditions: list[Condition], chain: list[tuple[Link, Entry | None]]
    ) -> Entry | None:
        """The two ends of a chain."""
        entries = [entry for _, entry in chain if entry and entry.fact.formula is not None]
        ids = tuple(step for entry in entries for step in entry.fact.steps)
        if len(chain) < 2 or len(entries) < len(chain) or not ids or len(chain) > 100:
            return None
        ends = whole_chain([link for link, _ in chain])
        source = self._source(chain[-1][0].span)
        return self._claimed(statement, ends, conditions, source, ids) if ends else None

    def _link(
        self,
        statement: Statement,
        conditions: list[Condition],
        link: Link,
        about: list[Comment],
        own: list[Comment],
        chain: list[tuple[Link, Entry | None]],
        *,
        goes_on: bool,
    ) -> Entry | None:
        recorder, place = self.recorder, self.recorder.place
        source, said = self._source(link.span), {comment.keyword: comment for comment in about}
        if "skip" in said:
            self._gap(Gap("skipped", link.span, said["skip"].text or "marked skip"))
            return None
        is_declared = link.kind is Kind.INFORMAL and link.bare is not None and is_declaration(link.bare)
        if is_declared and link.bare and link.formula and statement.mood not in ("claim", "goal"):
            self._gap(Gap("assumed", link.span, "a declaration"))
            return self._assume(statement, "assume", link.bare, link.formula, conditions, source)
        if (gap := _gap_for(link)) or link.formula is None or link.bare is None:
            self._gap(gap or Gap("unreadable", link.span, link.problem))
            free = letters(link.formula) if link.formula else statement.letters
            is_claimed = statement.mood == "claim" or (
                statement.mood == "plain" and place.kind in ("result", "proof")
            )
            if free and (not is_claimed or (link.formula is None and place.kind != "result")):
                recorder.unread(free, source, is_vague=statement.mood in ("claim", "plain", "reason"))
            return None
        action = action_for(statement, link.bare, place, recorder.scope(), is_chain=goes_on)
        follows_definition = bool(chain) and chain[0][1] is not None and chain[0][1].fact.role == "definition"
        if link.kind is not Kind.DEFINITION and (follows_definition or (chain and action == "define")):
            action = "claim"
        if follows_definition and (typed := _membership(chain[0][0].bare, link.bare)):
            self._gap(Gap("assumed", link.span, "a declaration"))
            return self._assume(statement, "assume", typed, typed, conditions, source)
        if "assume" in said:
            action, source = "define" if defines(link.bare) else "assume", replace(source, is_comment=True)
        elif about:
            action = "claim"
        if action in ("define", "assume"):
            self._gap(Gap("assumed", link.span, "a definition" if action == "define" else "a hypothesis"))
            if link.unread:
                recorder.unread(letters(link.formula), source)
                return None
            beside = [
                part for part in link.conditions if link.guessed and action == "define" and defines(part)
            ]
            for part in beside:
                self._assume(statement, action, part, part, conditions, source)
            stated = tuple(part for part in link.conditions if part not in beside)
            return self._assume(statement, action, link.bare, link.formula, conditions, source, stated)
        if action == "unread" or (action == "goal" and place.kind in ("definition", "algorithm")):
            self._gap(Gap("skipped", link.span, "a part of a definition, and no claim"))
            recorder.unread(letters(link.formula), source, is_vague=True)
            return None
        return self._displayed_step(statement, conditions, link, about, own, chain, is_goal=action == "goal")

    def _displayed_step(
        self,
        statement: Statement,
        conditions: list[Condition],
        link: Link,
        about: list[Comment],
        own: list[Comment],
        chain: list[tuple[Link, Entry | None]],
        *,
        is_goal: bool,
    ) -> Entry | None:
        recorder, frame, formula = self.recorder, Frame(), link.formula
        assert formula is not None
        source = self._source(link.span)
        for comment in own:
            try:
                obey(comment, recorder, frame)
            except InputError as error:
                recorder.error(error)
        stated = [entry.fact.formula for entry in frame.entries if entry.fact.formula is not None]
        if link.unread:
            recorder.unread(frozenset(), Source(link.span, ", ".join(link.unread)), frame)
        hints, used = justification(about, recorder)
        last = chain[-1][1] if chain else None
        previous = last.fact.steps[0] if last and last.fact.steps else ""
        step = Step(
            "", link.span, formula, letters(formula), latex(formula), "display", is_goal or bool(link.unread)
        )
        label = link.labels[0] if link.labels else ""
        step, context = self._step(replace(step, previous=previous, hints=hints), conditions, frame, label)
        context.labels[:0] = link.references
        context.reasons[:0] = used
        recorder.place.unit.formulas.append(formula)
        if is_goal:
            return None
        extra = [Condition(Guard("if"), formulas=stated)] * bool(stated)
        extra += [Condition(Guard("hedge"), unread=frozenset(), is_vague=False)] * bool(link.unread)
        return self._claimed(statement, formula, [*conditions, *extra], source, (step.id,))


def _gap_for(link: Link) -> Gap | None:
    if link.kind is Kind.UNREADABLE:
        return Gap("unreadable", link.span, link.problem)
    return Gap("skipped", link.span, link.problem) if link.kind is Kind.INFORMAL else None


def _in_order(statements: list[Statement]) -> list[Statement]:
    """A "where" or a reason after a claim is read before it."""
    ordered: list[Statement] = []
    start, has_trailed = None, False
    for statement in statements:
        if statement.trails and start is not None:
            ordered.insert(start, statement)
            start, has_trailed = start + 1, True
            continue
        if statement.mood in ("claim", "plain", "goal") and (
            start is None or (has_trailed and statement.formula)
        ):
            start, has_trailed = len(ordered), False
        elif statement.mood not in ("claim", "plain", "goal"):
            start = None
        ordered.append(statement)
    return ordered


def _membership(definition: Expr | None, link: Expr) -> Expr | None:
    r"""`G = A + B \in S` declares G."""
    if isinstance(definition, Relation) and isinstance(link, Relation) and link.signs == (r"\in",):
        is_space = not letters(link.sides[1]) - set("dnmpkDNKq") and r"\mathbb" in latex(link.sides[1])
        return Relation((definition.sides[0], link.sides[1]), link.signs) if is_space else None
    return None


def _parts(expr: Expr) -> tuple[Expr, ...]:
    return expr.operands if isinstance(expr, Operation) and expr.sign == AND else (expr,)


def _parameters(definition: Expr) -> frozenset[str]:
    return letters(definition.sides[0]) if isinstance(definition, Relation) else frozenset()


def _is_example(expr: Expr) -> bool:
    """`T = 5000` in running text is a value for the time being."""
    return (
        isinstance(expr, Relation)
        and expr.signs == ("=",)
        and len(letters(expr)) == 1
        and isinstance(expr.sides[0], Symbol)
    )
