"""Everything that `pacproof check` prints about one run."""

import sys
from dataclasses import dataclass

from pacproof.checking.sources import Work
from pacproof.language.document import Statement
from pacproof.report import github
from pacproof.report.json_lines import as_json, print_json
from pacproof.report.paper import print_coverage, print_step
from pacproof.report.terminal import Tally, err, out, print_error
from pacproof.results import Check, Result, Unread
from pacproof.runtime.errors import InputError


@dataclass(frozen=True)
class Output:
    """With `json`, everything for people goes to standard error."""

    json: bool = False
    annotate: bool = False

    def error(self, error: InputError) -> None:
        print_error(error)
        self.annotation(github.error_annotation(error))

    def annotation(self, command: str) -> None:
        if self.annotate:
            print(command, file=sys.stderr if self.json else sys.stdout, flush=True)


class RunReport:
    def __init__(self, work: Work, output: Output) -> None:
        self._papers, self._output, self._tally = work.papers, output, Tally()
        self._of_step: dict[Statement, Result | None] = {
            s: None for paper in work.papers for s in paper.steps
        }
        self._tallied = False
        self._givens: list[str] = []  # of the last step shown

    def show(self, item: Statement | Check, result: Result) -> None:
        unread = result.detail(Unread)
        if isinstance(item, Statement) and item in self._of_step:
            self._of_step[item] = result
        if unread and result.exit_status == 2:
            self._output.error(InputError(result.notes[0], result.span, unread.source_line))
        elif not result.ok:
            self._output.annotation(github.result_annotation(result))
        if self._output.json:
            print_json(as_json(result))
        elif isinstance(item, Statement) and item in self._of_step:
            print_step(result, self._givens)
            self._givens = result.data.get("given", [])
        elif not unread:
            self._tallied = True
            self._tally.show(result)

    def finish(self, seconds: float) -> None:
        for paper in self._papers:
            results = [result for step in paper.steps if (result := self._of_step[step]) is not None]
            print_coverage(paper, results, err if self._output.json else out)
        if self._tallied:
            self._tally.finish(seconds)
