"""A learner spec as work for `pacproof check`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from pacproof.results import Check, Options, Result
from pacproof.runtime.errors import Span
from pacproof.testing.adapters.subject import Subject
from pacproof.testing.saved import FOLDER
from pacproof.testing.spec import Spec
from pacproof.testing.spec_file import read_spec
from pacproof.testing.tester import check_learner


def checks(table: Mapping[str, object], path: Path) -> list[Check]:
    """One check if the spec names a learner. Without one, it only serves `pacproof test --spec`."""
    file = read_spec(table, path)
    if file.learner is None:
        return []
    subject = Subject.of(file.learner, path.parent)
    verb = "keeps" if file.spec.promise else "learns"
    title, span = file.title or f"{file.learner} {verb} {file.spec.tested.name}", Span(str(path))
    run = partial(_run, subject, file.for_check, path.stem, title, span)
    return [Check(path.stem, "empirical", title, span, run, own_workers=True)]


def _run(subject: Subject, spec: Spec, name: str, title: str, span: Span, options: Options) -> Result:
    spec = replace(spec, budget=min(spec.budget, options.timeout))
    result = check_learner(
        subject, spec, seed=options.seed, jobs=options.jobs, cluster=options.cluster, failures=FOLDER
    )
    return replace(result, id=name, title=title, span=span)
