"""What has been made of one clause."""

from dataclasses import dataclass, field

from pacproof.papers.context.prose.manners import Manner
from pacproof.papers.context.prose.phrases import Formula
from pacproof.papers.math.syntax import (
    Expr,
)


@dataclass(frozen=True)
class Content:
    manner: Manner
    formula: Formula  # for a description, that of its subject
    expr: Expr | None = None  # of a description


@dataclass
class Description:
    contents: list[Content] = field(default_factory=list)
    subject: Formula | None = None
    last: Formula | None = None  # with no subject, what ends it, as in "sequence of controls T1"
    unread: frozenset[str] | None = (
        None  # the letters that unknown words concern; None if all were understood
    )
    predicates: bool = False  # it says that something is so, and does not only name it
    restricts: bool = False  # its unknown words pick out some things, as in "every suboptimal arm T1"
    only_names: bool = False  # they say what a thing is called, and nothing of how large it is
    is_label: bool = False  # they are a noun phrase for a thing, and no statement about it
    is_idle: bool = False  # they tell a story, and say nothing unless it is a condition
    has_subject: bool = True  # of its own, and not that of the clause before
