"""An entry's status, as a mark and words, so that colour is never the only sign."""

from dataclasses import dataclass

from pacproof.results import Verdict
from pacproof.teaching.outline import Entry


@dataclass(frozen=True)
class Status:
    tone: str  # good, cited, slip, wrong, open or definition
    mark: str
    words: str


DEFINITION = Status("definition", "≔", "definition")
LEGEND = (
    Status("good", "✓", "proved"),
    Status("cited", "§", "cited"),
    DEFINITION,
    Status("slip", "↯", "wrong, as expected"),
    Status("wrong", "✗", "wrong"),
    Status("open", "?", "unknown or admitted"),
)


def status_of(entry: Entry) -> Status:
    result = entry.result
    if result is None:
        return DEFINITION
    if result.status == 3:
        return Status("open", "?", result.label)
    if not result.ok:
        expected = f", not {result.expected} as expected" if result.expected else ""
        return Status("wrong", "✗", f"{result.verdict}{expected}")
    if result.expected is not None:
        return Status("slip", "↯", f"{result.verdict}, as expected")
    if result.verdict is Verdict.CITED:
        return Status("cited", "§", "cited")
    return Status("good", "✓", "proved from citations" if result.rests_on else result.verdict.value)
