"""A pytest case for each statement of a proof file and each check of a spec."""

import re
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

_SPEC_KEY = re.compile(rb"""^\W*(class\s*=|kind\s*=\s*["'](learner|finite|universal)["'])""", re.MULTILINE)


def is_ours(path: Path) -> bool:
    """A project has other TOML files. A spec names a `class` or one of our `kind`s, even if it is broken."""
    return path.suffix == ".pac" or (
        path.name != "pyproject.toml" and bool(_SPEC_KEY.search(path.read_bytes()))
    )


class CheckedFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            work = gather([self.path])
        except InputError as error:
            if error.message.startswith("nothing to check"):
                return  # only definitions, or a spec without a learner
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
