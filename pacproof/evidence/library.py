"""A proof that applies one of the library's inequalities counts only once that has been replayed too."""

from functools import cache

from pacproof.evidence import store
from pacproof.evidence.format import Unreadable
from pacproof.kernel.certificate import Rejected, require
from pacproof.kernel.replay import Theorem, replay
from pacproof.language.document import Statement
from pacproof.language.inequalities import NAMED, named_theorem
from pacproof.language.tasks import task_for


def applied_by(theorem: Theorem) -> list[str]:
    return [name for name in theorem.cited if name in NAMED]


def replay_applied(theorem: Theorem) -> None:
    """Raises Rejected unless what it takes from the library follows from the kernel's laws alone."""
    for name in applied_by(theorem):
        _replay_down_from(named_theorem(name))


@cache
def _replay_down_from(statement: Statement) -> None:
    task = task_for(statement)
    require(not any(stage.trusted_as for stage in task.stages), f"{statement.id} is not proved in full")
    try:
        evidence = store.load(store.shipped_path(statement.id, task))
    except Unreadable as error:
        raise Rejected(f"the library's certificate for {statement.id} cannot be read: {error}") from None
    cited = replay(task.problem, evidence.certificate, task.citable).cited
    for reference in statement.references:
        if reference.id in cited:
            _replay_down_from(reference)
