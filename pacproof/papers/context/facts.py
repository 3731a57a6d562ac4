"""What a paper says: its steps, which are checked, and the facts that a step may use."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pacproof.papers.math.api import Notation
from pacproof.papers.math.reading.notation import Use
from pacproof.papers.math.syntax import Expr
from pacproof.runtime.errors import Span

Role: TypeAlias = Literal["hypothesis", "definition", "step", "reason", "result", "unread"]


@dataclass(frozen=True, eq=False)
class Fact:
    """Something that the paper has said.

    - A `hypothesis` is assumed, and so is what a declaration says: "a positive integer n".
    - A `definition` gives a name its meaning, for all values of its arguments and indices.
    - A `step` was claimed earlier. A `reason` is claimed in support of a step, as after "since".
    - A `result` is the conclusion of a theorem, under that theorem's hypotheses and for all its variables.
    - What is `unread` proves nothing, and may rule out a counterexample that involves its letters.
    """

    role: Role
    formula: Expr | None  # with its own quantifiers and conditions; None if it is unread
    letters: frozenset[str]  # free in it
    span: Span
    source: str  # the author's words
    steps: tuple[str, ...] = ()  # the ids of the steps that claim it: of a whole chain, all its links
    heading: str = ""  # of the theorem, assumption or the like that it stands in
    defines: str = ""  # the letter that a definition or a declaration introduces
    is_comment: bool = False  # it comes from a pacproof comment
    only_names: bool = False  # it is unread, but only calls a letter something, such as "the risk"


@dataclass(frozen=True)
class Hints:
    """What pacproof comments say of a step."""

    cite: str = ""
    cases: Expr | None = None
    induction: Expr | None = None


@dataclass(frozen=True, eq=False)
class Step:
    """One claim: a link of a displayed chain, or an inline formula that a theorem or a proof asserts.

    The conditions under which it is claimed ("for all t > 0", "if ...") are hypotheses in its scope.
    """

    id: str
    span: Span  # of its relation sign
    claim: Expr
    letters: frozenset[str]  # free in it
    source: str
    kind: Literal["display", "inline", "reason"] = "display"
    is_tentative: bool = False  # a goal, or drawn from an absurd supposition: being false is no error
    is_conclusion: bool = False  # it is what a theorem states
    heading: str = ""  # "Lemma 3 (Hoeffding)" in a theorem or its proof, and elsewhere the section's title
    heading_span: Span | None = None
    previous: str = ""  # the id of the link before it in its chain
    hints: Hints = Hints()
    notation: Notation = field(default_factory=Notation)  # how its letters are used around it
    settings: Mapping[str, str] = field(default_factory=dict)  # conventions, such as {"log": "e"}

    @property
    def concerns(self) -> frozenset[str]:
        """Its letters, and the f of each f'(x)."""
        slopes = (name for name in self.letters if "'" in name and self.notation[name] & Use.APPLIED)
        return self.letters.union(name.replace("'", "") for name in slopes)


@dataclass(frozen=True)
class Gap:
    """Something that is not checked. An error is bad input; the other kinds are displayed formulas."""

    kind: Literal["skipped", "assumed", "unreadable", "error"]
    span: Span
    cause: str
