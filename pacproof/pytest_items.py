"""A pytest case for each statement of a proof file and each check of a spec."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from pacproof.checking import runner
from pacproof.checking.sources import Work, gather
from pacproof.language.document import Document, Statement
from pacproof.report.terminal import place
from pacproof.results import Check, Options
from pacproof.runtime.errors import InputError


class CheckedFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            work = gather([self.path], allow_empty=True)
        except InputError as error:
            raise self.CollectError(str(error)) from None
        items: list[Statement | Check] = [*work.statements, *work.checks]
        for item in items:
            yield CheckedItem.from_parent(self, name=item.id, item=item)


class CheckedItem(pytest.Item):
    def __init__(self, *, item: Statement | Check, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._item = item

    def runtest(self) -> None:
        item, option = self._item, self.config.getoption
        work = Work(checks=[item]) if isinstance(item, Check) else Work([Document(item.span.file, (item,))])
        try:
            *_, result = runner.run(
                work, Options(timeout=option("pacproof_timeout"), seed=option("pacproof_seed"))
            )
        except InputError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if not result.ok:
            expected = f" (expected {result.expected})" if result.expected else ""
            heading = f"{place(result.span or item.span)}: {result.label}: {result.id}{expected}"
            pytest.fail("\n".join([heading, *result.lines]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(0, self._item.span.line - 1), self.name
