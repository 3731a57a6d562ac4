import re
import textwrap

import pytest

from pacproof.papers.context.loading import load_paper
from pacproof.papers.math.api import latex
from pacproof.papers.math.syntax import FOR_ALL, IMPLIES, Operation, Quantified, Says


def short(expr):
    """A formula in few characters, with no backslashes or spaces but those that this function adds."""
    match expr:
        case Says(kind, subject, details):
            return " ".join([short(subject), kind.name.lower(), *map(short, details)])
        case Quantified(sign, variables, conditions, body):
            given = f" with {' and '.join(map(short, conditions))}" if conditions else ""
            return (
                f"{'all' if sign == FOR_ALL else 'some'} {','.join(variables)}{given}: {short(body)}".replace(
                    "\\", ""
                ).replace("mathit{y}", "y")
            )
        case Operation(sign, (premise, body)) if sign == IMPLIES:
            return f"if {short(premise)}: {short(body)}"
    text = re.sub(r"\\(left|right|math[a-z]+)|\s", "", latex(expr))
    for long, sign in ((r"\\le", "<="), (r"\\ge", ">="), (r"\\in(?!f)", " in "), (r"\\land", " and ")):
        text = re.sub(long, sign, text)
    return re.sub(r"\{(\w)\}", r"\1", text.replace("\\", ""))


class Read:
    """A paper, seen as its steps and what the last of them may use."""

    def __init__(self, paper):
        self.paper = paper
        self.steps = [(step.span.line, short(step.claim)) for step in paper.steps]
        self.claims = [claim for _, claim in self.steps]
        self.gaps = [(gap.span.line, gap.kind) for gap in paper.gaps]

    def usable(self, number=-1, *roles):
        facts = self.paper.scope(self.paper.steps[number])
        return {short(fact.formula) for fact in facts if fact.formula and (not roles or fact.role in roles)}

    def assumed(self, number=-1):
        return self.usable(number, "hypothesis", "definition")

    def cited(self, number=-1):
        return {short(fact.formula) for fact in self.paper.cited(self.paper.steps[number]) if fact.formula}

    def unread(self, number=-1):
        facts = self.paper.scope(self.paper.steps[number])
        return {letter for fact in facts if fact.role == "unread" for letter in fact.letters}


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Saves a file in an empty working folder. Line 1 is the first line after the opening quotes."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="paper.tex"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).removeprefix("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def read(save):
    return lambda text, name="paper.tex": Read(load_paper(save(text, name)))


@pytest.fixture
def view():
    return Read
