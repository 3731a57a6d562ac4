"""Everything that `pacproof check` prints about one run."""

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pacproof.checking.sources import Work
from pacproof.language.document import Statement
from pacproof.report import github
from pacproof.report.json_lines import as_json, print_json
from pacproof.report.terminal import Tally, err, out, print_error
from pacproof.results import Check, Result, Unread
from pacproof.runtime.errors import InputError

if TYPE_CHECKING:
    from pacproof.papers.context.facts import Step


@dataclass(frozen=True)
class Output:
    """With `json`, everything for people goes to standard error."""

    json: bool = False
    annotate: bool = False
    every_step: bool = False

    def error(self, error: InputError) -> None:
        print_error(error)
        self.annotation(github.error_annotation(error))

    def annotation(self, command: str) -> None:
        if self.annotate:
            print(command, file=sys.stderr if self.json else sys.stdout, flush=True)


class RunReport:
    def __init__(self, work: Work, output: Output) -> None:
        self._papers, self._output, self._tally = work.papers, output, Tally()
        self._of_step: dict[Step, Result] = {}
        self._tallied = False

    def show(self, item: "Statement | Check | Step", result: Result) -> None:
        unread, is_step = result.detail(Unread), not isinstance(item, Statement | Check)
        if not isinstance(item, Statement | Check):
            self._of_step[item] = result
        if unread and result.exit_status == 2:
            self._output.error(InputError(result.notes[0], result.span, unread.source_line))
        elif not result.ok and (result.verdict.is_wrong or not (is_step or unread)):
            # Most steps of a real paper stay open, and would bury the few that are wrong.
            self._output.annotation(github.result_annotation(result))
        if self._output.json:
            print_json(as_json(result))
        elif not (is_step or unread):
            self._tallied = True
            self._tally.show(result)

    def finish(self, seconds: float) -> None:
        for paper in self._papers:
            from pacproof.report.paper.screen import print_paper

            console = err if self._output.json else out
            print_paper(paper, self._of_step, console, everything=self._output.every_step)
        if self._tallied:
            self._tally.finish(seconds)
