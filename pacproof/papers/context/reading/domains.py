"""After "for 0 < x < 1, the entropy is h(x) = ...", running text goes on about such an x."""

from pacproof.papers.context.frames import Entry
from pacproof.papers.context.names import defines, introduced, is_range
from pacproof.papers.context.prose.phrases import Phrase
from pacproof.papers.context.reading.recorder import Recorder
from pacproof.papers.context.reading.sentences.statements import Statements
from pacproof.papers.math.api import is_statement, letters


class Domains:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder, self._open = recorder, list[Entry]()

    def begin(self, statements: Statements) -> None:
        """Definitions by cases have no one domain."""
        recorder, domains = self._recorder, statements.domains
        ranges = dict.fromkeys(each for condition in domains for each in condition.formulas if is_range(each))
        cases = {frozenset(filter(is_range, condition.formulas)) for condition in domains}
        names = [name for case in cases for name in {x for formula in case for x in introduced(formula)}]
        for formula in ranges:
            if all(names.count(x) == 1 and not recorder.scope().definitions(x) for x in introduced(formula)):
                entry = recorder.assume(formula, formula, statements.source)
                entry.is_incidental = True
                recorder.place.sectional.append(entry)
                self._open.append(entry)

    def end(self, phrase: Phrase) -> None:
        """Those of the letters to which the sentence gives another range, or a value."""
        self._open = [entry for entry in self._open if entry.gone > self._recorder.time]
        if not self._open:
            return
        said = [each.expr for each in phrase.formulas if each.expr and is_statement(each.expr)]
        links = [link for each in phrase.formulas for link in each.links]
        said += [condition for link in links for condition in link.conditions]
        names = {name for each in said for name in (letters(each) if is_range(each) else [defines(each)])}
        names.update(defines(link.bare) for link in links if link.bare)
        for entry in self._open:
            if names.intersection(entry.names):
                entry.gone = self._recorder.tick()
