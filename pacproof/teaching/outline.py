"""Checked files as chapters of entries, linked by what the certificates really use."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from pacproof.checking.runner import with_dependencies
from pacproof.checking.sources import Work
from pacproof.language.document import Definition, Document, Prose, Statement
from pacproof.logic.term import Term
from pacproof.results import Check, Result, Verdict

Item: TypeAlias = Definition | Statement | Check
Scope: TypeAlias = Mapping[str, Definition | Statement]

_CHECK_CHAPTERS = {
    "symbolic": "What could not be read",
    "finite": "Exact checks on small classes",
    "empirical": "Learners, run as code",
}


@dataclass(eq=False, repr=False)
class Entry:
    """A definition, a statement or a check. Only a definition has no result."""

    item: Item
    result: Result | None
    scope: Scope
    needs: list[Entry] = field(default_factory=list)
    needed_by: list[Entry] = field(default_factory=list)
    slip: Entry | None = None  # what it repairs
    repairs: list[Entry] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.item.name if isinstance(self.item, Definition) else self.item.id

    @property
    def kind(self) -> str:
        if isinstance(self.item, Statement):
            return self.item.kind
        return "definition" if isinstance(self.item, Definition) else "check"

    @property
    def holds(self) -> bool:
        return self.result is not None and self.result.verdict in (Verdict.PROVED, Verdict.CITED)

    def foundations(self) -> Iterator[Entry]:
        """All that it rests on, the nearest first."""
        seen, waiting = {self}, deque([self])
        while waiting:
            for entry in waiting.popleft().needs:
                if entry not in seen:
                    seen.add(entry)
                    waiting.append(entry)
                    yield entry


@dataclass(eq=False)
class Chapter:
    title: str
    file: str
    parts: list[Entry | Prose]
    scope: Scope = field(default_factory=dict)

    @property
    def entries(self) -> list[Entry]:
        return [part for part in self.parts if isinstance(part, Entry)]


def with_used_results(work: Work) -> Work:
    """The same work, but with a result wanted for what it uses from other files too."""
    return Work([Document("", tuple(with_dependencies(work.statements)))], work.checks)


def outline(work: Work, checked: Iterable[tuple[object, Result]]) -> list[Chapter]:
    """`checked` is the outcome of running `with_used_results(work)`."""
    scopes: dict[Item, Scope] = {
        item: document.scope for document in work.documents for item in document.scope.values()
    }
    entries: dict[Item, Entry] = {}
    checks: list[Entry] = []
    for item, result in checked:
        if isinstance(item, Check):
            checks.append(Entry(item, result, {}))
        elif isinstance(item, Statement):
            entries[item] = Entry(item, result, scopes.get(item, {}))

    def entry_of(item: Definition | Statement) -> Entry:
        if item not in entries:
            entries[item] = Entry(item, None, scopes[item])
            _link(entries[item], map(entry_of, definitions_in(item, scopes[item])))
        return entries[item]

    for entry in list(entries.values()):
        assert isinstance(entry.item, Statement) and entry.result is not None
        cited = [used for used in entry.item.references if used.id in entry.result.uses]
        _link(entry, [*map(entry_of, cited), *map(entry_of, definitions_in(entry.item, entry.scope))])
        if slip := entries.get(entry.scope[entry.item.repairs]) if entry.item.repairs else None:
            entry.slip = slip
            slip.repairs.append(entry)
    chapters = [
        _chapter(document, [item if isinstance(item, Prose) else entry_of(item) for item in document.items])
        for document in work.documents
        if document.items
    ]
    placed = {entry for chapter in chapters for entry in chapter.entries}
    if borrowed := [entry for entry in entries.values() if entry not in placed]:
        chapters.append(Chapter("Used from other files", "", list(borrowed)))
    return chapters + _check_chapters(checks, entries.values())


def definitions_in(item: Definition | Statement, scope: Scope) -> list[Definition]:
    """The `def`s that it names itself."""
    if isinstance(item, Definition):
        terms, local = [item.body], set()
    else:
        terms = [given.formula for given in item.givens] + [step.formula for step in item.steps]
        terms += [let.body for let in item.lets]
        terms += [value for trial in item.trials for _, values in trial.values for value in values]
        for hints in (step.hints for step in item.steps):
            terms += [*hints.cases, *(value for used in hints.references for _, value in used.arguments)]
        local = {let.name for let in item.lets}
    names = dict.fromkeys(name for term in terms for name in _names_written(term) if name not in local)
    for step in item.steps if isinstance(item, Statement) else ():
        names |= dict.fromkeys(opened.name for opened, _ in step.hints.definitions)
    return [found for name in names if isinstance(found := scope.get(name), Definition)]


def _names_written(term: Term) -> Iterator[str]:
    waiting = [term]
    while waiting:
        part = waiting.pop()
        if part.op in ("named", "call"):
            yield part.name
        waiting += part.args[:-1] if part.op == "named" else part.args


def _link(entry: Entry, needs: Iterable[Entry]) -> None:
    entry.needs = list(needs)
    for need in entry.needs:
        need.needed_by.append(entry)


def _chapter(document: Document, parts: list[Entry | Prose]) -> Chapter:
    """A file that opens with a section is named by it."""
    file, first = Path(document.path).name, parts[0]
    if isinstance(first, Prose) and first.kind == "section":
        return Chapter(first.text or file, file, parts[1:], document.scope)
    return Chapter(file, file, parts, document.scope)


def _check_chapters(checks: list[Entry], statements: Iterable[Entry]) -> list[Chapter]:
    """A learner's test names the theorem that gave its sample size, and is linked if only one fits."""
    by_name: dict[str, list[Entry]] = {}
    for entry in statements:
        by_name.setdefault(entry.name, []).append(entry)
    by_leg: dict[str, list[Entry | Prose]] = {leg: [] for leg in _CHECK_CHAPTERS}
    for check in checks:
        assert check.result is not None
        _link(check, (by_name[name][0] for name in check.result.uses if len(by_name.get(name, ())) == 1))
        by_leg[check.result.leg].append(check)
    return [Chapter(_CHECK_CHAPTERS[leg], "", parts) for leg, parts in by_leg.items() if parts]
